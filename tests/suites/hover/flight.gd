extends "res://tests/support/fleet_suite.gd"


func test_each_key_reaches_its_speed():
	await at_each_rate(_speeds)


func _speeds(mass):
	var cases = [
		[Vector3(0, 1, 0), Vector3(0, 0, -25)],
		[Vector3(0, -1, 0), Vector3(0, 0, 12.5)],
		[Vector3(1, 0, 0), Vector3(0, 8, 0)],
		[Vector3(-1, 0, 0), Vector3(0, -8, 0)],
	]
	for case in cases:
		case.append(add_ship(HoverDrive, mass))
		case[2].control(case[0].x, case[0].y, case[0].z)
	await seconds(6.0)
	for case in cases:
		check_near(case[2].get_body().linear_velocity, case[1], 0.05, label(mass))
		check_near(case[2].get_forward_speed(), -case[1].z, 0.05, label(mass))
		check_near(case[2].get_climb_rate(), case[1].y, 0.05, label(mass))


# 12 m/s² up to 19 m/s, then 25 − 6·e^(−2t); braking covers (25² − 6²)/24 + 6/2 metres.
func test_it_speeds_up_and_stops_on_time():
	await at_each_rate(_dash)


func _dash(mass):
	var drive = add_ship(HoverDrive, mass, {forward_input = 1.0})
	var body = drive.get_body()
	var time = await time_until(func(): return body.linear_velocity.length() >= 24.0, 5.0)
	check_near(time, 2.48, 0.05, label(mass, "time to 24 m/s"))
	await seconds(4.0)
	check_near(asin(body.basis.z.y), 0.1, 0.002, label(mass, "nose dip"))
	var start = body.position
	drive.control(0, 0, 0)
	await seconds(7.0)
	check_near(body.position.distance_to(start), 27.3, 0.5, label(mass, "stopping distance"))
	check_near(body.position.y, 0.0, 0.001, label(mass, "height"))
	check(body.sleeping, label(mass, "asleep"))


func test_it_yaws_at_its_rate_and_banks_into_the_turn():
	await at_each_rate(_turn)


func _turn(mass):
	var on_the_spot = add_ship(HoverDrive, mass, {turn_input = -1.0})
	var at_speed = add_ship(HoverDrive, mass, {acceleration = 100.0})
	at_speed.control(0, 1, 1)
	await seconds(0.2)
	check_near(at_speed.get_turn(), 0.8, 1e-4, label(mass, "eased turn"))
	await seconds(4.0)
	check_near(on_the_spot.get_body().angular_velocity, Vector3(0, 1.5, 0), 0.01, label(mass))
	check_near(on_the_spot.get_body().basis.y, Vector3.UP, 0.001, label(mass, "no bank"))
	var body = at_speed.get_body()
	check_near(body.angular_velocity, Vector3(0, -1.5, 0), 0.01, label(mass))
	check_near(-asin(body.basis.x.y), 0.3, 0.01, label(mass, "right side down"))
	check_near(body.position.y, 0.0, 0.001, label(mass, "height"))


func test_it_rights_itself_within_two_seconds():
	await at_each_rate(_capsize)


func _capsize(mass):
	var bodies = []
	for turn in [
		Vector3(0, 0, PI), Vector3(PI, 0, 0), Vector3(-PI / 2, 0, 0), Vector3(PI / 2, 0, 0)
	]:
		bodies.append(add_ship(HoverDrive, mass).get_body())
		bodies[-1].rotation = turn
	await seconds(2.0)
	for body in bodies:
		check_below(body.basis.y.angle_to(Vector3.UP), 0.01, label(mass, "tilt"))


func test_it_flies_round_a_planet():
	await at_each_rate(_orbit)


func _orbit(mass):
	var centre = Vector3(0, 0, 1000 if mass > 1.0 else 0)
	var planet = add_to(self, Area3D, {position = centre, gravity_point = true})
	planet.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	planet.gravity_point_center = Vector3.ZERO
	add_to(planet, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 200.0
	var body = add_body(mass, centre + Vector3(0, 60, 0))
	add_to(body, HoverDrive, {forward_input = 1.0})
	var swept = 0.0
	for second in 17:
		var before = body.position - centre
		await seconds(1.0)
		var radial = body.position - centre
		swept += before.angle_to(radial)
		check_near(radial.length(), 60.0, 1.0, label(mass, "radius"))
		check_below(body.basis.y.angle_to(radial), 0.15, label(mass, "tilt"))
	check_above(swept, TAU, label(mass, "a whole lap"))
	check_near(body.linear_velocity.length(), 25.0, 0.1, label(mass, "speed"))


# Against a damping of 0.1, a grip of 2 settles at 25 × 2 / 2.1.
func test_uncompensated_damping_lowers_the_top_speed():
	var drive = add_ship(HoverDrive, 1.0, {forward_input = 1.0, compensate_damping = false})
	await seconds(8.0)
	check_near(drive.get_forward_speed(), 23.8, 0.05)


func test_the_first_powered_drive_flies_and_the_second_stands_by():
	var first = add_ship(HoverDrive, 1.0, {climb_input = 1.0})
	var body = first.get_body()
	var second = add_to(body, HoverDrive, {climb_input = -0.5})
	await seconds(4.0)
	check_near(body.linear_velocity.y, 8.0, 0.05)
	first.enabled = false
	await seconds(4.0)
	check_near(body.linear_velocity.y, -4.0, 0.05)
	first.enabled = true
	body.move_child(second, 0)
	await seconds(1.0)
	check_near(body.linear_velocity.y, -4.0, 0.05, "tree order decides")


func test_presets_are_partial_and_all_or_nothing():
	var drive = add_ship(HoverDrive)
	var defaults = {
		top_speed = 25,
		reverse_speed = 0.5,
		climb_speed = 8,
		acceleration = 12,
		grip = 2,
		yaw_rate = 1.5,
		turn_input_rate = 4,
		level_rate = 4,
		bank_angle = 0.3,
		pitch_angle = 0.1,
		attitude_response = 8,
		park_when_empty = 1,
		strafe_speed = 0,
		coasting = 0,
	}
	var saved = drive.get_settings()
	check_eq(saved.size(), defaults.size())
	for key in defaults:
		check_near(float(saved[key]), defaults[key], 1e-6, key)
		check_eq(drive.get(key), saved[key], key)
	check_eq(drive.set_settings({grip = 5, park_when_empty = 0}), OK)
	check_eq([drive.grip, drive.park_when_empty, drive.top_speed], [5.0, false, 25.0])
	expect_error('no setting "topSpeed"')
	check_eq(drive.set_settings({grip = 9, topSpeed = 3}), ERR_INVALID_PARAMETER)
	expect_error("top_speed must be a finite number")
	check_eq(drive.set_settings({grip = 9, top_speed = "fast"}), ERR_INVALID_PARAMETER)
	check_eq(drive.grip, 5.0)
	drive.set_settings(saved)
	check_eq(drive.get_settings(), saved)
