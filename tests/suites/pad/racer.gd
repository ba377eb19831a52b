extends "res://tests/support/pad_suite.gd"
## HoverDrive with LIFT_PADS.


func test_four_pads_a_drive_and_a_seat_make_a_racer():
	add_ground()
	var craft = add_racer(300.0, Vector3.UP)
	add_to(craft, PilotSeat)
	await seconds(2.0)
	check(craft.sleeping, "asleep on the grid")
	press(KEY_W)
	press(KEY_SPACE)
	await seconds(6.0)
	check_near(craft.linear_velocity, Vector3(0, 0, -25), 0.1)
	check_near(craft.position.y, 1.0, 0.05, "climb does nothing")
	press(KEY_D)
	await seconds(1.0)
	check_above(craft.linear_velocity.x, 5.0)
	check(not craft.touched)


func test_high_grip_corners_at_speed_and_low_grip_slides():
	await ride([_corner.bind(12.0, 0.0, 6.0), _corner.bind(1.0, 30.0, 60.0)])


func _corner(mass, grip, least_slip, most_slip):
	var tuning = {top_speed = 50.0, yaw_rate = 1.0, grip = grip, forward_input = 1.0}
	var craft = add_racer(mass, Vector3.UP, tuning)
	craft.linear_velocity.z = -50.0
	craft.drive.turn_input = 1.0
	await seconds(6.0)
	# The slip angle is atan(yaw_rate / grip): 4.8° and 45°.
	var slip = rad_to_deg(craft.linear_velocity.angle_to(-craft.basis.z.slide(Vector3.UP)))
	check(slip > least_slip and slip < most_slip, label(mass, "slip of %s°" % slip))
	if grip > 10.0:
		check_near(craft.linear_velocity.length(), 50.0, 0.5, label(mass, "speed"))
	check(not craft.touched, label(mass))


func test_it_parks_on_a_slope_and_drives_up_it_at_full_speed():
	var slope = Basis(Vector3.RIGHT, deg_to_rad(20))
	var build = add_ground.bind(Vector3(1000, 1, 1000), Transform3D(slope, -0.5 * slope.y))
	await ride([_climb.bind(slope)], build)


func _climb(mass, slope):
	var craft = add_racer(mass, slope.y)
	craft.basis = slope
	await seconds(4.0)
	check(craft.sleeping, label(mass, "asleep"))
	check_near(craft.position, slope.y, 0.02, label(mass, "parked"))
	craft.drive.forward_input = 1.0
	await seconds(7.0)
	check_near(craft.linear_velocity, -25.0 * slope.z, 0.1, label(mass))
	check_near(craft.drive.get_forward_speed(), 25.0, 0.1, label(mass))


func test_in_the_air_it_falls_and_levels_but_gains_no_speed():
	await ride([_tumble], func(): pass)


func _tumble(mass):
	var craft = add_racer(mass, Vector3.ZERO, {forward_input = 1.0, pitch_angle = 0.0})
	craft.rotation.z = 2.5
	await seconds(2.0)
	check_near(craft.linear_velocity, Vector3(0, -19.6, 0), 0.05, label(mass))
	check_below(craft.tilt(), 1.0, label(mass))


func test_with_free_lift_the_pads_only_keep_it_off_the_ground():
	add_ground()
	var craft = add_racer(1.0, Vector3(0, 1.2, 0), {lift_mode = HoverDrive.LIFT_FREE})
	await seconds(2.0)
	check_near(craft.position.y, 1.2, 0.001, "the weight is not lifted twice")
	craft.drive.climb_input = -1.0
	await seconds(3.0)
	check(not craft.touched)
	craft.drive.lift_mode = HoverDrive.LIFT_PADS
	await seconds(4.0)
	check_near(craft.position.y, 1.0, 0.01)


func test_climbing_is_hidden_on_pads():
	var drive = add_ship(HoverDrive)
	var shown = func(entry):
		return entry.name == "climb_speed" and entry.usage & PROPERTY_USAGE_EDITOR
	check(drive.get_property_list().any(shown))
	drive.lift_mode = HoverDrive.LIFT_PADS
	check(not drive.get_property_list().any(shown))
