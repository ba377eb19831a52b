extends "res://tests/support/fleet_suite.gd"
## The body or the clock changes in flight, and nothing remembered goes stale.


func test_a_change_of_mass_leaves_the_flight_as_it_was():
	for factor in [1000.0, 0.001]:
		var ships = _add_twins()
		await seconds(1.0)
		ships[0].mass *= factor
		await _check_alike(ships, factor)


func test_a_change_of_gravity_scale_leaves_the_flight_as_it_was():
	var ships = _add_twins()
	for gravity_scale in [3.0, 0.0, 0.2]:
		ships[0].gravity_scale = gravity_scale
		await _check_alike(ships, gravity_scale)


func test_a_change_of_damping_costs_one_tick():
	var ships = _add_twins()
	await seconds(1.0)
	ships[0].linear_damp = 2.0
	ships[0].angular_damp = 5.0
	await seconds(6.0)
	check_near(ships[0].linear_velocity.length(), ships[1].linear_velocity.length(), 0.01)
	check_near(ships[0].angular_velocity, ships[1].angular_velocity, 0.01)


func test_a_change_of_shape_moves_the_centre_of_mass_and_the_inertia():
	set_gravity(Vector3.ZERO)
	var body = add_ship(ForceNode, 6.0, {force = Vector3.UP}).get_body()
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await ticks(5)
	body.get_child(0).position.x = -1.0
	body.get_child(0).shape.size = Vector3(2, 2, 2)
	await ticks(2)
	var before = body.angular_velocity
	await ticks(1)
	# 1 N·m on a 2 m cube of 6 kg, whose inertia is 4 kg·m².
	check_near((body.angular_velocity - before) * 60.0, Vector3(0, 0, 0.25), 1e-3)


func test_entering_a_gravity_area_turns_the_ship_to_the_new_up():
	var area = add_to(self, Area3D, {position = Vector3(0, 0, -550), gravity = 20.0})
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_direction = Vector3.RIGHT
	add_to(area, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3.ONE * 1000
	var body = add_body()
	add_to(body, HoverDrive, {forward_input = 1.0})
	await seconds(10.0)
	check_near(body.basis.y.angle_to(Vector3.LEFT), 0.1, 0.002, "level but for the dip")
	check_near(body.linear_velocity.length(), 25.0, 0.01)
	check_near(body.linear_velocity.x, 0.0, 0.01, "level flight")
	# The engine reports the new gravity a tick late: 0.33 m/s, which the grip takes out in 0.17 m.
	check_below(absf(body.position.x), 0.2)


func test_every_axis_lock_holds_and_leaves_the_other_axes_working():
	var bodies = []
	for locks in 64:
		var body = add_ship(HoverDrive, 50.0, {climb_input = 1.0, turn_input = 1.0}).get_body()
		add_to(body, RocketEngine, {enabled = false})
		for axis in 6:
			body.set_axis_lock(1 << axis, locks & 1 << axis != 0 and locks != 63)
		body.lock_rotation = locks == 63
		bodies.append(body)
	await seconds(5.0)
	for locks in 64:
		var climb = 0.0 if locks & PhysicsServer3D.BODY_AXIS_LINEAR_Y and locks != 63 else 8.0
		var yaw = 0.0 if locks & PhysicsServer3D.BODY_AXIS_ANGULAR_Y else -1.5
		check_near(bodies[locks].linear_velocity, Vector3(0, climb, 0), 0.01, locks)
		check_near(bodies[locks].angular_velocity, Vector3(0, yaw, 0), 0.01, locks)


func test_a_body_with_no_shape_flies():
	var body = add_to(self, RigidBody3D, {mass = 20.0})
	add_to(body, HoverDrive, {climb_input = 1.0, turn_input = -1.0})
	await seconds(5.0)
	check_near(body.linear_velocity, Vector3(0, 8, 0), 0.01)
	check_near(body.angular_velocity, Vector3(0, 1.5, 0), 0.01)


func test_the_tick_rate_may_change_in_flight():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, air_density = 0.0})
	var hovering = add_ship(HoverDrive, 1.0, {forward_input = 1.0}).get_body()
	for rate in [240, 20, 144, 60]:
		await set_tick_rate(rate)
		await seconds(1.5)
		var burned = (1.0 - engine.fuel) * 60.0
		check_near(engine.get_body().linear_velocity.y, (19.62 - 9.8) * burned, 0.01, rate)
		check_near(hovering.position.y, 0.0, 0.001, rate)
	check_near(hovering.linear_velocity.z, -25.0, 0.01)


func test_extreme_settings_stay_stable_at_ten_ticks_a_second():
	await set_tick_rate(10)
	var stiff = {
		grip = 1000.0, attitude_response = 1000.0, level_rate = 1000.0, acceleration = 1000.0
	}
	var hover = add_ship(HoverDrive, 1.0, stiff.merged({forward_input = 1.0})).get_body()
	var sharp = {attitude_response = 1000.0, stability = 1000.0, upright = 50.0, steer_rate = 50.0}
	var rocket = add_ship(RocketEngine, 1.0, sharp.merged({throttle = 1.0})).get_body()
	hover.rotation.z = 2.0
	rocket.rotation.z = 0.5
	await seconds(10.0)
	check_near(hover.linear_velocity.length(), 25.0, 0.01)
	for body in [hover, rocket]:
		check_below(body.angular_velocity.length(), 0.01)
	check_near(hover.basis.y.angle_to(Vector3.UP), 0.1, 0.002)
	# Fins and self-righting are both at their limit, so the nose sits between airflow and up.
	var course = rocket.linear_velocity.angle_to(Vector3.UP)
	check_near(rocket.basis.y.angle_to(Vector3.UP), course / 2.0, 0.005)


func _add_twins():
	var inputs = {forward_input = 1.0, turn_input = 0.5, climb_input = 0.3, acceleration = 100.0}
	return [
		add_ship(HoverDrive, 10.0, inputs).get_body(), add_ship(HoverDrive, 10.0, inputs).get_body()
	]


func _check_alike(ships, message):
	await seconds(1.0)
	check_near(ships[0].position, ships[1].position, 0.001, message)
	check_near(ships[0].basis.z, ships[1].basis.z, 0.001, message)
