extends "res://tests/support/combat_suite.gd"
## Ammunition, heat, bursts and spread.


func test_ammunition_and_heat_are_exact_at_any_rate():
	for rate in RATES:
		await set_tick_rate(rate)
		# Each has its settings, and then its shots, ammunition and heat after 1 s.
		var cases = [
			[{fire_rate = 1000.0, max_ammo = 7}, 7, 0, 0.0],
			[{fire_rate = 7.0, max_ammo = 9, shots_per_fire = 4}, 7, 2, 0.0],
			# Volleys of 5 start every 0.04 + 0.285 s, so the fourth has 3 out.
			[{fire_rate = 100.0, max_ammo = 5, reload_time = 0.285}, 18, 2, 0.0],
			# Eight fit, and the gun is cold again at 0.96 / 0.5 s.
			[{fire_rate = 1000.0, heat_per_shot = 0.12, cooling_rate = 0.5}, 8, 0, 0.46],
			[{fire_rate = 5.0, heat_per_shot = 0.1}, 5, 0, 0.25],
		]
		for case in cases:
			var gun = add_gun(Vector3.RIGHT * 9 * get_child_count(), case[0])
			gun.firing = true
			case.append_array([gun, tally(gun)])
		await seconds(1.0)
		for case in cases:
			var what = "%s at %d Hz" % [case[0], rate]
			check_eq([case[5].shots, case[4].ammo], [case[1], case[2]], what)
			check_near(case[4].heat, case[3], 1e-5, what)
		check_eq(cases.map(func(it): return it[4].is_overheated()).count(true), 1)
		clear()


func test_a_reload_on_demand_blocks_fire_and_runs_on_while_the_gun_is_off():
	var gun = add_gun(Vector3.ZERO, {ammo = 3, max_ammo = 10, reload_time = 0.5})
	var count = tally(gun)
	var done = []
	gun.reloaded.connect(func(): done.append(gun.ammo))
	gun.reload()
	await seconds(0.25)
	gun.fire()
	await ticks(3)
	check(gun.is_reloading() and not gun.can_fire())
	check_near(gun.get_reload_progress(), 0.6, 1e-4)
	gun.enabled = false
	await seconds(0.25)
	gun.enabled = true
	check_eq([count.shots, done, gun.can_fire()], [0, [10], true])


func test_calls_in_one_frame_are_a_burst_and_one_in_each_is_not():
	for rate in RATES:
		await set_tick_rate(rate)
		var guns = [add_gun(Vector3.ZERO, {fire_rate = 20.0}), add_gun(Vector3.UP * 9)]
		var counts = guns.map(tally)
		for call in 8:
			guns[0].fire()
		for tick in rate / 2:
			guns[1].fire()
			await ticks(1)
		await seconds(0.3)
		check_eq([counts[0].shots, counts[1].shots], [8, 3], "at %d Hz" % rate)
		clear()


func test_the_seat_leaves_alone_a_weapon_that_is_not_selected():
	var guns = [add_gun(Vector3.ZERO)]
	guns.append(add_to(guns[0].get_body(), ShipWeapon, {seat_fires = false}))
	add_to(guns[0].get_body(), PilotSeat)
	var counts = guns.map(tally)
	press(KEY_F)
	await seconds(0.5)
	guns[0].seat_fires = false
	guns[1].seat_fires = true
	await seconds(0.3)
	check_eq([counts[0].shots, counts[1].shots], [3, 2])


func test_spread_is_even_and_repeats_from_its_seed_at_any_rate():
	var patterns = []
	for rate in RATES:
		await set_tick_rate(rate)
		add_ground(Vector3(99, 99, 2), Transform3D(Basis.IDENTITY, Vector3(0, 0, -21)))
		var settings = {spread = 0.2, shots_per_fire = 50, max_ammo = 8, fire_rate = 100.0}
		var gun = add_gun(Vector3.ZERO, settings.merged({random_seed = 5, projectile_speed = 0.0}))
		var hits = strikes(gun)
		await ticks(1)
		gun.firing = true
		await seconds(0.2)
		patterns.append(hits.map(func(it): return it.point))
		clear()
	var angles = patterns[0].map(func(it): return it.angle_to(Vector3.FORWARD))
	check_eq(angles.size(), 400)
	check_near(angles.max(), 0.195, 0.0051)
	# Half of a narrow cone lies within 1/√2 of its angle. One deviation is 10 shots.
	check_near(angles.filter(func(it): return it < 0.2 / sqrt(2.0)).size(), 200, 30)
	check_near(patterns[0].filter(func(it): return it.x > 0.0).size(), 200, 30)
	check(patterns[0] == patterns[1] and patterns[0] == patterns[2], "the same at each rate")


func test_spread_does_not_disturb_a_turret():
	for rate in RATES:
		await set_tick_rate(rate)
		var target = add_hull(Vector3(-10, 5, -80), 1, Vector3.ONE * 4, Vector3.RIGHT * 20)
		var turrets = []
		var counts = []
		for spread in [0.0, 0.1]:
			var base = add_box(Vector3.ZERO)
			base.collision_layer = 0
			base.collision_mask = 0
			turrets.append(add_to(base, ShipTurret, {target = target.get_body()}))
			counts.append(tally(add_to(turrets[-1], ShipWeapon, {spread = spread})))
		await seconds(1.0)
		check_eq([turrets[1].yaw, turrets[1].pitch], [turrets[0].yaw, turrets[0].pitch])
		check(counts[0].shots > 3 and counts[1].shots == counts[0].shots, "at %d Hz" % rate)
		clear()


func test_a_turret_whose_slow_gun_is_empty_aims_for_the_other():
	var target = add_hull(Vector3(-30, 0, -100), 1, Vector3.ONE * 2, Vector3.RIGHT * 30)
	var turret = add_to(add_box(Vector3.ZERO), ShipTurret, {target = target.get_body()})
	var empty = add_to(turret, ShipWeapon, {projectile_speed = 80.0, max_ammo = 1, ammo = 0})
	var counts = [tally(empty), tally(add_to(turret, ShipWeapon))]
	await seconds(2.0)
	check_eq(counts[0].shots, 0)
	check_above(counts[1].hits, 6)


func test_a_save_holds_ammunition_heat_and_the_place_in_the_pattern():
	add_ground(Vector3(99, 99, 2), Transform3D(Basis.IDENTITY, Vector3(0, 0, -21)))
	var settings = {spread = 0.2, max_ammo = 4, reload_time = 0.3, heat_per_shot = 0.15}
	var gun = add_gun(Vector3.ZERO, settings.merged({fire_rate = 20.0, projectile_speed = 0.0}))
	gun.name = "Gun"
	var unused = ShipState.capture(gun.get_body())
	check(not "rounds" in unused and not "heat" in unused, "as a save from before ammunition")
	gun.firing = true
	await seconds(0.3)
	var save = ShipState.capture(gun.get_body())
	var runs = []
	var hits = strikes(gun)
	for run in 2:
		await seconds(0.6)
		runs.append([hits.map(func(it): return it.point), gun.ammo, gun.heat, gun.is_overheated()])
		hits.clear()
		check_eq(ShipState.restore(gun.get_body(), save), OK)
		check(gun.is_reloading())
	check_eq(runs[0][0].size(), 3, "the third leaves 0.9125 of heat")
	check_eq(runs[1], runs[0])
	ShipState.restore(gun.get_body(), unused)
	check_eq([gun.ammo, gun.heat, gun.is_reloading()], [4, 0.0, false])
