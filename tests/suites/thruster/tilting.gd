extends "res://tests/support/thruster_suite.gd"
## Drones with four upward rotors fly by tilting.

const GRAVITY = 9.8
const SPEED = 15.0

var _berths = 0


func test_a_drone_flies_forward_levels_on_release_and_stays_put():
	for rate in RATES:
		await set_tick_rate(rate)
		var drives = []
		for weights in [1.3, 2.0, 6.0]:
			for gyros in [0.0, 3.0]:
				for mass in [1.0, 600000.0]:
					drives.append(_add_drone(mass, weights, {gyro_acceleration = gyros}))
		var dash = await _fly(drives, Vector3.FORWARD, 12.0)
		for drive in drives:
			var body = drive.get_body()
			var what = _name(drive)
			check_near(body.linear_velocity, Vector3.FORWARD * SPEED, 0.02, what)
			# The tilt that holds the body's damping of 0.1 /s.
			check_near(_tilt(body), atan(0.1 * SPEED / GRAVITY), 0.002, what)
			var steepest = minf(acos(2.0 / (1.0 + drive.get_meta("weights"))), drive.max_tilt)
			check_near(dash[drive].tilt, steepest - 0.02, 0.022, what + ": steepest")
			check_below(dash[drive].speed, SPEED + 0.01, what + ": overshoot")
		var stop = await _fly(drives, Vector3.ZERO, 12.0)
		var places = drives.map(func(drive): return drive.get_body().position)
		await seconds(3.0)
		for drive in drives:
			var what = _name(drive)
			check_below(maxf(dash[drive].height, stop[drive].height), 0.02, what + ": height")
			check_below(stop[drive].back, 0.01, what + ": swinging back")
			check_below(_tilt(drive.get_body()), 0.001, what + ": level")
			check_near(drive.get_body().position, places.pop_front(), 0.01, what + ": at rest")
		_clear()


func test_inputs_go_by_the_level_heading_and_only_yaw_turns():
	for rate in RATES:
		await set_tick_rate(rate)
		var geared = _add_drone(600000.0, 2.0, {gyro_acceleration = 3.0})
		var twisted = _add_drone(1.0, 2.0)
		for rotor in thrusters(twisted):
			rotor.torque = rotor.force * 0.1 * rotor.position.x * rotor.position.z
		for drive in [geared, twisted]:
			drive.angular_input = Vector3(0.5, 0.4, -0.5)
		await seconds(3.0)
		for drive in [geared, twisted]:
			check_near(drive.get_body().angular_velocity, Vector3.UP * 0.6, 0.002, _name(drive))
			drive.angular_input = Vector3.ZERO
		await seconds(3.0)
		var headings = [geared, twisted].map(func(drive): return drive.get_body().basis)
		var input = Vector3(0.4, 0.2, -0.3)
		await _fly([geared, twisted], input, 10.0)
		for drive in [geared, twisted]:
			var wanted = headings.pop_front() * input * SPEED
			check_near(drive.get_body().linear_velocity, wanted, 0.1, _name(drive))
		_clear()


func test_off_centre_cargo_is_carried_level_and_at_the_same_height():
	for rate in RATES:
		await set_tick_rate(rate)
		var drives = []
		for build in [[1.0, 2.0, 0.0], [600000.0, 6.0, 0.0], [800.0, 1.7, 3.0]]:
			var drive = _add_drone(build[0], build[1], {gyro_acceleration = build[2]})
			var body = drive.get_body()
			var crate = add_body(0.25 * body.mass, body.position + Vector3(0.5, -1.0, 0.3))
			var joint = add_to(self, Generic6DOFJoint3D, {position = crate.position})
			joint.node_a = body.get_path()
			joint.node_b = crate.get_path()
			drives.append(drive)
		var legs = []
		for leg in [[0.0, 8.0], [1.0, 12.0], [0.0, 15.0]]:
			legs.append(await _fly(drives, Vector3.FORWARD * leg[0], leg[1]))
			for drive in drives:
				var velocity = drive.get_body().linear_velocity
				check_near(velocity.length(), SPEED * leg[0], 0.05, _name(drive))
				# The cargo twists a drone as it tilts, and one with no gyros cannot resist that.
				var aside = 0.3 if drive.gyro_acceleration > 0.0 else 2.0
				check_below(absf(velocity.x), aside, _name(drive) + ": course")
				check_below(legs[-1][drive].height, 0.5, _name(drive) + ": height")
		var rest = await _fly(drives, Vector3.ZERO, 2.0)
		for drive in drives:
			check_below(rest[drive].tilt, 0.005, _name(drive) + ": level")
		_clear()


