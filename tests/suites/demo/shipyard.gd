extends "res://tests/support/demo_suite.gd"

const SCENE = "res://demo/shipyard/shipyard.tscn"

var _scene


func test_clicks_bolt_fittings_on_and_off_and_the_check_follows():
	_scene = await open(SCENE)
	# 6 kN on a hull of 400 kg, with 150 kg of propellant and a thruster of 60 kg.
	check_eq(_figures(), ["9.8 m/s²", "none"], "at first")
	await _click(Vector3(0.5, 0, 0))
	check_eq(_parts(), ["Thruster", "Thruster2", "Thruster3"], "on both sides")
	check_eq(_figures(), ["8.2 m/s²", "8.2 m/s²"], "with 120 kg more")
	await _click(Vector3(1.5, 0, 0))
	check_eq(_parts().size(), 3, "a thruster holds nothing")
	await _click(Vector3(1.5, 0, 0), MOUSE_BUTTON_RIGHT)
	await _click(Vector3(0.5, 0, 0), MOUSE_BUTTON_RIGHT)
	check_eq(_parts(), ["Thruster"], "taken off, and the hull stays")
	check_eq(_figures(), ["9.8 m/s²", "none"], "as before")


func test_a_design_is_saved_loaded_in_a_new_scene_and_built_on():
	_scene = await open(SCENE)
	await _press("%Load")
	check("Not loaded" in _scene.get_node("Frame").status, "with no file")
	await _press("%Tank")
	await _click(Vector3(0.5, 0, 0))
	await _press("%Thruster")
	await _click(Vector3(1, 0, 0.5))
	await _press("%Save")
	var saved = [_parts(), _figures(), _scene.get_node("%Totals").text]
	check_eq(saved[0].size(), 5, "fittings")
	var delta_v = 900.0 * 9.80665 * log(1090.0 / (1090.0 - 450.0))
	check_eq(saved[2], "1090 kg, with a Δv of %.0f m/s" % delta_v, "every tank is burnt")
	_scene = await open(SCENE)
	await _press("%Load")
	check_eq([_parts(), _figures(), _scene.get_node("%Totals").text], saved, "loaded")
	await _click(Vector3(1.5, 0, 0), MOUSE_BUTTON_RIGHT)
	check_eq(_parts(), ["Thruster"], "a tank takes its thruster along")
	check(_scene.get_node("%Totals").text.begins_with("610 kg"), "and its propellant")


func test_the_ship_flies_as_its_check_says_and_shoots_the_buoys():
	_scene = await open(SCENE)
	await _press("%Gun")
	await _click(Vector3(0.5, 0, -1))
	var most = float(_figures()[0].get_slice(" ", 0))
	await tap(KEY_ENTER)
	press(KEY_W)
	await seconds(1.0)
	release(KEY_W)
	check_near(-_scene.flown.linear_velocity.z, most, 0.03 * most, "after a second")
	var pilot = ShipAutopilot.new()
	_scene.flown.add_child(pilot)
	for buoy in _scene.get_node("Buoys").get_children():
		pilot.face(buoy.position - _scene.flown.position)
		press(KEY_F)
		for tick in 600:
			if buoy.get_node("ModularShip").is_destroyed():
				break
			var lead = _scene.flown.position.distance_to(buoy.position) / 300.0
			pilot.face(buoy.position - _scene.flown.position - _scene.flown.linear_velocity * lead)
			await ticks(1)
	check(_scene.get_node("Frame").is_goal_reached, _scene.get_node("Frame").status)
	await tap(KEY_ENTER)
	check(not is_instance_valid(_scene.flown), "back in the yard")
	check_eq(_parts().size(), 3, "the design is as it was")


func _parts():
	var parts = _scene.get_node("Slipway").find_children("*", "ShipPart", true, false)
	return parts.map(func(it): return str(it.name))


func _figures():
	return ["forward", "left"].map(func(way): return _scene.get_node("%Figures/" + way).text)


func _click(point, button = MOUSE_BUTTON_LEFT):
	await _click_at(get_viewport().get_camera_3d().unproject_position(point), button)


func _press(path):
	await _click_at(_scene.get_node(path).get_global_rect().get_center(), MOUSE_BUTTON_LEFT)


func _click_at(place, button):
	for is_down in [true, false]:
		var event = InputEventMouseButton.new()
		event.position = place
		event.button_index = button
		event.pressed = is_down
		get_viewport().push_input(event, true)
	await ticks(3)
