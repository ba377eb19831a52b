extends "res://tests/support/combat_suite.gd"


func _add_turret(parent, properties = {}):
	var turret = add_to(parent, ShipTurret, properties.merged({position = Vector3(0, 3, 0)}))
	add_to(turret, ShipWeapon, {position = Vector3(0, 0, -1.5), fire_rate = 10.0})
	return turret


func test_it_hits_a_crossing_target_from_a_tower_and_from_a_moving_ship():
	for rate in RATES:
		await set_tick_rate(rate)
		var cases = []
		for velocity in [Vector3.ZERO, Vector3(-25, 0, -10), Vector3(40, 5, 0)]:
			var at = Vector3(0, 2000 * cases.size(), 0)
			var body = add_ground(Vector3.ONE, Transform3D(Basis(), at)) if not velocity else null
			if velocity:
				body = add_box(at, Vector3.ONE, velocity)
				body.angular_velocity = Vector3(0, 0.4, 0)
			add_hull(at + Vector3(-45, 0, -100), 1, Vector3.ONE * 4, Vector3(30, 0, 0))
			var turret = _add_turret(body)
			cases.append([turret, tally(turret.get_child(0))])
		await seconds(3.0)
		for case in cases:
			case[0].enabled = false
		await seconds(1.0)
		for case in cases:
			check_above(case[1].shots, 24, "shots at %d Hz" % rate)
			check_above(case[1].hits, 0.8 * case[1].shots, "hits at %d Hz" % rate)
		clear()


func test_it_takes_apart_a_ship_that_has_nothing_at_its_origin():
	var count = tally(_add_turret(add_hull(Vector3.ZERO, 0).get_body()).get_child(0))
	var body = add_hull(Vector3(0, 3, -50), 1, Vector3.ONE * 2).get_body()
	body.get_child(0).position.y = 20.0
	var floats = []
	for x in [-6.0, 9.0]:
		var properties = {shape = BoxShape3D.new(), position = Vector3(x, 0, 0), max_health = 5.0}
		floats.append(add_to(body, ShipPart, properties))
	var lost = []
	for part in floats:
		part.destroyed.connect(func(_source): lost.append(part))
	await seconds(4.0)
	check_eq(lost, floats, "from the inside out")
	count.hits = 0
	await seconds(1.0)
	check_above(count.hits, 8, "hits on the hull, at ten shots a second")


func test_it_keeps_to_its_limits():
	var limits = {max_yaw = 0.5, max_pitch = 0.2, turn_rate = 0.5}
	var turret = _add_turret(add_box(Vector3.ZERO), limits)
	turret.target = add_box(Vector3(-50, 50, -10))
	var count = tally(turret.get_child(0))
	await seconds(0.5)
	check_near(turret.rotation.y, 0.25, 0.01)
	await seconds(1.5)
	check_near(turret.rotation, Vector3(0.2, 0.5, 0), 1e-4)
	check_eq(count.shots, 0)
	var copy = turret.duplicate()
	copy.target = null
	add_box(Vector3(99, 0, 0)).add_child(copy)
	await ticks(2)
	check_near(copy.rotation, Vector3.ZERO, 1e-4, "a copy is at rest")


func test_it_spares_its_team_and_survives_its_target_being_freed():
	var turret = _add_turret(add_hull(Vector3.ZERO, 3).get_body())
	var friend = add_hull(Vector3(0, 3, -20), 3)
	var hidden = add_hull(Vector3(0, 3, -40), 1)
	var near = add_hull(Vector3(60, 3, 0), 1)
	var far = add_box(Vector3(-80, 3, 0))
	far.add_to_group("prey")
	turret.target_group = "prey"
	await seconds(1.5)
	check_eq(turret.get_current_target(), near.get_body())
	check_below(near.health, 1e6)
	turret.target = near.get_body()
	near.get_body().free()
	await seconds(1.5)
	check_eq([turret.target, turret.get_current_target()], [null, far])
	turret.target = hidden.get_body()
	await seconds(1.5)
	check_eq([friend.health, hidden.health], [1e6, 1e6])


func test_it_never_shoots_through_its_ship_and_stops_with_its_part():
	var body = add_hull(Vector3.ZERO, 0).get_body()
	var part = add_to(body, ShipPart)
	var turret = _add_turret(part, {target = add_box(Vector3(0, -50, -5))})
	var count = tally(turret.get_child(0))
	await seconds(1.5)
	check_eq(count.shots, 0, "the hull is in the way")
	turret.target = add_box(Vector3(0, 20, -50))
	await seconds(1.5)
	check_above(count.hits, 4)
	part.destroy()
	count.shots = 0
	await seconds(0.5)
	check_eq(count.shots, 0)
	part.repair(100.0)
	await seconds(0.5)
	check_above(count.shots, 2)


