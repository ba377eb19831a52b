extends "res://tests/support/separation_suite.gd"
## Saves of ships that have come apart.

const Paths = preload("res://tests/support/paths.gd")
const STACK = "res://tests/fixtures/saves/pieces_v3.json"


## A rocket with two boosters, a stage that carries a probe, and a spine with a nose.
func _stack(parent = self):
	var body = RigidBody3D.new()
	body.name = "Stack"
	body.position = Vector3(5, 50, -7)
	add_to(body, CollisionShape3D, {name = "Shape", shape = BoxShape3D.new()})
	add_to(body, ModularShip, {name = "Hull", hull_mass = 100.0, team = 3, max_shield = 8.0})
	add_to(body, RocketEngine, {name = "Engine", throttle = 0.8, burn_time = 60.0})
	body.set_meta("power", 1.0)
	for side in [-1, 1]:
		var booster = add_block(body, Vector3(0.9 * side, 0, 0), {mass = 30.0})
		add_to(booster, RocketEngine, {throttle = 1.0, burn_time = 4.0, thrust = 1.5})
	var list = [
		effect("../Engine", "thrust", PartEffect.OPERATION_MULTIPLY, 0.5),
		effect("../Engine", "fuel", PartEffect.OPERATION_SUBTRACT, 0.25),
		effect("", "engine_power", PartEffect.OPERATION_MULTIPLY, 0.5),
	]
	var stage = add_part(body, {name = "Stage", position = Vector3.DOWN, mass = 60.0})
	stage.effects = effects(list)
	add_to(body, CollisionShape3D, {name = "Stage_shape", shape = BoxShape3D.new()})
	add_to(stage, ForceNode, {name = "Jet", force = Vector3(0, 0, 90), scale_value = "power"})
	add_to(add_part(stage, {name = "Probe", mass = 5.0}), HoverDrive, {name = "Drive"})
	var box = {name = "Probe_shape", shape = BoxShape3D.new(), position = Vector3(0, -2, 0.5)}
	add_to(body, CollisionShape3D, box)
	var spine = add_block(body, Vector3.UP, {name = "Spine", destroy_mode = ShipPart.DESTROY_SEVER})
	add_block(spine, Vector3.UP, {name = "Nose", mass = 20.0})
	body.angular_velocity = Vector3(0.1, 0.4, 0.2)
	parent.add_child(body)
	return body


func _parts(body):
	return body.find_children("*", "ShipPart", true, false)


## The body, and each node beneath it with its place.
func _layout(body):
	var describe = func(it): return [body.get_path_to(it), it.transform]
	return body.find_children("*", "Node3D", true, false).map(describe)


func _break_up(body):
	var parts = _parts(body)
	body.set_meta("power", 0.5)
	parts[0].separate(3.0)
	parts[2].separate(1.0)
	await seconds(0.3)
	parts[3].separate(2.0)
	parts[3].get_node("Drive").forward_input = 1.0
	parts[4].destroy()
	parts[2].health = 60.0
	hull_of(parts[0].get_body()).team = 4


## Each part's pose on every step. Pieces that are clear of each other could meet again.
func _fly(parts, duration):
	var path = []
	for step in roundi(duration * Engine.physics_ticks_per_second):
		await ticks(1)
		path.append_array(parts.map(func(part): return part.global_transform))
	return path


func _check_same(path, original):
	check_below(Paths.gap(path, original), 0.001, "gap at %d Hz" % Engine.physics_ticks_per_second)


func _restore(body, text):
	check_eq(ShipState.restore(body, text), OK, ShipState.get_error_message())
	check_eq(ShipState.get_warnings(), PackedStringArray())


func _clear():
	for child in get_children():
		child.free()


