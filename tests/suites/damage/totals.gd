extends "res://tests/support/modular_suite.gd"
## An effect on a running total acts once, however the total has run since.


func test_each_lost_tank_spills_only_its_own_fuel():
	var hull = add_hull()
	var engine = add_to(hull.get_body(), RocketEngine, {name = "Motor", burn_time = 100.0})
	engine.throttle = 1.0
	var leak = effect("../Motor", "fuel", PartEffect.OPERATION_SUBTRACT, 0.2)
	var tanks = range(3).map(func(_index): return add_part(hull, {effects = effects([leak])}))
	for tank in tanks:
		await seconds(1.0)
		tank.destroy()
	check_near(engine.fuel, 1.0 - 0.6 - 0.03, 0.001, "three leaks and three seconds")
	await seconds(1.0)
	tanks[1].repair(100.0)
	check_near(engine.fuel, 1.0 - 0.4 - 0.04, 0.001, "after mending one")


func test_a_gradual_effect_takes_its_share_as_the_part_fails():
	var hull = add_hull({max_shield = 100.0, shield_absorption = 0.0, shield_recharge_rate = 0.0})
	var drain = effect("", "shield", PartEffect.OPERATION_SUBTRACT, 40.0, {gradual = true})
	var emitter = add_part(hull, {effects = effects([drain])})
	for quarter in 4:
		emitter.health -= 25.0
		await ticks(2)
		hull.shield -= 5.0
		await ticks(2)
	check_near(hull.shield, 100.0 - 40.0 - 20.0, 1e-9)


func test_factors_on_the_hulls_health_act_once_each_between_hits():
	var hull = add_hull()
	var shock = effect("", "health", PartEffect.OPERATION_MULTIPLY, 0.5)
	var cores = range(2).map(func(_index): return add_part(hull, {effects = effects([shock])}))
	cores[0].destroy()
	hull.apply_damage(10.0)
	await ticks(2)
	cores[1].destroy()
	await ticks(2)
	check_near(hull.health, (50.0 - 10.0) * 0.5, 1e-9)


func test_a_lost_magazine_costs_its_rounds_once():
	var hull = add_hull()
	var gun = add_to(hull.get_body(), ShipWeapon, {name = "Gun", max_ammo = 100})
	var loss = effect("../Gun", "ammo", PartEffect.OPERATION_SUBTRACT, 30.0)
	var magazine = add_part(hull, {effects = effects([loss])})
	magazine.destroy()
	for shot in 3:
		gun.fire()
		await seconds(0.3)
	check_eq(gun.ammo, 67, "after three shots")
	magazine.repair(100.0)
	await ticks(2)
	check_eq(gun.ammo, 97, "repaired")


func test_a_restored_ship_does_not_spill_again():
	var ships = range(2).map(func(index): return add_hull({}, Vector3.RIGHT * 9 * index))
	var leak = effect("", "boost", PartEffect.OPERATION_SUBTRACT, 30.0)
	for hull in ships:
		hull.boost_recharge_rate = 0.0
		for title in ["A", "B"]:
			add_part(hull, {name = title, effects = effects([leak])})
	ships[0].get_parts()[0].destroy()
	ships[0].boost -= 5.0
	ShipState.restore(ships[1].get_body(), ShipState.capture(ships[0].get_body()))
	await ticks(2)
	check_near(ships[1].boost, 65.0, 1e-4, "as saved")
	ships[1].get_parts()[1].destroy()
	check_near(ships[1].boost, 35.0, 1e-4, "after the second")
