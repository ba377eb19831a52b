extends RefCounted
## Runs the suite named after `--`, and prints the markers that `src/report.rs` reads.

const Journal := preload("journal.gd")

var _tree: SceneTree
var _journal := Journal.new()
var _tick_rate := Engine.physics_ticks_per_second


func run(tree: SceneTree) -> void:
	_tree = tree
	OS.add_logger(_journal)
	await _run_suite(OS.get_cmdline_user_args()[0])
	OS.remove_logger(_journal)
	print("[finished]")
	_tree.quit()


func _run_suite(path: String) -> void:
	var script: GDScript = load(path)
	if script == null or not script.can_instantiate():
		return
	await _settle()
	for method in _test_names(script):
		_journal.take()
		print("[begin] ", method)
		await _run_test(script, method)
		print("[end] ", method)


func _test_names(script: GDScript) -> Array[String]:
	var filter := OS.get_environment("PINTLE_TEST")
	var names: Array[String] = []
	for method in script.get_script_method_list():
		var name: String = method.name
		if name.begins_with("test_") and (not filter or filter in name) and name not in names:
			names.append(name)
	return names


func _run_test(script: GDScript, method: String) -> void:
	var orphans := Node.get_orphan_node_ids()
	var suite: Suite = script.new()
	var record := suite.test_record
	_tree.root.add_child(suite)
	await suite.call(method)

	# The test may have ended inside a signal of one of its nodes, which cannot be freed yet.
	suite.queue_free()
	if _tree.current_scene:
		_tree.current_scene.queue_free()
	_reset(record)
	await _settle()

	record.judge(_journal.take())
	for id in Node.get_orphan_node_ids():
		# The editor keeps nodes of its own outside the tree.
		if id not in orphans and not Engine.is_editor_hint():
			record.fail("", "leaked %s, which is outside the tree" % instance_from_id(id))


func _reset(record: Suite.Record) -> void:
	_tree.paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = _tick_rate
	for key: Key in record.held_keys.keys():
		record.send_key(key, false)
	for action in InputMap.get_actions():
		Input.action_release(action)

	var space := _tree.root.find_world_3d().space
	var strength: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var direction: Vector3 = ProjectSettings.get_setting("physics/3d/default_gravity_vector")
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, strength)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR, direction)


## Godot reads the tick rate and time scale once per drawn frame, so a test starts in a new one.
func _settle() -> void:
	await _tree.process_frame
	await _tree.physics_frame