func test_a_drone_that_starts_upside_down_rights_itself_and_stops():
	for rate in RATES:
		await set_tick_rate(rate)
		var drives = []
		for weights in [1.3, 6.0]:
			for gyros in [0.0, 3.0]:
				drives.append(_add_drone(2.0, weights, {gyro_acceleration = gyros}))
				drives[-1].get_body().rotation.x = PI
		await seconds(3.0)
		for drive in drives:
			check_below(_tilt(drive.get_body()), drive.max_tilt + 0.05, _name(drive))
		await seconds(17.0)
		for drive in drives:
			check_below(_tilt(drive.get_body()), 0.001, _name(drive))
			check_near(drive.get_body().linear_velocity, Vector3.ZERO, 0.01, _name(drive))
		_clear()


func test_a_drone_rounds_a_planet_at_one_height():
	for rate in RATES:
		await set_tick_rate(rate)
		var planet = add_to(self, Area3D, {position = Vector3.DOWN * 100.0, gravity_point = true})
		planet.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
		planet.gravity_point_center = Vector3.ZERO
		planet.gravity = 6.0
		add_to(planet, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 200.0
		var drive = _add_drone(500.0, 1.3, {linear_input = Vector3.FORWARD})
		var body = drive.get_body()
		body.position = Vector3.ZERO
		body.collision_layer = 1
		var worst = 0.0
		for second in 25:
			await seconds(1.0)
			worst = maxf(worst, absf(body.position.distance_to(planet.position) - 100.0))
		check_below(worst, 0.5, "height at %d Hz" % rate)
		check_below(body.position.y, -190.0, "on the far side")
		check_near(body.linear_velocity.length(), SPEED, 0.1)
		drive.linear_input = Vector3.ZERO
		await seconds(12.0)
		check_near(body.linear_velocity, Vector3.ZERO, 0.01)
		check_near(body.basis.y, planet.position.direction_to(body.position), 0.001, "level")
		_clear()


func test_side_thrusters_go_first_and_tilting_gives_the_rest():
	var strong = add_full_ship(10.0, {auto_tilt = true, max_speed = 3.0}, 1.0)
	var weak = _add_drone(10.0, 3.0, {max_speed = 100.0})
	weak.get_body().linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	add_thruster(weak, Vector3.FORWARD * 2.0)
	var flight = await _fly([strong, weak], Vector3.FORWARD, 4.0)
	check_near(strong.get_body().linear_velocity, Vector3.FORWARD * 3.0, 0.001)
	check_below(flight[strong].tilt, 0.001)
	var before = weak.get_body().linear_velocity
	await seconds(1.0)
	var most = GRAVITY * tan(weak.max_tilt) + 2.0 / cos(weak.max_tilt)
	check_near(weak.get_body().linear_velocity - before, Vector3.FORWARD * most, 0.02)


func test_without_gravity_it_flies_as_if_auto_tilt_were_off():
	var bodies = []
	for on in [true, false]:
		var drive = add_full_ship(10.0, {auto_tilt = on})
		drive.control(Vector3(0.1, 0, -0.2), Vector3(0.5, 0, 0.3))
		bodies.append(drive.get_body())
	await seconds(2.0)
	check_above(_tilt(bodies[0]), 1.0)
	check_near(bodies[0].position, bodies[1].position, 0.001)


func test_a_drone_keeps_its_spot_over_a_turning_carrier():
	for rate in RATES:
		await set_tick_rate(rate)
		var carrier = add_ship(ThrusterDrive, 1e6).get_body()
		carrier.get_child(1).free()
		carrier.gravity_scale = 0.0
		var drive = _add_drone(5.0, 2.0, {reference = carrier, gyro_acceleration = 3.0})
		drive.get_body().position = Vector3(10, 5, -20)
		var worst = 0.0
		var seen
		for tick in 40 * rate:
			var share = minf(tick / (15.0 * rate), 1.0)
			carrier.linear_velocity = carrier.basis * Vector3(0, 2, -30) * share
			carrier.angular_velocity = Vector3.UP * deg_to_rad(5.0) * share
			await ticks(1)
			seen = carrier.transform.affine_inverse() * drive.get_body().transform
			worst = maxf(worst, seen.origin.distance_to(Vector3(10, 5, -20)))
		var level = Basis(Quaternion(seen.basis.y, Vector3.UP)) * seen.basis
		check_below(worst, 1.5, "at %d Hz" % rate)
		check_near(seen.origin, Vector3(10, 5, -20), 0.1, "at %d Hz" % rate)
		check_near(level.z, Vector3.BACK, 0.005, "heading")
		_clear()


func test_the_settings_are_saved_and_a_restored_drone_flies_on_exactly():
	var drive = _add_drone(20.0, 2.0, {auto_tilt = false})
	await ticks(2)
	drive.set_settings({auto_tilt = true, max_tilt = 0.3})
	await _fly([drive], Vector3(0.6, 0.1, -0.7), 1.0)
	var text = ShipState.capture(drive.get_body())
	var copy = _add_drone(20.0, 2.0, {auto_tilt = false})
	check_eq(ShipState.restore(copy.get_body(), text), OK)
	check(copy.auto_tilt)
	await _fly([drive, copy], Vector3.LEFT, 5.0)
	check_near(copy.get_body().position, drive.get_body().position, 0.001)


## Four rotors that lift `weights` times the drone's weight, on a body with Godot's own damping.
func _add_drone(mass, weights, properties = {}):
	_berths += 1
	properties.merge({auto_tilt = true, max_speed = SPEED})
	var drive = add_ship(ThrusterDrive, mass, properties, Vector3.RIGHT * 5.0 * (_berths % 20))
	drive.get_body().get_child(0).shape.size = Vector3(2, 0.6, 2.4)
	drive.set_meta("weights", weights)
	for x in [-1.0, 1.0]:
		for z in [-1.0, 1.0]:
			add_thruster(drive, Vector3.UP * weights * GRAVITY / 4.0, Vector3(x, 0, z))
	return drive


## Holds an input, and returns each drive's greatest tilt, speed, height error and speed astern.
func _fly(drives, input, duration):
	var peaks = {}
	for drive in drives:
		drive.linear_input = input
		peaks[drive] = {tilt = 0.0, speed = 0.0, height = 0.0, back = 0.0}
	for sample in roundi(duration * 30.0):
		await ticks(Engine.physics_ticks_per_second / 30)
		for drive in drives:
			var body = drive.get_body()
			var peak = peaks[drive]
			peak.tilt = maxf(peak.tilt, _tilt(body))
			peak.speed = maxf(peak.speed, body.linear_velocity.length())
			peak.height = maxf(peak.height, absf(body.position.y))
			peak.back = maxf(peak.back, body.linear_velocity.z)
	return peaks


func _tilt(body):
	return body.basis.y.angle_to(Vector3.UP)


func _name(drive):
	var build = "%.1f weights, gyros %d" % [drive.get_meta("weights"), drive.gyro_acceleration]
	return label(drive.get_body().mass, build)


func _clear():
	for child in get_children():
		child.free()