func test_it_leads_a_target_that_a_script_moves():
	var turret = _add_turret(add_box(Vector3.ZERO))
	var target = add_to(self, CharacterBody3D, {position = Vector3(-45, 0, -100)})
	add_to(target, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 2.0
	turret.target = target
	var count = tally(turret.get_child(0))
	for step in 210:
		turret.enabled = step < 180
		target.position.x += 30.0 * step_length()
		await ticks(1)
	check_above(count.shots, 24, "shots")
	check_above(count.hits, 0.8 * count.shots, "hits")


func test_its_fire_rate_holds_at_any_tick_rate_and_follows_power():
	for rate in RATES:
		await set_tick_rate(rate)
		var ship = add_hull(Vector3.ZERO, 0)
		ship.set_power(1.0, 1.0, 4.0)
		add_hull(Vector3(0, 3, -50), 1)
		var gun = _add_turret(ship.get_body()).get_child(0)
		await seconds(0.52)
		var count = tally(gun)
		await seconds(2.0)
		check_eq(count.shots, 2 * 2 * 10, "at %d Hz" % rate)
		clear()


func test_a_teammate_that_flies_into_its_shots_is_unharmed():
	var gun = _add_turret(add_hull(Vector3.ZERO, 3).get_body()).get_child(0)
	gun.projectile_speed = 20.0
	var enemy = add_hull(Vector3(0, 3, -60), 1)
	await seconds(1.0)
	var friend = add_hull(Vector3(0, 3, -40), 3)
	check_above(gun.get_shots().size(), 5, "shots on their way")
	await seconds(3.0)
	check_eq([gun.get_shots().size(), friend.health, enemy.health], [0, 1e6, 1e6])


func test_it_moves_on_when_its_own_hit_frees_the_target():
	var turret = _add_turret(add_hull(Vector3.ZERO, 0).get_body())
	var chosen = []
	turret.target_changed.connect(
		func(target): chosen.append(target.position.x if target else null)
	)
	turret.get_child(0).hit.connect(func(collider, _point): collider.queue_free())
	for x in [60.0, -20.0, 40.0]:
		add_hull(Vector3(x, 10, x), 1)
	await seconds(5.0)
	check_eq(chosen, [-20.0, 40.0, 60.0, null], "nearest first")
	check_near(turret.rotation, Vector3.ZERO, 1e-4, "back at rest")


func test_on_a_tumbling_cruiser_no_shot_crosses_the_ship_or_a_limit():
	set_gravity(Vector3.ZERO)
	var cruiser = load("res://demo/cruiser/heavy_cruiser.tscn").instantiate()
	cruiser.get_node("ThrusterDrive").angular_input = Vector3(0.1, 1.0, 0.25)
	add_child(cruiser)
	var enemy = add_hull(Vector3(0, -8, 70), 1).get_body()
	var turret = cruiser.get_node("midship/bow/turretTop/Turret")
	var gun = turret.get_node("Gun")
	turret.target = enemy
	turret.min_pitch = -0.6
	gun.fire_rate = 60.0
	var count = tally(gun)
	var seen = {blocked = 0, crossed = 0, lowest = 0.0}
	for step in 30 * 60:
		var before = count.shots
		var ray = PhysicsRayQueryParameters3D.create(
			gun.global_position, gun.to_global(Vector3.FORWARD * 40.0)
		)
		var is_blocked = get_world_3d().direct_space_state.intersect_ray(ray).has("collider")
		await ticks(1)
		seen.blocked += int(is_blocked)
		seen.crossed += int(is_blocked and count.shots > before)
		seen.lowest = minf(seen.lowest, turret.rotation.x)
	check_above(seen.blocked, 100, "steps with the ship in the way")
	check_above(count.hits, 300, "hits in between")
	check_eq(seen.crossed, 0, "shots through the ship")
	check_above(seen.lowest, -0.6001, "pitch")


func test_it_hits_a_walker_whose_origin_is_at_its_feet():
	add_ground()
	var turret = _add_turret(add_to(self, StaticBody3D), {target_group = "prey"})
	var walker = add_to(self, CharacterBody3D, {position = Vector3(-6, -0.01, -30)})
	add_to(walker, CollisionShape3D, {shape = SphereShape3D.new(), disabled = true})
	add_to(walker, CollisionShape3D, {shape = CapsuleShape3D.new(), position = Vector3.UP})
	walker.add_to_group("prey")
	var struck = []
	turret.get_child(0).hit.connect(func(collider, _point): struck.append(collider))
	for step in 180:
		walker.position.x += 4.0 * step_length()
		await ticks(1)
	check_above(struck.size(), 24, "hits")
	check_eq(struck.count(walker), struck.size(), "none on the ground")


func test_it_ignores_an_enemy_that_waits_in_a_pool():
	var turret = _add_turret(add_hull(Vector3.ZERO, 0).get_body())
	var pooled = add_hull(Vector3(0, 3, -20), 1).get_body()
	var far = add_hull(Vector3(60, 3, 0), 1).get_body()
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]:
		pooled.process_mode = mode
		await seconds(0.5)
		check_eq(turret.get_current_target(), far if mode == PROCESS_MODE_DISABLED else pooled)