## Saves `lead` steps after the last parts are told to go.
func _compare(lead):
	for rate in RATES:
		await set_tick_rate(rate)
		var original = _stack()
		original.collision_mask = 0
		var parts = _parts(original)
		await seconds(0.3)
		await _break_up(original)
		for step in lead:
			await ticks(1)
		var text = ShipState.capture(original)
		var path = await _fly(parts, 5.0)
		_restore(original, text)
		_check_same(await _fly(parts, 5.0), path)
		_clear()
		var copy = _stack()
		copy.collision_mask = 0
		parts = _parts(copy)
		_restore(copy, text)
		_check_same(await _fly(parts, 5.0), path)
		check_eq([bodies().size(), hull_of(parts[0].get_body()).team], [5, 4])
		_clear()


func test_a_fresh_copy_flies_on_pieces_and_all():
	await _compare(10)


func test_so_does_one_of_the_step_after_a_cut():
	await _compare(1)


func test_so_does_one_whose_parts_are_about_to_leave():
	await _compare(0)


func test_pieces_that_were_inside_each_other_are_not_shoved():
	var original = _stack()
	var part = original.get_node("Spine/Nose")
	part.position.y = 0.5
	original.get_node("Engine").enabled = false
	await part_with(part)
	var text = ShipState.capture(original)
	var path = await _fly([part], 0.5)
	_clear()
	var copy = _stack()
	part = copy.get_node("Spine/Nose")
	part.position.y = 0.5
	_restore(copy, text)
	_check_same(await _fly([part], 0.5), path)


func test_an_earlier_save_gives_the_whole_ship_back():
	for rate in RATES:
		await set_tick_rate(rate)
		var body = _stack()
		var parts = _parts(body)
		await seconds(0.3)
		var layout = _layout(body)
		var text = ShipState.capture(body)
		var path = await _fly(parts, 5.0)
		await _break_up(body)
		await seconds(0.3)
		check_eq(bodies().size(), 5)
		var repairs = record(parts[5].repaired)
		body.set_meta("power", 1.0)
		_restore(body, text)
		check_eq([bodies(), _layout(body), repairs], [[body], layout, []])
		check_eq(JSON.parse_string(ShipState.capture(body)).nodes, JSON.parse_string(text).nodes)
		_check_same(await _fly(parts, 5.0), path)
		check_eq([get_children(), body.mass], [[body], 245.0])
		_clear()


func test_any_save_goes_onto_any_state_of_the_ship():
	var texts = []
	var groups = []
	var orders = [[], [2], [3], [3, 2], [2, 3], [0], [1], [1, 0]]
	var describe = func(parts):
		var own = func(part): return [part.get_body().mass, part.get_body().center_of_mass]
		return parts.map(own).map(func(it): return [roundi(it[0]), it[1].snappedf(0.001)])
	for order in orders:
		var parts = _parts(_stack())
		for index in order:
			await part_with(parts[index], 1.0)
		await ticks(1)
		texts.append(ShipState.capture(get_child(0)))
		groups.append(describe.call(parts))
		_clear()
	var body = _stack()
	var parts = _parts(body)
	for from in orders.size():
		for to in orders.size():
			_restore(body, texts[from])
			_restore(body, texts[to])
			var row = "%s to %s" % [orders[from], orders[to]]
			var again = JSON.parse_string(ShipState.capture(body))
			for key in ["nodes", "bases", "settings"]:
				check_eq(again.get(key), JSON.parse_string(texts[to]).get(key), row)
			await ticks(1)
			check_eq(bodies().size(), orders[to].size() + 1, row)
			check_eq(describe.call(parts), groups[to], row)


