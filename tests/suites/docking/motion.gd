extends "res://tests/support/docking_suite.gd"
## How docked ships move.


func _check_kept(now, before, what):
	for kind in before:
		var error = now[kind].distance_to(before[kind]) / before[kind].length()
		figure(error, 0.001, "%s: %s momentum" % [what, kind])


func test_capture_and_release_keep_momentum():
	await at_each_rate(_catch_and_let_go)


func _catch_and_let_go(mass):
	var pair = [add_crate(4.0 * mass, Vector3(0, log(mass) * 9, 0))]
	pair.append(add_crate(mass, pair[0].position + Vector3(3.6, 1.1, 0.3)))
	var port = add_port(pair[0], Vector3(2.5, 1, 0), Vector3.RIGHT)
	add_port(pair[1], Vector3.LEFT * 0.5, Vector3.LEFT)
	pair[0].linear_velocity = Vector3(10, -20, 20)
	pair[0].angular_velocity = Vector3(0.1, 0.05, 0.02)
	pair[1].linear_velocity = Vector3(9.3, -20, 19.7)
	pair[1].angular_velocity = Vector3(1, 0, 0.1)
	var before = momenta(pair)
	check_below(await time_until(port.get_partner, 1.0), 1.0, label(mass, "caught"))
	await seconds(2.0)
	check_below(play_of(port), 0.001, label(mass, "drawn in"))
	_check_kept(momenta(pair), before, label(mass, "docked"))
	var way = -port.global_basis.z
	var closing = func(): return (pair[1].linear_velocity - pair[0].linear_velocity).dot(way)
	var swing = closing.call()
	port.release(3.0)
	await ticks(1)
	_check_kept(momenta(pair), before, label(mass, "released"))
	# The push passes 1 m from the heavier one's centre, so a sixth of it goes into turning that.
	check_near(closing.call() - swing, 3.0 * 5.0 / 6.0, 0.02, label(mass, "push"))


func test_they_hold_under_full_thrust_and_turn():
	await fly([0.02, 1.0].map(func(share): return _strain.bind(share)))


func _strain(mass, share):
	var drive = add_full_ship(mass)
	var port = add_cargo(drive.get_body(), mass * share, 5.0)
	var worst = 0.0
	for input in [Vector3(0, 0, -1), Vector3(1, 1, 0), Vector3(0, -1, 1)]:
		drive.control(input, Vector3(input.y, input.z, input.x))
		worst = maxf(worst, await worst_play(port, 1.5))
	figure(worst, 0.01, label(mass, "play with %s of the mass" % share))


func test_they_hold_under_a_scripts_own_force():
	await at_each_rate(_shove)


func _shove(mass):
	var body = add_crate(mass)
	var port = add_cargo(body, mass / 4.0)
	body.constant_force = Vector3.RIGHT * mass * 20.0
	figure(await worst_play(port, 1.0), 0.01, label(mass, "play under a force"))
	check_near(guest_of(port).linear_velocity, Vector3(16, 0, 0), 0.05, label(mass))


func test_a_thruster_drive_allows_for_the_load():
	await at_each_rate(_haul)


func _haul(mass):
	var drive = add_full_ship(mass)
	var body = drive.get_body()
	add_cargo(body, mass / 4.0)
	drive.linear_input = Vector3.RIGHT
	await seconds(1.0)
	check_near(body.linear_velocity, Vector3(16.0 / 1.25, 0, 0), 0.05, label(mass))
	check_near(drive.get_max_acceleration(Vector3.RIGHT), 16.0 / 1.25, 0.01, label(mass))
	drive.linear_input = Vector3.FORWARD
	await seconds(8.0)
	check_straight(body, label(mass))
	figure(rad_to_deg(body.basis.z.angle_to(Vector3.BACK)), 1.0, label(mass, "heading"))
	check_near(body.linear_velocity.length(), 50.0, 0.1, label(mass))


func test_under_gravity_each_drive_holds_a_load_on_one_side_level():
	var drives = [add_full_ship(100.0, {}, 1.0), add_ship(HoverDrive, 100.0)]
	for drive in drives:
		var crate = guest_of(add_cargo(drive.get_body(), 10.0))
		crate.gravity_scale = 1.0
		crate.linear_damp = 2.0
	await seconds(5.0)
	for drive in drives:
		check_near(drive.get_body().position, Vector3.ZERO, 0.01, drive.get_class())
		check_near(drive.get_body().basis.y, Vector3.UP, 0.005, drive.get_class())
	drives[1].forward_input = 1.0
	await seconds(5.0)
	check_near(drives[1].get_body().linear_velocity, Vector3(0, 0, -25), 0.05)


