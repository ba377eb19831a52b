extends "res://tests/support/modular_suite.gd"
## Saving and loading at awkward moments, and to files.

const PATH = "user://moments.json"
const VELOCITY = Vector3(12, 0, -5)


func test_a_ship_is_captured_whole_as_it_leaves_the_tree():
	for speaker in ["body", "hull", "level"]:
		for event in ["tree_exiting", "tree_exited"]:
			var hull = _add_moving_hull()
			var body = hull.get_body()
			var level = add_to(self, Node3D)
			body.reparent(level)
			await ticks(3)
			hull.health = 42.0
			body.get_node("Wing").health = 9.0
			var results = []
			var save = func(): results.append(ShipState.save_file(body, PATH))
			{body = body, hull = hull, level = level}[speaker].connect(event, save)
			remove_child(level)
			level.free()
			var copy = _add_moving_hull().get_body()
			copy.linear_velocity = Vector3.ZERO
			results.append(ShipState.load_file(copy, PATH))
			var what = "%s of the %s" % [event, speaker]
			check_eq(results, [OK, OK], what)
			check_eq(
				[copy.get_node("Hull").health, copy.get_node("Wing").health], [42.0, 9.0], what
			)
			check_near(copy.linear_velocity, VELOCITY, 1e-4, what)
			copy.free()


func test_a_failed_save_leaves_the_old_file_whole():
	var body = _add_moving_hull().get_body()
	check_eq(ShipState.save_file(body, PATH), OK)
	var before = FileAccess.get_file_as_string(PATH)
	expect_error("is null")
	check_eq(ShipState.save_file(null, PATH), ERR_INVALID_PARAMETER)
	DirAccess.make_dir_absolute(PATH + ".new")
	expect_error("cannot write")
	check(ShipState.save_file(body, PATH) != OK, "with a folder in the draft's place")
	DirAccess.remove_absolute(PATH + ".new")
	check_eq(FileAccess.get_file_as_string(PATH), before)
	check_eq(ShipState.restore(body, before), OK)


func test_a_missing_file_is_named():
	var body = _add_moving_hull().get_body()
	check_eq(ShipState.load_file(body, "user://never_saved.json"), ERR_FILE_NOT_FOUND)
	check("never_saved.json" in ShipState.get_error_message(), ShipState.get_error_message())


func test_a_frozen_body_leaves_at_the_restored_velocity():
	for mode in [RigidBody3D.FREEZE_MODE_STATIC, RigidBody3D.FREEZE_MODE_KINEMATIC]:
		for wait in [0, 1, 2, 5]:
			var body = _add_moving_hull().get_body()
			body.angular_velocity = Vector3.UP * 0.5
			await ticks(2)
			var text = ShipState.capture(body)
			body.position += Vector3(9, 2, 0)
			body.freeze_mode = mode
			body.freeze = true
			await ticks(3)
			ShipState.restore(body, text)
			await ticks(wait)
			body.freeze = false
			await ticks(2)
			var what = "in mode %d, after %d ticks" % [mode, wait]
			check_near(body.linear_velocity, VELOCITY, 0.01, what)
			check_near(body.angular_velocity, Vector3.UP * 0.5, 0.01, what)
			body.free()


func _add_moving_hull():
	var hull = add_hull({name = "Hull"})
	add_part(hull, {name = "Wing"})
	hull.get_body().linear_velocity = VELOCITY
	return hull
