extends "res://tests/support/pinned/recorded_suite.gd"
## Each kind of ship flies as it was recorded.


func test_forces_in_both_spaces_on_a_turning_pivot():
	var ship = launch("probe")
	await fly(1.0)
	ship.set_meta("throttle", 0.25)
	ship.get_node("Pivot").rotation.y = 0.7
	await fly(1.0)
	ship.get_node("Wind").enabled = false
	ship.get_node("Pivot/Jet").force_scale = -0.5
	await fly(1.0)
	ship.get_node("Tether").point = Vector3(2, 1, 0)
	ship.get_node("Twist").torque = Vector3(-3, 0, 2)
	await fly(1.0)
	check_recording("forces")


func test_a_hover_ship_climbs_turns_reverses_and_falls():
	var drive = launch("skiff").get_node("Drive")
	await fly(0.5)
	drive.control(0.5, 1.0, 0.0)
	await fly(1.5)
	drive.control(0.0, 0.8, -1.0)
	await fly(1.5)
	drive.control(-1.0, -1.0, 0.4)
	await fly(1.5)
	drive.enabled = false
	await fly(0.5)
	drive.enabled = true
	await fly(0.5)
	check_recording("hover")


func test_a_pilot_flies_boosts_and_gets_out():
	var ship = launch("skiff")
	var seat = ship.get_node("Seat")
	seat.enabled = true
	press(KEY_W)
	press(KEY_D)
	await fly(1.0)
	press(KEY_SHIFT)
	await fly(1.0)
	release(KEY_D)
	await fly(1.5)
	ship.get_node("Drive").park_when_empty = false
	seat.occupied = false
	await fly(0.5)
	check_recording("pilot")


func test_a_racer_corners_on_a_slope_and_loses_a_pad():
	var slope = Transform3D(Basis(Vector3.RIGHT, 0.1), Vector3.DOWN)
	add_ground(Vector3(400, 1, 400), slope).name = "Slope"
	var ship = launch("racer", Vector3(0, 1, 0))
	await fly(1.0)
	ship.get_node("Drive").control(0.0, 1.0, 0.0)
	await fly(1.0)
	ship.get_node("Drive").control(0.0, 0.6, 0.8)
	await fly(1.0)
	ship.get_node("Pad0").enabled = false
	await fly(1.0)
	check_recording("racer")


func test_a_racer_bobs_on_sheets():
	add_ground().name = "Ground"
	var ship = launch("racer", Vector3(0, 1.1, 0))
	for pad in ship.find_children("Pad*"):
		pad.set("mode", HoverPad.MODE_SHEETS)
		pad.sheet_rate = 11.3
	await fly(1.0)
	ship.get_node("Drive").control(0.0, 0.5, -0.3)
	await fly(1.0)
	check_recording("sheets")


func test_a_rocket_lifts_off_steers_and_runs_dry():
	var engine = launch("rocket").get_node("Engine")
	engine.throttle = 0.6
	engine.control(1.0, 0.0, 0.0)
	await fly(1.5)
	engine.control(0.0, 0.7, -0.4)
	await fly(1.0)
	engine.engine_on = false
	await fly(0.5)
	engine.engine_on = true
	engine.control(0.0, 0.0, 0.0)
	engine.throttle = 0.9
	engine.steer_toward(Vector3(1, 2, 0))
	await fly(1.5)
	await fly(1.5)
	check_recording("rocket")


func test_a_thruster_ship_manoeuvres_with_and_without_assist():
	var ship = launch("tug")
	var drive = ship.get_node("Drive")
	await fly(0.5)
	drive.control(Vector3(0.2, 0.1, -0.5), Vector3.ZERO)
	await fly(1.5)
	drive.control(Vector3(0, 0, -0.3), Vector3(0.2, 0.5, -0.1))
	await fly(1.5)
	ship.get_node("Jet3").enabled = false
	await fly(1.0)
	drive.flight_assist = false
	await fly(0.5)
	check_recording("thrusters")
