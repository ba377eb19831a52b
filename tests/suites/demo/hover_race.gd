extends "res://tests/support/demo_suite.gd"

const SCENE = "res://demo/hover_race/hover_race.tscn"


func test_the_keys_drive_a_clean_lap():
	var scene = await open(SCENE)
	var touched = await _drive_a_lap(scene)
	check_eq(touched, [], "what the hull touched")


func test_a_key_switches_the_mode_and_sheets_carry_it_round_too():
	var scene = await open(SCENE)
	var pads = scene.get_node("Ship").find_children("*", "HoverPad")
	var modes = func(): return pads.map(func(pad): return pad.mode)
	await tap(KEY_M)
	check_eq(modes.call(), [1, 1, 1, 1], "sheets")
	check(scene.get_node("Frame").status.ends_with("sheets"))
	await _drive_a_lap(scene)
	await tap(KEY_M)
	check_eq(modes.call(), [0, 0, 0, 0], "smooth")


func test_a_slider_tunes_the_racer():
	var scene = await open(SCENE)
	scene.get_node("Frame").get_node("%Sliders/TopSpeed/Slider").value = 10.0
	press(KEY_W)
	await seconds(2.0)
	check_near(scene.get_node("Ship").linear_velocity.length(), 10.0, 0.1, "speed")


func test_keys_let_the_racer_coast_brake_and_slide():
	var scene = await open(SCENE)
	var ship = scene.get_node("Ship")
	await tap(KEY_C)
	press(KEY_W)
	await seconds(0.7)
	release(KEY_W)
	await seconds(1.0)
	check_above(ship.linear_velocity.length(), 10.0, "coasting")
	press(KEY_B)
	await seconds(0.7)
	check_below(ship.linear_velocity.length(), 0.5, "braked")
	release(KEY_B)
	press(KEY_E)
	await seconds(0.7)
	check_above(ship.linear_velocity.x, 5.0, "sliding")


## Holds W and steers for points along the middle of an empty road. Returns what the hull touched.
func _drive_a_lap(scene):
	var ship = scene.get_node("Ship")
	var frame = scene.get_node("Frame")
	for pilot in scene.find_children("*", "ShipAutopilot"):
		pilot.cancel()
		pilot.get_body().position.x -= 60.0
	var touched = []
	ship.contact_monitor = true
	ship.max_contacts_reported = 1
	ship.body_entered.connect(func(body): touched.append(body.name))
	var line = _half_turn(Vector3(60, 0, -190), Vector3(-60, 0, 0))
	line.append_array([Vector3(120, 0, -150), Vector3(120, 0, -100), Vector3(120, 0, -45)])
	line.append_array([Vector3(100, 0, -10)])
	line.append_array(_half_turn(Vector3(50, 0, 40), Vector3(50, 0, 0)) + [Vector3(0, 0, -30)])
	var lowest_up = 1.0
	press(KEY_W)
	for tick in 1800:
		if ship.position.distance_to(line[0]) < 22.0:
			line.pop_front()
		var bearing = ship.to_local(line[0]).normalized().x + 0.15 * ship.angular_velocity.y
		if ship.position.x > 80.0 and absf(ship.position.z + 55.0) < 30.0:
			# The loop takes no steering.
			bearing = 0.0
		steer(bearing, 0.02, KEY_D, KEY_A)
		await ticks(1)
		lowest_up = minf(lowest_up, ship.basis.y.y)
		if frame.is_goal_reached:
			break
	check(frame.is_goal_reached, "%s at %s" % [frame.status, ship.position])
	check_below(lowest_up, -0.9, "upside down in the loop")
	return touched


func _half_turn(center, spoke):
	return range(17).map(func(i): return center + spoke.rotated(Vector3.DOWN, PI * i / 16))
