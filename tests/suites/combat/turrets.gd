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
