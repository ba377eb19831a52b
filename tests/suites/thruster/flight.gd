extends "res://tests/support/thruster_suite.gd"


func test_full_forward_is_straight_intact_and_with_half_the_thrusters_lost():
	await at_each_rate(_dash)


func _dash(mass):
	var ships = []
	for assist in [true, false]:
		for lost in [false, true]:
			var drive = add_full_ship(mass, {flight_assist = assist, max_speed = 400.0})
			drive.get_body().center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
			drive.get_body().center_of_mass = Vector3(0.2, 0, 0)
			drive.linear_input = Vector3.FORWARD
			ships.append([drive, lost])
	await seconds(4.0)
	for ship in ships:
		for index in range(1, 24 if ship[1] else 0, 2):
			thrusters(ship[0])[index].enabled = false
	await seconds(4.0)
	# The side thrusters cancel the offset centre, so every engine burns: four, then two.
	for ship in ships:
		var body = ship[0].get_body()
		var what = label(mass, "assist %s, lost %s" % [ship[0].flight_assist, ship[1]])
		check_straight(body, what)
		var possible = 64.0 + 4.0 * (8.0 if ship[1] else 16.0)
		check_near(body.linear_velocity.length(), possible, 0.01 * possible, what)


func test_random_ships_fly_straight_on_any_half_that_can():
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var vector = func(): return Vector3(random.randfn(), random.randfn(), random.randfn())
	var drives = []
	for ship in 12:
		var drive = add_hull(500.0, {max_speed = 400.0, linear_input = Vector3.FORWARD})
		for index in 24:
			add_thruster(drive, vector.call().normalized() * 5.0, vector.call())
		drives.append(drive)
	await seconds(4.0)
	var possible = {}
	for drive in drives:
		var before = drive.get_max_acceleration(Vector3.FORWARD)
		for node in thrusters(drive).slice(12):
			node.enabled = false
		var after = drive.get_max_acceleration(Vector3.FORWARD)
		if after > 0.0:
			possible[drive] = 4.0 * (before + after)
	await seconds(4.0)
	check_above(possible.size(), 3, "ships that can still do it")
	for drive in possible:
		check_straight(drive.get_body(), "random ship")
		check_above(drive.get_body().linear_velocity.length(), 0.98 * possible[drive])


func test_a_mixed_command_keeps_its_direction():
	var linear = Vector3(0.5, -0.25, -1.0)
	var angular = Vector3(0.3, 1.0, -0.6)
	var manual = add_full_ship(10.0, {flight_assist = false})
	var assisted = add_full_ship(10.0, {max_speed = 5.0, max_turn_rate = 0.5})
	await ticks(2)
	manual.control(linear, angular)
	assisted.control(linear, angular)
	await ticks(1)
	var state = PhysicsServer3D.body_get_direct_state(manual.get_body().get_rid())
	check_below(state.linear_velocity.angle_to(linear), 0.002, "manual push")
	check_below(state.angular_velocity.angle_to(angular), 0.002, "manual turn")
	check_above(state.linear_velocity.length() / step_length(), 8.0)
	await seconds(3.0)
	var body = assisted.get_body()
	check_near(body.linear_velocity * body.basis, linear.normalized() * 5.0, 0.02)
	check_near(body.angular_velocity * body.basis, angular.normalized() * 0.5, 0.002)


func test_without_assist_the_input_is_a_share_of_what_is_available():
	var drive = add_full_ship(3.0, {flight_assist = false, linear_input = Vector3(0.25, 0, 0)})
	await seconds(1.0)
	drive.linear_input = Vector3.ZERO
	await seconds(1.0)
	check_near(drive.get_body().linear_velocity, Vector3(4, 0, 0), 0.01)
	check_eq(burn(drive), 0.0, "coasting")


func test_release_stops_the_ship_and_it_sleeps():
	await at_each_rate(_release)


func _release(mass):
	var drive = add_full_ship(mass, {max_speed = 10.0})
	var body = drive.get_body()
	body.linear_damp = 0.3
	drive.linear_input = Vector3.FORWARD
	await seconds(2.5)
	check_near(body.linear_velocity, Vector3(0, 0, -10), 0.02, label(mass, "despite damping"))
	drive.angular_input = Vector3(1, 0.5, 0.2)
	await seconds(0.5)
	drive.control(Vector3.ZERO, Vector3.ZERO)
	await seconds(4.0)
	check_eq(burn(drive), 0.0, label(mass, "throttles"))
	check(body.sleeping, label(mass, "asleep"))
	drive.linear_input = Vector3.UP
	await seconds(0.25)
	check_above(body.linear_velocity.length(), 3.5, label(mass, "awake again"))


func test_it_holds_still_against_gravity_if_it_can():
	await at_each_rate(_hold)


func _hold(mass):
	var level = add_full_ship(mass, {}, 1.0)
	var tilted = add_full_ship(mass, {piloted = false, linear_input = Vector3.ONE}, 1.0)
	tilted.get_body().rotation = Vector3(0.7, 0.3, -2.0)
	var overloaded = add_full_ship(mass, {}, 2.0)
	var hovering = add_full_ship(mass, {}, 1.0)
	add_to(hovering.get_body(), HoverDrive)
	await seconds(3.0)
	for drive in [level, tilted, hovering]:
		check_near(drive.get_body().position, Vector3.ZERO, 0.002, label(mass))
	check_near(burn(level), 9.8 / 4.0, 0.001, label(mass, "only the weight is burnt"))
	check_eq(burn(hovering), 0.0, label(mass, "the hover drive has the weight"))
	check_near(overloaded.get_body().linear_velocity, Vector3.DOWN * 3.6 * 3.0, 0.15, label(mass))


