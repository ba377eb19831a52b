extends "res://tests/support/thruster_suite.gd"
## Ships that hold station carry loose and jointed bodies, which they are not told of.

const MASS = 800.0

var _berths = 0


func test_cargo_aboard_is_carried_at_the_same_height():
	for rate in RATES:
		await set_tick_rate(rate)
		var ships = []
		for share in [0.02, 0.1, 0.6, 1.1]:
			for ship in _add_both():
				_add_crate(ship, share, Vector3(0, 0.8, 0))
				ships.append(ship)
		await seconds(6.0)
		# The engines part bodies that overlap by moving them, which no velocity tells of.
		await _check_steady(ships, 0.01)


func test_a_weightless_ship_carries_cargo_too_but_is_moved_by_a_bump():
	var laden = _add_both()
	var bumped = _add_both()
	for ship in laden + bumped:
		ship.gravity_scale = 0.0
	for ship in laden:
		_add_crate(ship, 0.1, Vector3(0, 0.75, 0))
	await seconds(1.0)
	for ship in bumped:
		ship.apply_central_impulse(Vector3.DOWN * MASS)
	await seconds(4.0)
	await _check_steady(laden, 0.02)
	await _check_steady(bumped, 0.02, [-0.5, -0.25])


func test_a_thruster_ship_that_tows_slung_cargo_keeps_its_height_and_ends_level():
	var ship = _add_both()[1]
	var drive = ship.get_node("Drive")
	for way in [Vector3.FORWARD, Vector3.BACK, Vector3.LEFT, Vector3.RIGHT]:
		add_thruster(drive, way * 10.0, Vector3.ZERO)
	_join(ship, _add_crate(ship, 0.3, Vector3(0, -4, 0)), PinJoint3D)
	await seconds(4.0)
	for turn in [0.0, 0.1]:
		drive.control(Vector3.FORWARD, Vector3.UP * turn)
		await seconds(30.0)
		check_above(ship.linear_velocity.length(), 0.9 * drive.max_speed)
		check_near(ship.position.y, 0.0, 1.0, "after 1.4 km")
		drive.control(Vector3.ZERO, Vector3.ZERO)
		await seconds(30.0)
		check_below(ship.basis.y.angle_to(Vector3.UP), deg_to_rad(0.1))


func test_slung_cargo_is_carried_and_the_ship_stays_when_it_is_cut_loose():
	var ships = _add_both() + _add_both()
	var joints = []
	for index in 4:
		var crate = _add_crate(ships[index], 0.3, Vector3(0, -3, 0))
		joints.append(_join(ships[index], crate, PinJoint3D if index < 2 else Generic6DOFJoint3D))
	await seconds(6.0)
	await _check_steady(ships, 0.01)
	for joint in joints:
		joint.free()
	await seconds(5.0)
	await _check_steady(ships, 0.01)
	check(ships[0].sleeping, "the empty hover ship sleeps again")


func test_a_crate_dropped_off_the_centre_of_a_parked_ship_stays_aboard():
	var ships = _add_both()
	await seconds(2.0)
	var crates = ships.map(func(ship): return _add_crate(ship, 0.2, Vector3(2, 2.5, 1)))
	await seconds(20.0)
	await _check_steady(ships, 0.02)
	for index in 2:
		check_below(ships[index].basis.y.angle_to(Vector3.UP), 0.05, "tilt")
		check_near(crates[index].position.y, 0.75, 0.15, "aboard")


func test_too_much_cargo_sinks_by_what_is_missing():
	var ships = _add_both()
	for ship in ships:
		_add_crate(ship, 3.0, Vector3(0, 0.75, 0)).linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		ship.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await seconds(2.0)
	var before = ships.map(func(ship): return ship.linear_velocity.y)
	await seconds(1.0)
	for index in 2:
		check_near(ships[index].linear_velocity.y - before[index], (9.8 + 12.0) / 4.0 - 9.8, 0.05)


func test_a_laden_ship_climbs_at_its_speed_and_holds_the_new_height():
	var ships = _add_both()
	for ship in ships:
		_add_crate(ship, 0.3, Vector3(0, 0.8, 0))
		_climb(ship, 2.0)
	await seconds(5.0)
	for ship in ships:
		check_near(ship.linear_velocity.y, 2.0, 0.02)
		_climb(ship, 0.0)
	await seconds(5.0)
	await _check_steady(ships, 0.005, ships.map(func(ship): return ship.position.y))


# Against 1 m/s², a gap that closes at 2 /s or 4 /s stays at 0.5 m/s or 0.25 m/s.
func test_a_force_node_still_moves_a_laden_ship():
	var ships = _add_both()
	for ship in ships:
		_add_crate(ship, 0.3, Vector3(0, 0.8, 0))
		add_to(ship, ForceNode, {force = Vector3.DOWN * MASS})
	await seconds(6.0)
	check_near(ships[0].linear_velocity.y, -0.5, 0.02)
	check_near(ships[1].linear_velocity.y, -0.25, 0.02)


