extends "res://tests/support/pinned/recorded_suite.gd"
## The first release's saves open whole, and their ships carry on from where they were.


func test_a_hover_ship_in_a_boosted_turn():
	await _resume("skiff")


func test_a_racer_with_sheets_in_flight():
	add_ground().name = "Ground"
	await _resume("racer")


func test_a_rocket_in_mid_burn():
	await _resume("rocket")


func test_a_thruster_ship_with_a_jet_switched_off():
	await _resume("tug")


func test_a_gunship_in_mid_reload_with_shots_in_flight():
	await _resume("gunship")


func test_a_battered_freighter_and_the_bases_beneath_its_effects():
	var ship = await _resume("freighter")
	for part in ["Wing", "Mast"]:
		ship.get_node(part).repair(1000.0)
	var hull = ship.get_node("Hull")
	check_eq([hull.max_shield, hull.engine_power], [30.0, 1.5], "as before the damage")


func _resume(kind):
	var ship = launch(kind)
	var text = FileAccess.get_file_as_string(RELEASED + "saves/%s.json" % kind)
	check_eq(ShipState.restore(ship, text), OK, ShipState.get_error_message())
	var saved = JSON.parse_string(text)
	var again = JSON.parse_string(ShipState.capture(ship))
	for key in ["body", "nodes", "bases"]:
		check_eq(Plain.differences(again[key], saved[key], key), [], "captured again")
	await fly(0.1)
	await fly(0.9)
	check_recording("saved_" + kind)
	return ship
