extends "res://tests/support/demo_suite.gd"

const FLEET = "res://demo/fleet/fleet.tscn"


func test_a_click_sends_the_formation_through_the_asteroids_untouched():
	var scene = await open(FLEET)
	var ships = scene.get_node("Ships").get_children()
	var touched = watch_contacts(ships)
	var beacon = scene.get_node("Beacon").position
	await seconds(1.0)
	check(ships.all(func(it): return it.linear_velocity.length() < 0.1), "they wait")
	var barred = ships.filter(
		func(it): return it.test_move(it.transform, beacon - ships[0].position)
	)
	check_above(barred.size(), 2, "ships with an asteroid straight ahead")

	await _click(scene, beacon)
	check(scene.get_node("Marker").visible)
	check_near(scene.get_node("Marker").position, beacon, 1.0, "the marker")
	var frame = scene.get_node("Frame")
	for second in 40:
		if not frame.is_goal_reached:
			await seconds(1.0)
	check(frame.is_goal_reached, frame.status)
	check_near(ships[0].position, beacon, 1.5, "the leader")
	for ship in ships.slice(1):
		var slot = ships[0].to_global(ship.get_node("ShipAutopilot").destination)
		check_near(ship.position, slot, 1.0, ship.name)
	check_eq(touched, [])


func test_a_click_on_the_sky_does_nothing():
	var scene = await open(FLEET)
	await _click(scene, Vector3(0, 500, -5000))
	check(not scene.get_node("Marker").visible)
	check_eq(scene.get_node("Ships/Leader/ShipAutopilot").order, ShipAutopilot.ORDER_HOLD)


func _click(scene, point):
	for is_down in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = scene.get_node("ChaseCamera").unproject_position(point)
		get_viewport().push_input(event, true)
		await ticks(2)