func test_a_scripts_steady_lift_still_raises_it():
	var ships = _add_both()
	for ship in ships:
		ship.constant_force = Vector3.UP * MASS
	await seconds(6.0)
	check_near(ships[0].linear_velocity.y, 0.5, 0.02)
	check_near(ships[1].linear_velocity.y, 0.25, 0.02)


func test_the_height_is_regained_after_a_tick_of_other_gravity():
	var ships = _add_both()
	ships[0].get_node("Drive").forward_input = 0.2
	add_thruster(ships[1].get_node("Drive"), Vector3.DOWN * 5.0)
	for gravity in [18.0, 2.0, 9.8, 0.0]:
		await seconds(0.5)
		set_gravity(Vector3.DOWN * gravity)
		await seconds(4.0)
		await _check_steady(ships, 0.002)


func test_a_laden_ship_that_is_moved_stays_at_its_new_place():
	var ships = _add_both()
	var crates = ships.map(func(ship): return _add_crate(ship, 0.3, Vector3(0, 0.8, 0)))
	await seconds(5.0)
	for body in ships + crates:
		body.position.y += 1.5
	await seconds(4.0)
	await _check_steady(ships, 0.01, [1.5, 1.5])


func test_a_floor_or_a_ceiling_winds_nothing_up():
	for way in [-1.0, 1.0]:
		var wall = add_ground(Vector3(1000, 1, 1000), Transform3D(Basis(), Vector3.UP * 2.0 * way))
		var ships = _add_both()
		for ship in ships:
			_climb(ship, 2.0 * way)
		await seconds(4.0)
		for ship in ships:
			_climb(ship, 0.0)
		await seconds(2.0)
		check(ships[0].sleeping, "asleep against it")
		wall.free()
		for ship in ships:
			ship.sleeping = false
		await seconds(2.0)
		await _check_steady(ships, 0.04, [1.25 * way, 1.25 * way])


func test_a_restored_ship_does_not_dip_under_its_cargo():
	var ships = _add_both()
	for ship in ships:
		_add_crate(ship, 0.5, Vector3(0, 0.75, 0))
	await seconds(6.0)
	var copies = _add_both()
	for index in 2:
		var text = ShipState.capture(ships[index])
		ships[index].free()
		check_eq(ShipState.restore(copies[index], text), OK, ShipState.get_error_message())
	await _check_steady(copies, 0.02)


func test_a_save_of_an_empty_ship_takes_the_load_off():
	var ships = _add_both()
	await seconds(1.0)
	var texts = ships.map(ShipState.capture)
	var crates = ships.map(func(ship): return _add_crate(ship, 0.5, Vector3(0, 0.75, 0)))
	await seconds(3.0)
	for index in 2:
		crates[index].free()
		ShipState.restore(ships[index], texts[index])
	await _check_steady(ships, 0.001)


## A hover ship and a thruster ship, each with a deck of 6 × 8 m and 12 m/s² to spare.
func _add_both():
	var ships = [HoverDrive, ThrusterDrive].map(_add_barge)
	for x in [-2.5, 2.5]:
		for z in [-3.5, 3.5]:
			var jet = add_thruster(ships[1].get_node("Drive"), Vector3.UP * 5.45, Vector3(x, 0, z))
			jet.name = "Jet%d" % ships[1].get_child_count()
	return ships


func _add_barge(type):
	_berths += 1
	var ship = add_body(MASS, Vector3(-400 + 30 * _berths, 0, 0))
	ship.get_child(0).shape.size = Vector3(6, 0.5, 8)
	add_to(ship, type, {name = "Drive"})
	return ship


func _add_crate(ship, share, at):
	return add_body(MASS * share, ship.position + at)


func _join(ship, crate, type):
	var joint = add_to(self, type, {position = ship.position + Vector3.DOWN * 0.25})
	joint.node_a = ship.get_path()
	joint.node_b = crate.get_path()
	return joint


func _climb(ship, speed):
	var drive = ship.get_node("Drive")
	if drive is HoverDrive:
		drive.climb_input = speed / drive.climb_speed
	else:
		drive.linear_input = Vector3.UP * speed / drive.max_speed


## For two seconds, each ship keeps within `tolerance` of its height, which is 0 by default.
func _check_steady(ships, tolerance, heights = []):
	var worst = ships.map(func(_ship): return 0.0)
	for tick in 2 * Engine.physics_ticks_per_second:
		await ticks(1)
		for index in ships.size():
			var gap = ships[index].position.y - (heights[index] if heights else 0.0)
			worst[index] = maxf(worst[index], absf(gap))
	for index in ships.size():
		check_below(worst[index], tolerance, label(MASS, "ship %d" % index))