func test_the_heaviest_ship_with_a_working_drive_flies():
	var tug = add_full_ship(10.0, {flight_assist = false, linear_input = Vector3.RIGHT})
	var barge = guest_of(add_cargo(tug.get_body(), 30.0))
	await seconds(1.0)
	check_near(barge.linear_velocity, Vector3(4, 0, 0), 0.01, "the tug pushes")
	var drive = add_to(barge, ThrusterDrive, {flight_assist = false})
	add_to(barge, ForceNode, {allocated = true, force = Vector3.UP, specific_impulse = 300.0})
	var tank = add_to(barge, PropellantTank, {initial_amount = 0.0})
	await seconds(1.0)
	check_near(barge.linear_velocity, Vector3(8, 0, 0), 0.01, "the barge is dry")
	tank.amount = 0.001
	await seconds(1.0)
	check_near(barge.linear_velocity, Vector3(8, 0, 0), 0.1, "the tug stands by")
	check_eq(burn(tug), 0.0)
	drive.enabled = false
	await seconds(1.0)
	check_near(barge.linear_velocity, Vector3(12, 0, 0), 0.1, "the tug takes over")


func test_a_chain_moves_as_one_and_follows_a_teleport():
	var drive = add_full_ship(100.0)
	var first = add_cargo(drive.get_body(), 10.0)
	var second = add_cargo(guest_of(first), 10.0)
	drive.control(Vector3.FORWARD, Vector3.UP * 0.5)
	check_below(await worst_play(second, 2.0), 0.01)
	drive.get_body().position += Vector3(500, 0, 0)
	check_below(await worst_play(first, 0.5), 0.01)
	check_above(guest_of(second).position.x, 400.0)


func test_a_port_that_forces_cannot_move_holds_its_partner():
	for type in [StaticBody3D, AnimatableBody3D]:
		var station = add_to(self, type)
		var drive = add_full_ship(100.0, {linear_input = Vector3.UP}, 1.0)
		var port = add_port(station, Vector3.RIGHT * 9.0, Vector3.RIGHT)
		check_eq(port.dock(add_port(drive.get_body(), Vector3.ZERO, Vector3.FORWARD)), OK)
		check_below(await worst_play(port, 1.0), 0.01, station.get_class())
		if station is AnimatableBody3D:
			var tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			tween.tween_property(station, "position:z", 20.0, 2.0)
			check_below(await worst_play(port, 1.0), 0.01, "moving")
			check_near(drive.get_body().linear_velocity, Vector3(0, 0, 10), 0.05)
		station.free()


func test_a_ship_stands_on_what_is_docked_beneath_it():
	add_ground()
	# GodotPhysics3D's solver leaves the pair rocking if the upper one is ten times the heavier.
	var load_mass = 100.0 if is_jolt() else 20.0
	var pair = [add_body(load_mass, Vector3(0, 2.5, 0)), add_body(10.0, Vector3(0, 1.5, 0))]
	var port = add_port(pair[0], Vector3.DOWN * 0.5, Vector3.DOWN)
	add_port(pair[1], Vector3.UP * 0.5, Vector3.UP)
	await seconds(3.0)
	check_near(pair[0].position.y, 1.5, 0.04)
	figure(await worst_play(port, 1.0), 0.01, "play on the ground")


func test_a_pair_at_rest_sleeps():
	var port = add_cargo(add_crate(10.0), 5.0)
	await seconds(2.0)
	check(port.get_body().sleeping and guest_of(port).sleeping)
	guest_of(port).apply_central_impulse(Vector3.RIGHT * 15.0)
	await seconds(0.2)
	check_near(port.get_body().linear_velocity, Vector3.RIGHT, 0.001)


func test_hulls_that_overlap_are_not_shoved_and_are_solid_once_apart():
	var port = add_cargo(add_crate(10.0), 10.0, 0.5)
	var pair = [port.get_body(), guest_of(port)]
	for body in pair:
		body.collision_layer = 1
		body.collision_mask = 1
	await seconds(0.2)
	port.release(1.0)
	await seconds(0.25)
	check_near(pair[1].position, Vector3(0.625, 0, 0), 0.001)
	await seconds(0.5)
	check_eq(pair[0].get_collision_exceptions() + pair[1].get_collision_exceptions(), [])
