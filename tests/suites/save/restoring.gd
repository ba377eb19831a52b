extends "res://tests/support/modular_suite.gd"
## What a restore brings back, what it announces, and what it refuses.

const VERSION_1 = "res://tests/fixtures/saves/every_class_v1.json"


func test_a_version_1_file_opens_whole():
	var body = _add_every_class()
	var text = FileAccess.get_file_as_string(VERSION_1)
	check_eq(ShipState.restore(body, text), OK, ShipState.get_error_message())
	check_near(body.position, Vector3(10, 20, -30), 1e-6)
	check_near(body.rotation.y, PI / 2, 1e-6)
	check_eq(body.linear_velocity, Vector3(-4, 0.5, 0))
	check_eq(body.angular_velocity, Vector3(0, 0.25, 0))
	var expected = {
		"Fin:health": 35.5,
		"Hover:turn_input": -0.5,
		"Hull:shield": 12.5,
		"Hull:engine_power": 1.5,
		"Jet:enabled": false,
		"Rocket:fuel": 0.625,
		"Rocket:throttle": 0.75,
		"Thrusters:linear_input": Vector3.FORWARD,
		"Turret:yaw": 0.5,
		"Wing:health": 0.0,
		"Wing/Kanone Süd:firing": true,
	}
	for path in expected:
		var node = body.get_node(path.get_slice(":", 0))
		check_eq(node.get(path.get_slice(":", 1)), expected[path], path)
	var again = JSON.parse_string(ShipState.capture(body))
	for key in ["nodes", "bases"]:
		check_eq(again[key], JSON.parse_string(text)[key], key)
	body.get_node("Wing").repair(100.0)
	check_eq(body.get_node("Hull").engine_power, 3.0, "the base beneath the wing's effect")


func test_an_earlier_state_brings_parts_back_with_their_shapes_mass_and_effects():
	var hull = add_hull({hull_mass = 10.0, max_shield = 40.0, shield_absorption = 0.0})
	var body = hull.get_body()
	var drain = effect("", "max_shield", PartEffect.OPERATION_SUBTRACT, 30.0)
	var arm = add_block(hull, Vector3(3, 0, 0), {mass = 5.0, effects = effects([drain])})
	var hand = add_block(arm, Vector3(2, 0, 0), {mass = 1.0})
	hand.apply_damage(20.0)
	await ticks(2)
	var text = ShipState.capture(body)
	for victim in [arm, hull]:
		victim.destroy()
		await ticks(2)
		check_eq(part_under(Vector3(5, 0, 0)), null, "gone")
		check_eq(ShipState.restore(body, text), OK)
		await ticks(2)
		check_eq([hull.health, arm.health, hand.health], [90.0, 100.0, 90.0], "health")
		check_eq([hull.max_shield, hull.shield, body.mass], [40.0, 40.0, 16.0], "shield and mass")
		check_eq(part_under(Vector3(5, 0, 0)), hand, "solid again")


func test_restoring_a_loss_throws_no_debris_and_fires_no_destroyed_but_the_hud_follows():
	var battered = _add_winged_hull()
	battered.get_parts()[0].destroy()
	battered.apply_damage(70.0)
	await ticks(2)
	var text = ShipState.capture(battered.get_body())
	for child in get_children():
		child.free()

	var hull = _add_winged_hull()
	var wing = hull.get_parts()[0]
	var hud = add_to(hull.get_body(), ShipHud)
	await seconds(0.1)
	var unwanted = [wing.destroyed, wing.detached, wing.damaged, hull.part_destroyed].map(record)
	var healths = [record(wing.health_changed), record(hull.health_changed)]
	var shields = record(hull.shield_changed)
	check_eq(ShipState.restore(hull.get_body(), text), OK)
	await seconds(0.2)
	check(wing.is_destroyed(), "lost")
	check_eq(unwanted, [[], [], [], []], "destroyed, detached, damaged, part_destroyed")
	check_eq([healths, shields], [[[0.0], [60.0]], [0.0]], "health_changed, shield_changed")
	check_eq(get_child_count(), 1, "bodies")
	var labels = hud.find_children("*", "Label", true, false).map(func(it): return it.text)
	check(labels.any(func(it): return it.begins_with("60")), "the hull in %s" % [labels])


