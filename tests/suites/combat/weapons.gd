extends "res://tests/support/combat_suite.gd"


func test_fire_rate_holds_at_any_tick_rate_and_follows_power():
	for rate in RATES:
		await set_tick_rate(rate)
		var cases = [[7.0, 1.0, 14], [100.0, 1.0, 200], [7.0, 4.0, 28], [7.0, 0.0, 0]]
		for index in cases.size():
			var ship = add_hull(Vector3(10 * index, 0, 0), 0)
			ship.set_power(1.0, 1.0, cases[index][1])
			var gun = {fire_rate = cases[index][0], firing = true, max_range = 20.0}
			cases[index].append(tally(add_to(ship.get_body(), ShipWeapon, gun)))
		await seconds(2.0)
		for case in cases:
			check_eq(case[3].shots, case[2], "at %d Hz" % rate)
		clear()


func test_no_shot_passes_a_thin_part_even_one_that_closes_in():
	for rate in RATES:
		await set_tick_rate(rate)
		var cases = []
		for speeds in [[5000.0, 0.0], [0.0, 0.0], [200.0, 90.0]]:
			var at = Vector3(50 * cases.size(), 0, 0)
			var body = add_box(
				at + Vector3(0, 0, -150), Vector3(9, 9, 0.02), Vector3.BACK * speeds[1]
			)
			var plate = add_to(body, ShipPart, {max_health = 1000.0, damage_absorption = 1.0})
			body.get_child(0).reparent(plate)
			var gun = {projectile_speed = speeds[0], fire_rate = 47.0}
			cases.append([plate, add_to(add_box(at), ShipWeapon, gun)])
		# GodotPhysics3D shows a new shape to rays only after a step.
		await ticks(1)
		for case in cases:
			case[1].firing = true
		await seconds(0.5)
		for case in cases:
			case[1].firing = false
		await seconds(0.6)
		for case in cases:
			check_near(case[0].health, 1000.0 - 24 * 10.0, 0.01, "at %d Hz" % rate)
		clear()


func test_a_shot_outlives_its_ship_but_not_its_range():
	var near = add_hull(Vector3(0, 0, -90), 1)
	var far = add_hull(Vector3(20, 0, -110), 1)
	var guns = []
	for x in [0, 20]:
		guns.append(add_to(add_box(Vector3(x, 0, 0)), ShipWeapon, {max_range = 100.0}))
		guns[-1].fire()
	await ticks(6)
	check_near(guns[0].get_shots()[0], Vector3(0, 0, -30), 0.01)
	guns[0].get_body().free()
	await seconds(1.0)
	check_eq([near.health, far.health], [1e6 - 10, 1e6])


func test_the_seat_fires_and_a_handler_may_free_both_sides():
	var enemy = add_hull(Vector3(0, 0, -20), 1).get_body()
	var gun = add_to(add_box(Vector3.ZERO), ShipWeapon, {fire_rate = 500.0})
	add_to(gun.get_body(), PilotSeat)
	gun.hit.connect(func(collider, _point): collider.queue_free())
	gun.hit.connect(func(_collider, _point): gun.get_body().queue_free())
	press(KEY_F)
	await seconds(0.5)
	check(not is_instance_valid(enemy) and not is_instance_valid(gun))


func test_extreme_values_are_refused_or_harmless():
	for value in [0.0, -5.0, 1e-30, 1e30]:
		for property in ["damage", "fire_rate", "max_range", "projectile_speed", "shot_size"]:
			var body = add_box(Vector3(0, 0, -5 * get_child_count()))
			add_to(body, ShipWeapon, {property: value, "firing": true})
	var weapon = add_to(add_box(Vector3.UP * 9), ShipWeapon)
	expect_error("damage must be a finite number")
	weapon.damage = NAN
	await ticks(10)
	check_eq(weapon.damage, 10.0)


func test_a_pause_holds_shots_and_slow_motion_keeps_the_rate():
	await set_time_scale(0.25)
	var gun = add_to(add_box(Vector3.ZERO), ShipWeapon, {fire_rate = 7.0, firing = true})
	var count = tally(gun)
	await seconds(1.0)
	var shots = gun.get_shots()
	check_eq([count.shots, shots.size()], [7, 7])
	get_tree().paused = true
	await ticks(30)
	check_eq([count.shots, gun.get_shots()], [7, shots], "paused")


func test_the_mask_picks_what_is_hit_and_its_own_ship_never_is():
	var own = add_hull(Vector3.ZERO, 0, Vector3.ONE * 10)
	var masked = add_hull(Vector3(0, 0, -20), 1)
	masked.get_body().collision_layer = 2
	var struck = add_hull(Vector3(0, 0, -40), 1)
	var gun = add_to(own.get_body(), ShipWeapon, {collision_mask = 1})
	var seen = []
	struck.damaged.connect(func(amount, source): seen.append_array([amount, source]))
	gun.hit.connect(func(collider, point): seen.append_array([collider, point.round()]))
	gun.fire()
	await seconds(0.5)
	check_eq(seen, [10.0, own.get_body(), struck.get_body(), Vector3(0, 0, -38)])
	check_eq([own.health, masked.health], [1e6, 1e6])


func test_another_peers_shots_are_only_for_show():
	var enemy = add_hull(Vector3(0, 0, -20), 1)
	var gun = add_to(add_box(Vector3.ZERO), ShipWeapon, {firing = true})
	gun.get_body().set_multiplayer_authority(2)
	var count = tally(gun)
	await seconds(1.0)
	check_eq([count.shots, count.hits, enemy.health], [5, 0, 1e6])
