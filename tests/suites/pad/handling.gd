extends "res://tests/support/pad_suite.gd"
## Strafing, braking and coasting, on pads and in free lift. The drive has its default acceleration
## of 12 m/s², grip of 2 /s and top speed of 25 m/s.

const LIFTS = [HoverDrive.LIFT_FREE, HoverDrive.LIFT_PADS]
const START = Vector3(0, 1, 200)


func test_it_strafes_at_its_acceleration_and_then_by_its_grip():
	await _ride_both([_strafe, _strafe_while_driving, _strafe_without_a_speed])


func test_the_brake_stops_it_evenly_whatever_the_throttle():
	await _ride_both([_brake.bind(false), _brake.bind(true), _half_brake])


func test_the_brake_leaves_the_climb_alone():
	await ride([_brake_in_a_climb], add_ground, EXTREME_MASSES)


func test_a_coasting_craft_glides_and_keeps_a_boost():
	await ride([_glide, _boost, _trail_brake, _reverse], add_ground, EXTREME_MASSES)


func test_a_coasting_craft_comes_to_rest_on_a_slope():
	var slope = Transform3D().rotated(Vector3.RIGHT, -0.4).translated_local(Vector3.DOWN * 0.5)
	var build = func(): add_ground(Vector3(100, 1, 100), slope)
	await ride([_on_slope.bind(slope.basis)], build, EXTREME_MASSES)


func _ride_both(scenarios):
	var all = []
	for lift in LIFTS:
		all.append_array(scenarios.map(func(it): return func(mass): await it.call(mass, lift)))
	await ride(all, add_ground, EXTREME_MASSES)


func _add(mass, lift, properties, speed = 0.0):
	var craft = add_craft(mass, START, {}, CORNERS if lift == HoverDrive.LIFT_PADS else [])
	craft.drive = add_to(craft, HoverDrive, properties.merged({lift_mode = lift}))
	craft.linear_velocity = Vector3.FORWARD * speed
	return craft


func _add_coaster(mass, speed, properties = {}):
	return _add(mass, HoverDrive.LIFT_PADS, properties.merged({coasting = true}), speed)


## The solution of v' = −0.2·v − 0.5.
func _coasted(speed, time):
	return (speed + 2.5) * exp(-0.2 * time) - 2.5


func _strafe(mass, lift):
	var what = label(mass, "lift %d" % lift)
	var craft = _add(mass, lift, {strafe_speed = 18.0})
	await seconds(1.5)
	check(craft.sleeping, what)
	craft.drive.strafe_input = 1.0
	await seconds(1.0)
	check_near(craft.linear_velocity, Vector3.RIGHT * 12.0, 0.02, what)
	await seconds(1.0)
	check_near(craft.linear_velocity.x, 18.0 - 6.0 * exp(-2.0), 0.02, what)
	check_near(craft.basis.z, Vector3.BACK, 0.001, what)
	craft.drive.strafe_input = 0.0
	await seconds(6.0)
	check(craft.sleeping, what)


func _strafe_while_driving(mass, lift):
	var craft = _add(mass, lift, {strafe_speed = 8.0, strafe_input = -0.5})
	craft.drive.control(0.0, 1.0, 0.0)
	await seconds(7.0)
	check_near(craft.linear_velocity, Vector3(-4, 0, -25), 0.02, label(mass, "lift %d" % lift))


func _strafe_without_a_speed(mass, lift):
	var craft = _add(mass, lift, {strafe_input = 1.0})
	await seconds(2.0)
	check(craft.sleeping and craft.position.x == 0.0, label(mass, "lift %d" % lift))


func _brake(mass, lift, coasting):
	var what = label(mass, "lift %d, coasting %s" % [lift, coasting])
	var craft = _add(mass, lift, {coasting = coasting, top_speed = 24.0, forward_input = 1.0})
	await seconds(7.0)
	var from = craft.position.z
	craft.drive.brake_input = 1.0
	await seconds(1.8)
	check_near(craft.linear_velocity.z, -2.4, 0.02, what)
	await seconds(0.3)
	check_near(craft.linear_velocity.z, 0.0, 0.005, what)
	# v²/2a, less the half step by which the engines move a body at its new speed.
	check_near(from - craft.position.z, 24.0 - 12.0 * step_length(), 0.1, what)
	await seconds(3.0)
	check(craft.sleeping, what)


func _half_brake(mass, lift):
	var inputs = {forward_input = 1.0, strafe_input = 1.0, brake_input = 0.5}
	var craft = _add(mass, lift, inputs.merged({strafe_speed = 8.0}))
	await seconds(6.0)
	check_near(craft.linear_velocity, Vector3(4, 0, -12.5), 0.02, label(mass, "lift %d" % lift))


func _brake_in_a_climb(mass):
	var craft = _add(mass, HoverDrive.LIFT_FREE, {climb_input = 1.0, brake_input = 1.0}, 10.0)
	await seconds(5.0)
	check_near(craft.linear_velocity, Vector3.UP * 8.0, 0.01, label(mass))


func _glide(mass):
	var craft = _add_coaster(mass, 25.0)
	for time in [2.0, 4.0, 6.0, 8.0, 10.0]:
		await seconds(2.0)
		check_near(-craft.linear_velocity.z, _coasted(25.0, time), 0.1, label(mass))
	await seconds(5.5)
	check(craft.sleeping, label(mass))


func _boost(mass):
	var crafts = [true, false].map(
		func(on): return _add_coaster(mass, 25.0, {coasting = on, forward_input = 1.0})
	)
	await seconds(1.0)
	for craft in crafts:
		craft.apply_central_impulse(Vector3.FORWARD * 20.0 * mass)
	await seconds(4.0)
	check_near(-crafts[0].linear_velocity.z, 25.0 + _coasted(20.0, 4.0), 0.1, label(mass))
	check_near(-crafts[1].linear_velocity.z, 25.0, 0.1, label(mass, "without coasting"))
	await seconds(10.0)
	check_near(-crafts[0].linear_velocity.z, 25.0, 0.01, label(mass))


func _trail_brake(mass):
	var craft = _add_coaster(mass, 20.0, {brake_input = 0.5})
	await seconds(3.0)
	check_near(-craft.linear_velocity.z, 20.0 - 6.0 * 3.0, 0.05, label(mass))


func _reverse(mass):
	var craft = _add_coaster(mass, 20.0, {forward_input = -1.0})
	await seconds(2.0)
	check_near(-craft.linear_velocity.z, 20.0 - 12.0 * 2.0, 0.05, label(mass))


func _on_slope(mass, slope):
	var craft = add_racer(mass, slope.y, {coasting = true})
	craft.basis = slope
	craft.linear_velocity = -slope.z * 5.0
	await seconds(3.0)
	check_near(craft.linear_velocity, -slope.z * _coasted(5.0, 3.0), 0.1, label(mass))
	await seconds(6.5)
	var place = craft.position
	await seconds(1.0)
	check(craft.sleeping and craft.position == place, label(mass))