func test_a_handler_of_destroyed_may_restore_the_ship():
	var hull = _add_winged_hull()
	await ticks(2)
	var text = ShipState.capture(hull.get_body())
	hull.destroyed.connect(func(_source): ShipState.restore(hull.get_body(), text))
	hull.apply_damage(1000.0)
	await ticks(3)
	check_eq([hull.health, hull.get_parts()[0].health, hull.shield], [100.0, 100.0, 30.0])
	check_eq(get_child_count(), 1, "bodies")


func test_bad_text_names_its_cause_and_changes_nothing():
	var body = _add_every_class()
	var before = ShipState.capture(body)
	var text = FileAccess.get_file_as_string(VERSION_1)
	var stranger = add_floating_body(Vector3(50, 0, 0))
	for index in 3:
		add_to(stranger, HoverPad, {name = "Skid%d" % index})
	for case in [
		[text.left(-40), ERR_PARSE_ERROR, "truncated"],
		["", ERR_PARSE_ERROR, "empty"],
		[text.replace('"version": 1', '"version": 99'), ERR_FILE_UNRECOGNIZED, "newer"],
		[ShipState.capture(stranger), ERR_INVALID_DATA, "another ship"],
		[text.replace('"reload": 0.25', '"reload": NaN'), ERR_PARSE_ERROR, "finite"],
	]:
		check_eq(ShipState.restore(body, case[0]), case[1], case[2])
		check(case[2] in ShipState.get_error_message(), ShipState.get_error_message())
		check_eq(ShipState.capture(body), before, "after text that is " + case[2])
	check_eq(ShipState.get_error_message(), "", "after a success")


func test_a_body_outside_the_tree_is_refused():
	var body = RigidBody3D.new()
	expect_error("not in the scene tree")
	check_eq(ShipState.capture(body), "")
	expect_error("is null")
	check_eq(ShipState.restore(null, "{}"), ERR_INVALID_PARAMETER)
	body.free()


func test_text_survives_a_trip_through_godots_own_json():
	var body = _add_every_class()
	ShipState.restore(body, FileAccess.get_file_as_string(VERSION_1))
	var text = ShipState.capture(body)
	var copy = _add_every_class()
	check_eq(ShipState.restore(copy, JSON.stringify(JSON.parse_string(text))), OK)
	check_eq(JSON.parse_string(ShipState.capture(copy)).nodes, JSON.parse_string(text).nodes)


func test_a_ship_of_five_thousand_parts_is_within_the_limits():
	var hull = add_hull()
	var parts = range(5000).map(func(_index): return add_part(hull))
	parts[4321].health = 7.0
	var text = ShipState.capture(hull.get_body())
	hull.destroy()
	check_eq(ShipState.restore(hull.get_body(), text), OK)
	check_eq(sum(parts.map(func(part): return part.health)), 4999 * 100.0 + 7.0)


func _add_winged_hull():
	var hull = add_hull({max_shield = 30.0})
	add_block(hull, Vector3(3, 0, 0), {destroy_mode = ShipPart.DESTROY_DETACH})
	return hull


## The ship of the version 1 file. Neither may change.
func _add_every_class():
	var body = add_body(10.0)
	add_to(body, ModularShip, {name = "Hull", max_shield = 50.0, max_boost = 100.0})
	var halve = effect("", "engine_power", PartEffect.OPERATION_MULTIPLY, 0.5)
	var wing = add_part(body, {name = "Wing", effects = effects([halve])})
	add_to(wing, ShipWeapon, {name = "Kanone Süd"})
	var types = {
		Fin = ShipPart,
		Hover = HoverDrive,
		Jet = ForceNode,
		Pad = HoverPad,
		Rocket = RocketEngine,
		Seat = PilotSeat,
		Thrusters = ThrusterDrive,
		Turret = ShipTurret,
	}
	for title in types:
		add_to(body, types[title], {name = title})
	return body
