extends "res://tests/support/demo_suite.gd"


func _click_on(node):
	var camera = get_viewport().get_camera_3d()
	for is_down in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = camera.unproject_position(node.global_position)
		get_viewport().push_input(event, true)
	await ticks(12)


func test_clicks_strip_the_flying_freighter():
	var scene = await open("res://demo/modular_ship/modular_ship.tscn")
	var body = scene.get_node("Freighter")
	var ship = body.get_node("ModularShip")
	await seconds(3.0)
	check_above(body.linear_velocity.length(), 18.0, "cruising")
	var parts = ship.get_parts()
	parts.reverse()
	for part in parts:
		for shot in 15:
			if not part.is_destroyed():
				await _click_on(part)
	await seconds(4.0)
	check(scene.get_node("Frame").is_goal_reached)
	check_eq([body.mass, ship.max_shield], [4000.0, 0.0])
	check_near(body.linear_velocity.length(), 8.0, 0.3, "on the standby drive")
	check_near(body.position.y, 12.0, 1.0, "height")
	await tap(KEY_F)
	check_eq([body.mass, ship.max_shield], [7350.0, 50.0])
