extends "res://tests/support/modular_suite.gd"
## A save outlives changes to the ship: the developer's in an update, and the player's in play.


func test_new_nodes_stay_fresh_and_are_listed():
	var text = _save_of_a_battered_scout()
	var body = _add_scout()
	var gun = add_to(body, ShipWeapon, {name = "Tail gun", firing = false, fire_rate = 3.0})
	var fin = add_part(body, {name = "Fin", initial_health = 80.0})
	add_to(body, PilotSeat, {name = "Seat"})
	_check_battered(body, text, ["Tail gun", "Fin", "Seat"])
	check_eq([gun.fire_rate, fin.health], [3.0, 80.0])


func test_a_node_that_an_update_removed_is_listed():
	var text = _save_of_a_battered_scout()
	var body = _add_scout()
	body.get_node("Wings/Right").free()
	_check_battered(body, text, ["Wings/Right"])


func test_nodes_are_found_in_a_renamed_group_or_outside_it():
	var text = _save_of_a_battered_scout()
	var body = _add_scout()
	body.get_node("Wings").name = "Airfoils"
	_check_battered(body, text, [])
	body = _add_scout()
	body.get_node("Wings/Left").reparent(body)
	_check_battered(body, text, [])


func test_what_was_whole_stays_whole_under_a_higher_maximum():
	var text = _save_of_a_battered_scout()
	var body = _add_scout()
	for path in ["Hull", "Wings/Left", "Wings/Right"]:
		body.get_node(path).max_health = 200.0
	_check_battered(body, text, [])
	check_eq(body.get_node("Wings/Right").health, 200.0)


func test_a_renamed_hull_and_drive_keep_their_state():
	var text = _save_of_a_battered_scout()
	var body = _add_scout()
	body.get_node("Hull").name = "Keel"
	body.get_node("Drive").name = "Motor"
	_check_battered(body, text, ["Keel", "Motor"])
	check_eq(body.get_node("Motor").turn_input, 0.5)


func test_a_part_that_was_freed_stays_lost_through_later_saves():
	var body = _add_scout()
	await ticks(2)
	for round in 2:
		var wing = body.get_node("Wings/Right")
		wing.destroy()
		await ticks(1)
		wing.free()
		await ticks(1)
		var text = ShipState.capture(body)
		body.free()
		body = _add_scout()
		check_eq(ShipState.restore(body, text), OK, ShipState.get_error_message())
		await ticks(2)
		check(body.get_node("Wings/Right").is_destroyed(), "lost")
		check_eq(part_under(Vector3(3, 0, 0)), null, "and not solid")
		check_eq(body.get_node("Drive").top_speed, 20.0, "its effect")


func test_settings_changed_in_play_come_back_and_the_others_follow_the_update():
	var body = _add_scout()
	await ticks(2)
	var upgrades = {
		"Hull:max_health": 400.0,
		"Hull:health": 380.0,
		"Hull:max_shield": 70.0,
		"Hull:shield": 65.0,
		"Hull:team": 4,
		"Drive:acceleration": 30.0,
		"Wings/Left:max_health": 150.0,
		"Wings/Left:health": 140.0,
		"Wings/Left:destroy_mode": ShipPart.DESTROY_KEEP,
	}
	for path in upgrades:
		body.get_node(path.get_slice(":", 0)).set(path.get_slice(":", 1), upgrades[path])
	var text = ShipState.capture(body)
	var patched = _add_scout({top_speed = 55.0})
	check_eq(ShipState.restore(patched, text), OK)
	for path in upgrades:
		var node = patched.get_node(path.get_slice(":", 0))
		check_eq(node.get(path.get_slice(":", 1)), upgrades[path], path)
	check_eq(patched.get_node("Drive").top_speed, 55.0, "what the update rebalanced")
	await ticks(2)
	var third = _add_scout()
	ShipState.restore(third, ShipState.capture(patched))
	check_eq(third.get_node("Hull").health, 380.0, "after saving the loaded ship")


func test_loading_takes_back_an_upgrade_bought_since():
	var body = _add_scout()
	await ticks(2)
	var text = ShipState.capture(body)
	body.get_node("Hull").max_health = 900.0
	ShipState.restore(body, text)
	check_eq(body.get_node("Hull").max_health, 100.0)


func test_an_upgrade_beneath_an_effect_is_halved_once_and_whole_after_a_repair():
	var body = _add_scout()
	await ticks(2)
	body.get_node("Drive").top_speed = 90.0
	body.get_node("Wings/Right").destroy()
	await ticks(2)
	var copy = _add_scout()
	ShipState.restore(copy, ShipState.capture(body))
	await ticks(2)
	check_eq(copy.get_node("Drive").top_speed, 45.0)
	copy.get_node("Wings/Right").repair(100.0)
	check_eq(copy.get_node("Drive").top_speed, 90.0)


func _add_scout(drive = {}):
	var body = add_floating_body()
	body.collision_mask = 0
	add_to(body, ModularShip, {name = "Hull"})
	add_to(body, HoverDrive, drive.merged({name = "Drive", top_speed = 40.0}))
	add_to(body, ShipWeapon, {name = "Gun"})
	var wings = add_to(body, Node3D, {name = "Wings"})
	var halve = effect("../../Drive", "top_speed", PartEffect.OPERATION_MULTIPLY, 0.5)
	add_block(wings, Vector3(-3, 0, 0), {name = "Left"})
	add_block(wings, Vector3(3, 0, 0), {name = "Right", effects = effects([halve])})
	return body


func _save_of_a_battered_scout():
	var body = _add_scout()
	body.get_node("Hull").health = 61.0
	body.get_node("Wings/Left").health = 17.0
	body.get_node("Drive").turn_input = 0.5
	var text = ShipState.capture(body)
	body.free()
	return text


func _check_battered(body, text, listed):
	check_eq(ShipState.restore(body, text), OK, ShipState.get_error_message())
	check_eq(body.find_children("*", "ModularShip", false, false)[0].health, 61.0, "hull")
	check_eq(body.find_child("Left", true, false).health, 17.0, "wing")
	var warnings = ShipState.get_warnings()
	check_eq(warnings.size(), listed.size(), warnings)
	for name_listed in listed:
		check(name_listed in "\n".join(warnings), "%s in %s" % [name_listed, warnings])
