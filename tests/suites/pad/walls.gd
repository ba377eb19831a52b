extends "res://tests/support/pad_suite.gd"
## A craft that its own thrust presses to a wall can still steer away.

const WALL = Transform3D(Basis.IDENTITY, Vector3(0, 2, -3.5))


func _build():
	add_ground()
	add_ground(Vector3(1000, 4, 1), WALL)
	# With the wall, this makes a corner at x = 101.5.
	add_ground(Vector3(1, 4, 40), Transform3D(Basis.IDENTITY, Vector3(102, 2, 0)))


func test_full_lock_frees_a_nose_that_is_pressed_to_a_wall():
	var tunings = [
		{},
		{acceleration = 60.0, grip = 12.0},
		{acceleration = 30.0, grip = 20.0, yaw_rate = 0.6},
		{acceleration = 40.0, lift_mode = HoverDrive.LIFT_FREE},
	]
	var scenarios = [_escape.bind(tunings[1], -1.0, 100.0, Vector3(2, 0.4, 4))]
	for tuning in tunings:
		for size in [Vector3(2, 0.4, 4), Vector3(4, 0.4, 3)]:
			scenarios.append(_escape.bind(tuning, 1.0, -200.0, size))
	await ride(scenarios, _build)


func _escape(mass, tuning, turn, x, size):
	var craft = add_racer(mass, Vector3(x, 1, 0), tuning.merged({forward_input = 1.0}))
	craft.get_child(0).shape.size = size
	await seconds(2.0)
	var what = label(mass, "%s, hull %s, x %s" % [tuning, size, x])
	check(craft.touched, what)
	craft.drive.turn_input = turn
	var rate = craft.drive.yaw_rate
	var turned = 0.0
	var fastest = 0.0
	# Twice the time that a quarter turn takes in the open.
	for tick in roundi(PI / rate / step_length()):
		await ticks(1)
		turned -= turn * craft.angular_velocity.y * step_length()
		fastest = max(fastest, -turn * craft.angular_velocity.y)
	check_above(turned, PI / 2.0, what)
	check_below(fastest, 2.0 * rate, what + ": no lurch")
	check_below(craft.tilt(), 25.0, what)


func test_it_reverses_off_a_wall_behind_it():
	_build()
	var craft = add_racer(500.0, Vector3.UP, {acceleration = 40.0, forward_input = -1.0})
	craft.rotation.y = PI
	await seconds(2.0)
	craft.drive.turn_input = 1.0
	await seconds(1.6)
	check_above(craft.basis.z.angle_to(Vector3.FORWARD), PI / 3.0)


func test_a_torque_that_stalls_the_turn_in_the_open_costs_no_thrust():
	add_ground()
	var tuning = {turn_input = 1.0, forward_input = 1.0, pitch_angle = 0.0, bank_angle = 0.0}
	var craft = add_racer(1.0, Vector3.UP, tuning)
	craft.inertia = Vector3.ONE
	for tick in 60:
		craft.apply_torque(Vector3.UP * 11.0)
		await ticks(1)
	check_near(craft.linear_velocity.length(), 12.0, 0.3)
