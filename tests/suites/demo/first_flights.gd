extends "res://tests/support/demo_suite.gd"

const ROCKET = "res://demo/rocket/rocket.tscn"


func test_the_hover_ship_flies_the_rings_and_stays_parked():
	var scene = await open("res://demo/hover_ship/hover_ship.tscn")
	var ship = scene.get_node("Ship")
	var course = scene.get_node("Course")
	for step in 1200:
		if not course.get_next_ring():
			break
		var offset = course.get_next_ring().global_position - ship.position
		var course_change = offset.normalized() * 40.0 - ship.linear_velocity
		var bearing = (-ship.basis.z).slide(Vector3.UP).signed_angle_to(
			course_change.slide(Vector3.UP), Vector3.UP
		)
		steer(bearing - 0.3 * ship.angular_velocity.y, 0.05, KEY_A, KEY_D)
		steer(offset.y - 0.5 * ship.linear_velocity.y, 0.5, KEY_SPACE, KEY_V)
		press(KEY_W)
		await ticks(3)
	check_eq(course.passed, 6, "rings")
	check(not scene.get_node("Frame").is_goal_reached, "rings alone are not the goal")
	await tap(KEY_F)
	await seconds(6.0)
	check(scene.get_node("Frame").is_goal_reached, "goal")
	var parked = ship.position
	await seconds(2.0)
	check_below(ship.position.distance_to(parked), 0.01, "drift, with W still held")


func test_the_autopilot_lands_the_rocket():
	var scene = await open(ROCKET)
	await tap(KEY_P)
	for second in 60:
		if not scene.get_node("Frame").is_goal_reached:
			await seconds(1.0)
	check(scene.get_node("Frame").is_goal_reached, scene.get_node("Frame").status)
	var miss = scene.get_node("Rocket").position - scene.get_node("LandingPad").position
	check_below(miss.length(), 2.0, "distance from the mark")


func test_the_rocket_can_be_landed_by_hand():
	var scene = await open(ROCKET)
	var rocket = scene.get_node("Rocket")
	var engine = scene.get_node("Rocket/RocketEngine")
	for step in 2400:
		if scene.get_node("Frame").is_goal_reached:
			break
		var offset = scene.get_node("LandingPad").position - rocket.position
		var is_over_pad = offset.slide(Vector3.UP).length() < 6.0
		var climb = minf(0.3 * offset.y, -1.5) if is_over_pad else 0.3 * (offset.y + 50.0)
		var throttle = 0.5 + 0.06 * (clampf(climb, -7.0, 7.0) - rocket.linear_velocity.y)
		steer(throttle - engine.throttle, 0.02, KEY_SPACE, KEY_V)
		var wanted = (0.15 * offset.slide(Vector3.UP)).limit_length(7.0) - rocket.linear_velocity
		var tip = 0.05 * wanted - rocket.basis.y - 0.4 * rocket.angular_velocity.cross(Vector3.UP)
		steer(tip.x, 0.02, KEY_D, KEY_A)
		steer(tip.z, 0.02, KEY_S, KEY_W)
		await ticks(2)
	check(scene.get_node("Frame").is_goal_reached, scene.get_node("Frame").status)


func test_a_dropped_rocket_crashes():
	var scene = await open(ROCKET)
	press(KEY_SPACE)
	await seconds(3.0)
	steer(-1.0, 0.0, KEY_SPACE, KEY_V)
	await seconds(10.0)
	check("Crashed" in scene.get_node("Frame").status, scene.get_node("Frame").status)


func test_each_playground_key_takes_its_machine_to_its_ring():
	var scene = await open("res://demo/force_playground/force_playground.tscn")
	for index in 4:
		var goal = scene.get_node("Goals").get_child(index)
		check_eq(goal.passed, 0, "%s before its key" % goal.name)
		press(KEY_1 + index)
		await seconds(5.0)
		release(KEY_1 + index)
		check_eq(goal.passed, 1, "%s after its key" % goal.name)
	check(scene.get_node("Frame").is_goal_reached, "goal")