func test_a_lander_sinks_by_easing_off():
	var drive = add_hull(100.0, {max_speed = 2.0, linear_input = Vector3.DOWN}, 1.0)
	add_thruster(drive, Vector3.UP * 20.0)
	await seconds(2.0)
	check_near(drive.get_body().linear_velocity, Vector3(0, -2, 0), 0.01)


func test_rear_engines_and_gyros_fly_and_outlast_an_engine():
	await at_each_rate(_cruise)


func _cruise(mass):
	var drive = add_hull(mass, {gyro_acceleration = 4.0, max_speed = 100.0, max_turn_rate = 0.5})
	var body = drive.get_body()
	var left = add_thruster(drive, Vector3.FORWARD * 4.0, Vector3(-2, 0, 3))
	var right = add_thruster(drive, Vector3.FORWARD * 4.0, Vector3(2, 0, 3))
	drive.linear_input = Vector3.FORWARD
	await seconds(2.0)
	left.free()
	await seconds(3.0)
	check_straight(body, label(mass))
	check_near(right.get_output(), 0.5, 0.001, label(mass, "what the gyros can cancel"))
	check_near(body.linear_velocity.z, -22.0, 0.1, label(mass))
	drive.angular_input = Vector3.DOWN
	await seconds(1.5)
	check_near(body.angular_velocity, Vector3(0, -0.5, 0), 0.005, label(mass, "the hard way round"))
	check_above(right.get_output(), 0.49, label(mass, "sliding sideways does not stop the engine"))


func test_a_centre_of_mass_found_from_the_shapes_is_balanced_from_the_first_tick():
	var drive = add_hull(100.0, {flight_assist = false, linear_input = Vector3.FORWARD})
	var body = drive.get_body()
	body.inertia = Vector3.ZERO
	body.get_child(0).position.x = 0.5
	add_thruster(drive, Vector3.FORWARD * 3.0, Vector3(-1, 0, 0))
	add_thruster(drive, Vector3.FORWARD * 3.0, Vector3(1, 0, 0))
	await seconds(3.0)
	check_straight(body, "offset shape")
	check_near(body.linear_velocity.z, -12.0, 0.1)


func test_a_copy_made_in_mid_manoeuvre_flies_the_same():
	var drive = add_full_ship(50.0, {gyro_acceleration = 0.3}, 1.0)
	var body = drive.get_body()
	drive.control(Vector3(1, 0.2, -1), Vector3(0.2, 0.5, 0))
	await seconds(1.0)
	var fresh = drive.duplicate()
	var twin = add_full_ship(50.0, {gyro_acceleration = 0.3}, 1.0).get_body()
	twin.get_child(1).free()
	await ticks(3)
	var state = PhysicsServer3D.body_get_direct_state(body.get_rid())
	twin.transform = state.transform
	twin.linear_velocity = state.linear_velocity
	twin.angular_velocity = state.angular_velocity
	twin.add_child(fresh)
	await seconds(5.0)
	check_near(twin.position, body.position, 0.001)


func test_a_top_down_ship_needs_no_balance_about_its_locked_axes():
	var drive = add_hull(10.0, {linear_input = Vector3.FORWARD})
	var body = drive.get_body()
	body.axis_lock_angular_x = true
	body.axis_lock_angular_z = true
	for side in [-1.0, 1.0]:
		add_thruster(drive, Vector3.FORWARD * 10.0, Vector3(side, 0.5, 2))
	await seconds(1.0)
	check_near(body.linear_velocity, Vector3.FORWARD * 20.0, 0.5)
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 20.0, 0.01)


func test_a_ship_flies_straight_when_an_arm_is_shot_off_and_when_it_is_repaired():
	var drive = add_hull(100.0, {gyro_acceleration = 5.0, max_speed = 1000.0})
	var body = drive.get_body()
	add_to(body, ModularShip, {hull_mass = 100.0})
	add_thruster(drive, Vector3.FORWARD * 5.0)
	var arms = [-2.0, 2.0].map(
		func(side): return add_to(body, ShipPart, {position = Vector3(side, 0, 0), mass = 20.0})
	)
	for arm in arms:
		add_to(arm, ForceNode, {allocated = true, force = Vector3.FORWARD * 200.0})
	drive.linear_input = Vector3.FORWARD
	await seconds(1.0)
	arms[0].damage_absorption = 1.0
	arms[0].apply_damage(100.0)
	var before = body.linear_velocity
	await seconds(4.0)
	check_near((body.linear_velocity - before).length() / 4.0, 700.0 / 120.0, 0.05, "one arm")
	check_straight(body, "one arm")
	arms[0].repair(100.0)
	before = body.linear_velocity
	await seconds(4.0)
	check_near((body.linear_velocity - before).length() / 4.0, 900.0 / 140.0, 0.05, "repaired")
	check_straight(body, "repaired")
