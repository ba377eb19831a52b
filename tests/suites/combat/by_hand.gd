extends "res://tests/support/combat_suite.gd"
## A turret that a player aims and fires.


func _add_turret(body, properties = {}):
	var turret = add_to(body, ShipTurret, properties.merged({position = Vector3(0, 3, 0)}))
	add_to(turret, ShipWeapon, {position = Vector3(0.4, 0.2, -1.5), fire_rate = 10.0})
	return turret


func test_it_turns_at_its_rate_and_fires_on_the_seats_key_alone():
	for rate in RATES:
		await set_tick_rate(rate)
		var tank = add_hull(Vector3.ZERO, 0).get_body()
		add_to(tank, PilotSeat)
		var turret = _add_turret(tank, {auto_fire = false, turn_rate = 1.0})
		var count = tally(turret.get_child(0))
		var decoy = add_hull(Vector3(0, 3, -30), 1)
		var mark = add_hull(Vector3(-80, 20, 0), 1, Vector3.ONE * 0.2)
		await ticks(2)
		turret.aim_at(mark.get_body().position)
		var start = turret.yaw
		await seconds(1.0)
		check_near(turret.yaw - start, 1.0, 1e-3, "a second's turn at %d Hz" % rate)
		check_eq(turret.get_current_target(), null, "the point comes before an enemy")
		await seconds(1.0)
		check_eq(count.shots, 0, "it waits for the key")
		press(KEY_F)
		await seconds(1.0)
		release(KEY_F)
		await seconds(0.5)
		check_near(count.shots, 10, 1, "shots at %d Hz" % rate)
		check_eq(1e6 - mark.health, 10.0 * count.shots, "all on a mark of 20 cm")
		turret.aiming = false
		await seconds(2.0)
		check_eq(turret.get_current_target(), decoy.get_body(), "it tracks again")
		check_eq(decoy.health, 1e6, "and still holds fire")
		clear()


func test_from_a_moving_and_turning_ship_its_shots_land_on_the_point():
	for rate in RATES:
		await set_tick_rate(rate)
		var tank = add_box(Vector3.ZERO, Vector3.ONE, Vector3(25, 0, -10))
		tank.angular_velocity = Vector3(0, 0.5, 0)
		var turret = _add_turret(tank)
		add_ground(Vector3(400, 1, 400), Transform3D(Basis(), Vector3(0, -40, 0)))
		var point = Vector3(-20, -39.5, -90)
		var misses = []
		turret.get_child(0).hit.connect(func(_it, at): misses.append(at.distance_to(point)))
		turret.aim_at(point)
		await seconds(2.0)
		check_above(misses.size(), 12, "auto_fire shoots at a point of the ground")
		check_below(misses.max(), 0.5, "the worst miss at %d Hz" % rate)
		clear()


func test_auto_fire_holds_for_a_point_that_it_cannot_hit():
	var cases = {
		"beyond a limit": [{max_yaw = 0.5}, Vector3(-50, 3, -50)],
		"out of range": [{}, Vector3(0, 3, -500)],
		"behind its own ship": [{}, Vector3(0, -50, -20)],
	}
	for what in cases:
		var turret = _add_turret(add_box(Vector3.ZERO, Vector3(30, 1, 30)), cases[what][0])
		var count = tally(turret.get_child(0))
		turret.aim_at(cases[what][1])
		await seconds(1.0)
		check_eq(count.shots, 0, what)
		turret.aim_at(Vector3(0, 3, -50))
		await seconds(1.0)
		check_above(count.shots, 4, "after one " + what)
		clear()


func test_the_trigger_changes_hands_with_auto_fire():
	var turret = _add_turret(add_hull(Vector3.ZERO, 0).get_body())
	var gun = turret.get_child(0)
	var count = tally(gun)
	add_hull(Vector3(0, 3, -30), 1)
	await seconds(0.5)
	check(gun.firing, "by itself")
	turret.auto_fire = false
	count.shots = 0
	await seconds(0.5)
	check_eq(count.shots, 0, "it lets go")
	gun.firing = true
	turret.enabled = false
	await seconds(0.5)
	check_near(count.shots, 5, 1, "a script holds the trigger, even of a turret that is off")
	turret.auto_fire = true
	check(not gun.firing, "and loses it")


func test_a_save_holds_the_aim_and_who_fires():
	var turrets = [0, 1].map(func(_it): return _add_turret(add_hull(Vector3.ZERO, 0).get_body()))
	for turret in turrets:
		turret.name = "Turret"
		turret.get_child(0).name = "Gun"
		turret.get_body().get_child(1).name = "Hull"
		turret.get_body().collision_mask = 0
	await ticks(2)
	turrets[0].auto_fire = false
	turrets[0].aim_at(Vector3(-50, 3, 40))
	turrets[0].get_child(0).firing = true
	await seconds(0.3)
	check_eq(ShipState.restore(turrets[1].get_body(), ShipState.capture(turrets[0].get_body())), OK)
	var counts = turrets.map(func(it): return tally(it.get_child(0)))
	await seconds(1.0)
	check_near(turrets[1].yaw, PI - atan(50.0 / 40.0), 0.01, "it turns on to the point")
	check_eq(counts[1].shots, counts[0].shots, "and fires on")
	check_above(counts[1].shots, 8)


func test_a_template_carries_a_players_turret():
	var body = add_hull(Vector3.ZERO, 0).get_body()
	_add_turret(body, {name = "Turret", auto_fire = false, auto_target = false})
	var template = ShipTemplate.new()
	check_eq(template.parse(ShipTemplate.write(body)), OK)
	var copy = template.instantiate()
	add_child(copy)
	add_to(copy, PilotSeat)
	var turret = copy.find_child("Turret", true, false)
	var count = tally(turret.find_children("*", "ShipWeapon", true, false)[0])
	check_eq([turret.auto_fire, turret.auto_target], [false, false])
	press(KEY_F)
	await seconds(0.5)
	check_near(count.shots, 5, 1, "it fires on the key")


func test_a_bad_point_changes_nothing_and_any_other_is_safe():
	var turret = _add_turret(add_box(Vector3.ZERO))
	expect_error("aim_point must be a finite vector")
	turret.aim_at(Vector3(NAN, 0, 0))
	check(not turret.aiming, "refused whole")
	for point in [turret.global_position, turret.get_child(0).global_position, Vector3.ONE * 3e38]:
		turret.aim_at(point)
		await seconds(0.3)
		check(turret.transform.is_finite(), str(point))