func test_a_piece_that_was_freed_stays_gone():
	var body = _stack()
	await ticks(1)
	var before = ShipState.capture(body)
	var probe = body.get_node("Stage/Probe")
	var piece = await part_with(body.get_node("Stage"))
	await part_with(probe)
	piece.free()
	await ticks(1)
	var after = ShipState.capture(body)
	_restore(body, after)
	check_eq(bodies().size(), 2)
	check_eq(ShipState.restore(body, before), OK)
	check_eq(ShipState.get_warnings().size(), 2, ShipState.get_warnings())
	await ticks(2)
	check_eq([bodies(), body.has_node("Stage"), body.mass], [[body], false, 180.0])
	_clear()
	var copy = _stack()
	var thrust = copy.get_node("Engine").thrust
	probe = copy.get_node("Stage/Probe")
	_restore(copy, after)
	await ticks(2)
	check_eq([bodies(), copy.has_node("Stage")], [[copy, probe.get_body()], false])
	check_eq([copy.mass, copy.get_node("Engine").thrust], [180.0, thrust / 2.0])
	check_eq(JSON.parse_string(ShipState.capture(copy)).pieces.Stage, null)


func test_a_part_whose_mount_the_game_has_moved_onto_its_piece_stays_gone():
	var body = _stack()
	var mount = add_to(body, Node3D, {name = "Mount"})
	var pod = add_block(mount, Vector3.BACK * 3.0, {name = "Pod"})
	await ticks(2)
	var whole = ShipState.capture(body)
	var piece = await part_with(pod)
	mount.reparent(piece)
	check_eq(ShipState.restore(body, whole), OK)
	check("stays gone" in str(ShipState.get_warnings()), str(ShipState.get_warnings()))
	await ticks(2)
	check(not is_instance_valid(piece), "the piece")
	check_eq(_parts(body).size(), 6, "the other parts")


func test_restoring_as_the_level_loads_and_saving_as_it_unloads():
	var level = add_to(self, Node3D)
	var body = _stack(level)
	await _break_up(body)
	await ticks(2)
	var texts = []
	body.tree_exiting.connect(func(): texts.append(ShipState.capture(body)))
	level.free()
	level = Node3D.new()
	var copy = _stack(level)
	var pieces = record(copy.get_node("Hull").separated)
	copy.ready.connect(func(): _restore(copy, texts[0]))
	add_child(level)
	await ticks(1)
	check_eq([level.get_child_count(), pieces.size()], [5, 3])


func test_a_save_outlives_a_renamed_group():
	var body = _stack()
	await part_with(body.get_node("Stage"))
	var text = ShipState.capture(body)
	_clear()
	var copy = _stack()
	var stage = copy.get_node("Stage")
	stage.reparent(add_to(copy, Node3D, {name = "Lower"}))
	_restore(copy, text)
	check_eq(bodies(), [copy, stage.get_body()])


func test_a_refused_save_cuts_nothing():
	var body = _stack()
	var text = FileAccess.get_file_as_string(STACK)
	var edits = {
		"no such ShipPart": ['"pieces": {', '"pieces": {"Engine": null,'],
		"which is no piece": ['"inside": [', '"inside": ["Moon",'],
		"unknown field": ['"mass":', '"heft":'],
	}
	for cause in edits:
		var edited = text.replace(edits[cause][0], edits[cause][1]).replace('"Moon",]', '"Moon"]')
		check_eq(ShipState.restore(body, edited), ERR_PARSE_ERROR, cause)
		check(cause in ShipState.get_error_message(), ShipState.get_error_message())
	await ticks(1)
	check_eq(bodies(), [body])


## Neither the file nor the ship may change.
func test_a_version_3_file_opens_whole():
	var body = _stack()
	var text = FileAccess.get_file_as_string(STACK)
	_restore(body, text)
	var saved = JSON.parse_string(text)
	var again = JSON.parse_string(ShipState.capture(body))
	for path in saved.nodes:
		var fields = saved.nodes[path].values()[0]
		for key in fields:
			check_eq(again.nodes[path].values()[0].get(key), fields[key], path + " " + key)
	for path in saved.pieces:
		var piece = get_node(saved.pieces[path].name)
		var place = saved.pieces[path].body.position
		check_near(piece.position, Vector3(place[0], place[1], place[2]), 1e-5, path)
	check_eq(bodies().size(), 5)
