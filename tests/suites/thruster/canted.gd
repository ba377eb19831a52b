extends "res://tests/support/thruster_suite.gd"
## Where the direction that is asked for is out of reach, the nearest is flown.


func test_a_lone_canted_engine_burns_in_full_with_and_without_assist():
	var flights = []
	for degrees in [0.03, 0.1, 1.0, 10.0, 20.0, 30.0]:
		for axis in [Vector3.RIGHT, Vector3(1, -1, 0).normalized()]:
			for assist in [true, false]:
				var drive = add_hull(
					300.0, {flight_assist = assist, linear_input = Vector3.FORWARD}
				)
				var push = Vector3.FORWARD.rotated(axis, deg_to_rad(degrees)) * 8.0
				add_thruster(drive, push, -0.3 * push)
				flights.append([drive, push if degrees < 22.5 else Vector3.ZERO, degrees])
	await seconds(2.0)
	for flight in flights:
		var what = "%s°, assist %s" % [flight[2], flight[0].flight_assist]
		check_near(flight[0].get_body().linear_velocity, flight[1] * 2.0, 0.05, what)
		check_near(flight[0].get_max_acceleration(Vector3.FORWARD), -flight[1].z, 0.01, what)


func test_gyros_balance_an_engine_that_is_turned_on_its_mount():
	var drive = add_hull(300.0, {gyro_acceleration = 3.0, linear_input = Vector3.FORWARD})
	var engine = add_thruster(drive, Vector3.FORWARD * 8.0, Vector3(0, 0, 2))
	engine.rotation_degrees.y = 5.0
	await seconds(2.0)
	check_near(drive.get_body().linear_velocity, -engine.basis.z * 16.0, 0.05)
	check_near(drive.get_body().angular_velocity, Vector3.ZERO, 0.001)


func test_an_input_that_it_cannot_follow_does_not_stop_a_canted_engine():
	var drive = add_hull(300.0, {linear_input = Vector3(1, 0, -1)})
	var push = Vector3.FORWARD.rotated(Vector3.RIGHT, 0.05) * 8.0
	add_thruster(drive, push)
	await seconds(2.0)
	check_near(drive.get_body().linear_velocity, push * 2.0, 0.05)


func test_a_ship_that_can_fly_straight_still_does():
	var drive = add_hull(300.0, {linear_input = Vector3.FORWARD})
	add_thruster(drive, Vector3(0, 1, -8))
	add_thruster(drive, Vector3(0, -2, 0))
	await seconds(2.0)
	check_near(drive.get_body().linear_velocity, Vector3(0, 0, -16), 0.05)


# Thrust of g / cos θ along its own up leaves g·tan θ to the side.
func test_a_tilted_quadcopter_holds_its_height_and_drifts():
	await at_each_rate(_drift)


func _drift(mass):
	var flights = []
	for degrees in [0.05, 2.0, 20.0, 45.0]:
		var axis = Vector3(1, 0, 0.5).normalized()
		flights.append([_add_quadcopter(mass, Basis(axis, deg_to_rad(degrees))), degrees])
	await seconds(4.0)
	for flight in flights:
		var body = flight[0].get_body()
		check_near(body.position.y, 0.0, 0.01, label(mass, flight[1]))
		var drift = 4.0 * 9.8 * tan(deg_to_rad(flight[1]))
		check_near(body.linear_velocity.length(), drift, 0.02 * drift, label(mass, flight[1]))


func test_a_quadcopter_keeps_its_height_while_it_tilts_and_climbs_when_asked():
	var drive = _add_quadcopter(2.0, Basis())
	var body = drive.get_body()
	await ticks(3)
	drive.control(Vector3.FORWARD, Vector3(-0.2, 0, 0))
	await seconds(1.0)
	drive.angular_input = Vector3.ZERO
	await seconds(2.0)
	check_near(body.rotation.x, -0.3, 0.01)
	check_near(body.position.y, 0.0, 0.02)
	for way in [1.0, -1.0]:
		drive.linear_input = Vector3.UP * 0.04 * way
		await seconds(3.0)
		check_near(body.linear_velocity.y, 2.0 * cos(0.3) * way, 0.02)


func test_weak_side_thrusters_do_not_hold_the_lift_back():
	var weak = _add_quadcopter(50.0, Basis(Vector3.BACK, 0.3))
	var strong = _add_quadcopter(50.0, Basis(Vector3.BACK, 0.3))
	for axis in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		add_thruster(weak, axis * 0.5)
		add_thruster(strong, axis * 4.0)
	await seconds(4.0)
	check_near(weak.get_body().position.y, 0.0, 0.02)
	var drift = 4.0 * (9.8 * tan(0.3) - 0.5 / cos(0.3))
	check_near(weak.get_body().linear_velocity.length(), drift, 0.1, "they slow the drift")
	check_near(strong.get_body().position, Vector3.ZERO, 0.002)


func test_a_lander_with_a_canted_engine_holds_its_height():
	var drive = add_hull(100.0, {}, 1.0)
	add_thruster(drive, Vector3.UP.rotated(Vector3.BACK, 0.1) * 15.0)
	drive.get_body().constant_force = Vector3.DOWN * 200.0
	await seconds(6.0)
	check_near(drive.get_body().position.y, 0.0, 0.01, "with a load")


func _add_quadcopter(mass, attitude):
	var drive = add_hull(mass, {}, 1.0)
	drive.get_body().basis = attitude
	for x in [-1.0, 1.0]:
		for z in [-1.0, 1.0]:
			add_thruster(drive, Vector3.UP * 5.0, Vector3(x, 0, z)).torque.y = 0.2 * mass * x * z
	return drive
