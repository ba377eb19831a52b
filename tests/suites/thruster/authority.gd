extends "res://tests/support/thruster_suite.gd"


func _envelope(drive):
	var linear = AXES.map(drive.get_max_acceleration)
	var angular = AXES.map(drive.get_max_angular_acceleration)
	return (linear + angular).map(func(most): return roundi(most * 100.0))


func _count_signals(drive):
	var count = [0]
	drive.authority_changed.connect(func(): count[0] += 1)
	return count


func test_the_getters_tell_the_truth_about_odd_ships():
	var none = add_hull()
	var duplicates = add_hull()
	var in_line = add_hull()
	var full = add_full_ship()
	for index in 4:
		add_thruster(duplicates, Vector3.FORWARD * 2.0, Vector3.BACK)
		add_thruster(in_line, Vector3.UP if index % 3 else Vector3.DOWN, Vector3(index - 1.5, 0, 0))
	for drive in [none, duplicates, in_line]:
		drive.control(Vector3(1, 1, -1), Vector3(1, 1, 0))
	await seconds(1.0)
	check_eq(_envelope(none), [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
	check_eq(_envelope(duplicates), [0, 0, 0, 0, 0, 800, 0, 0, 0, 0, 0, 0])
	check_eq(_envelope(in_line), [0, 0, 200, 200, 0, 0, 0, 0, 0, 0, 200, 200])
	check(_envelope(full).all(func(most): return most == 1600), "16 every way")
	check_near(full.get_max_acceleration(Vector3(1e30, 1e30, 0)), 16.0 * sqrt(2.0), 0.01)
	check_eq(full.get_max_acceleration(Vector3.ZERO), 0.0)
	check_eq(none.get_body().position, Vector3.ZERO)
	check_near(duplicates.get_body().linear_velocity, Vector3(0, 0, -8), 0.15)
	check_near(in_line.get_body().linear_velocity, Vector3(0, 2, 0), 0.05)


func test_the_axes_are_those_of_the_drive():
	var drive = add_hull(5.0, {rotation = Vector3(0, PI / 2, 0), linear_input = Vector3.FORWARD})
	add_thruster(drive, Vector3.LEFT * 3.0)
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 3.0, 0.001, "before any step")
	await seconds(1.0)
	check_near(drive.get_body().linear_velocity, Vector3(-3, 0, 0), 0.06)


func test_changes_take_effect_at_once():
	var drive = add_hull(10.0, {flight_assist = false, linear_input = Vector3.FORWARD})
	var body = drive.get_body()
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	var left = add_thruster(drive, Vector3.FORWARD * 4.0, Vector3.LEFT)
	var right = add_thruster(drive, Vector3.FORWARD * 4.0, Vector3.RIGHT)
	var pivot = add_to(body, Node3D)
	right.reparent(pivot)
	body.set_meta("fuel_flow", 0.5)
	await ticks(3)
	# Each change, the acceleration that is then possible, and the two outputs.
	var changes = [
		[left, "position", Vector3.LEFT * 2.0, 6.0, Vector2(0.5, 1)],
		[pivot, "position", Vector3.RIGHT, 8.0, Vector2(1, 1)],
		[left, "force", Vector3.FORWARD * 20.0, 4.0, Vector2(1, 0.5)],
		[body, "mass", 20.0, 2.0, Vector2(1, 0.5)],
		[body, "center_of_mass", Vector3.RIGHT * 2.0, 2.0, Vector2(0, 1)],
		[right, "scale_value", &"metadata/fuel_flow", 1.0, Vector2(0, 0.5)],
		[right, "enabled", false, 0.0, Vector2(0, 0)],
	]
	for change in changes:
		change[0].set(change[1], change[2])
		check_near(drive.get_max_acceleration(Vector3.FORWARD), change[3], 0.001, change[1])
		await ticks(1)
		check_near(left.get_output(), change[4].x, 0.001, change[1])
		check_near(right.get_output(), change[4].y, 0.001, change[1])
	check_straight(body, "after every change")


func test_losing_a_hundred_thrusters_is_announced_once():
	var drive = add_full_ship(7.0, {angular_input = Vector3.ONE, linear_input = Vector3.ONE})
	drive.get_body().inertia = Vector3(5, 9, 20)
	var extra = range(100).map(func(index): return add_thruster(drive, AXES[index % 6]))
	var count = _count_signals(drive)
	await seconds(2.0)
	check_eq(count[0], 1, "on the first step, and not while manoeuvring")
	for node in extra:
		node.enabled = false
	await ticks(5)
	check_eq(count[0], 2)
	drive.enabled = false
	await ticks(2)
	check_eq(count[0], 3)
	check_eq(drive.get_max_acceleration(Vector3.UP), 0.0)
	check_eq(burn(drive), 0.0)


func test_get_forces_shows_the_allocation():
	var drive = add_full_ship(2.0, {flight_assist = false, gyro_acceleration = 4.0})
	await ticks(2)
	drive.control(Vector3(0, 0, -0.5), Vector3(0, 0, 0.1))
	await ticks(1)
	var listing = ForceNode.get_forces(drive.get_body())
	check_near(listing.force, Vector3(0, 0, -16), 0.01)
	check_near(listing.torque, Vector3(0, 0, 4), 0.01)
	var gyros = listing.forces.filter(func(entry): return entry.node == drive)
	check_near(gyros[0].torque, Vector3(0, 0, 4), 0.01, "the gyros come first")
	check_near(thrusters(drive)[23].get_output(), 0.5, 0.001)


func test_thrusters_are_dark_without_a_drive_that_flies():
	var drives = range(3).map(func(_index): return add_full_ship(1.0, {}, 1.0))
	var lifters = drives.map(func(drive): return thrusters(drive)[8])
	var spare = add_to(drives[2].get_body(), ThrusterDrive)
	await ticks(3)
	check_near(lifters[2].get_output(), 9.8 / 16.0, 0.001, "two drives do not double")
	drives[0].free()
	drives[1].process_mode = Node.PROCESS_MODE_DISABLED
	drives[2].enabled = false
	await seconds(0.5)
	check_eq(lifters[0].get_output() + lifters[1].get_output(), 0.0)
	check_near(spare.get_body().position, Vector3.ZERO, 0.001, "the spare took over")
	lifters[0].allocated = false
	check_eq(lifters[0].get_output(), 1.0)


func test_a_handler_may_free_the_ship_or_its_thrusters():
	var doomed = add_full_ship()
	var body = doomed.get_body()
	doomed.authority_changed.connect(body.queue_free)
	var stripped = add_full_ship(1.0, {linear_input = Vector3.ONE})
	var strip = func():
		stripped.get_max_acceleration(Vector3.UP)
		for node in thrusters(stripped).slice(0, 12):
			node.free()
	stripped.authority_changed.connect(strip)
	await ticks(6)
	check(not is_instance_valid(body))
	check_eq(thrusters(stripped).size(), 0)


func test_bad_values_are_refused_and_huge_ones_do_no_harm():
	var drive = add_full_ship(1.0, {linear_input = Vector3(5, 0, -5)})
	expect_error("angular_input must be a finite vector")
	drive.control(Vector3.ZERO, Vector3(NAN, 0, 0))
	check_eq(drive.linear_input, Vector3(1, 0, -1))
	expect_error("direction must be a finite vector")
	check_eq(drive.get_max_acceleration(Vector3.INF), 0.0)
	for value in [1e30, 0.0, -1e30]:
		for setting in drive.get_settings():
			if setting != "flight_assist":
				drive.set(setting, value)
		thrusters(drive)[0].force = Vector3.ONE * value
		thrusters(drive)[1].force_scale = value
		thrusters(drive)[2].point = Vector3.ONE * value
		await ticks(5)
		check(drive.get_body().transform.is_finite() and is_finite(burn(drive)), str(value))


func test_the_inspector_hides_the_assist_settings_when_it_is_off():
	var drive = add_hull()
	for assist in [true, false]:
		drive.flight_assist = assist
		var found = drive.get_property_list().filter(func(entry): return entry.name == "max_speed")
		check_eq(found[0].usage & PROPERTY_USAGE_EDITOR != 0, assist)
		check(found[0].usage & PROPERTY_USAGE_STORAGE != 0)


func test_a_seat_steers_all_six_axes():
	var drive = add_full_ship()
	var seat = add_to(drive.get_body(), PilotSeat)
	var keys = [KEY_E, KEY_Q, KEY_SPACE, KEY_V, KEY_S, KEY_W]
	keys += [KEY_UP, KEY_DOWN, KEY_A, KEY_D, KEY_LEFT, KEY_RIGHT]
	for index in 12:
		press(keys[index])
		await ticks(2)
		check_eq(drive.linear_input, AXES[index] if index < 6 else Vector3.ZERO)
		check_eq(drive.angular_input, Vector3.ZERO if index < 6 else AXES[index - 6])
		release(keys[index])
	seat.occupied = false
	check(not drive.piloted)
	check_eq(drive.angular_input, Vector3.ZERO)


func test_boost_multiplies_allocated_forces_only():
	var drive = add_hull(10.0, {flight_assist = false})
	var body = drive.get_body()
	var engine = add_thruster(drive, Vector3.FORWARD * 3.0)
	var wind = add_to(body, ForceNode, {force = Vector3.RIGHT * 10.0})
	var ship = add_to(body, ModularShip, {max_boost = 1000.0, boost_factor = 2.0})
	add_to(body, PilotSeat)
	press(KEY_W)
	press(KEY_SHIFT)
	await seconds(1.0)
	check_near(body.linear_velocity, Vector3(1, 0, -6), 0.21)
	check_near(engine.get_output(), 2.0, 0.001)
	check_eq(wind.get_output(), 1.0)
	release(KEY_SHIFT)
	await ticks(2)
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 3.0, 0.001)
	ship.destroy()
	check_eq(engine.get_output(), 0.0, "wrecked")
