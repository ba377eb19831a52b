extends "res://tests/support/modular_suite.gd"


func _add(properties):
	var ship = add_hull(properties)
	ship.get_body().collision_layer = 0
	ship.get_body().collision_mask = 0
	return ship


func test_shields_recharge_after_their_delay_by_their_power():
	await at_each_rate(_recharge)


func _recharge(mass):
	var settings = {max_shield = 50.0, shield_recharge_rate = 10.0, shield_recharge_delay = 1.5}
	var ships = [_add(settings), _add(settings)]
	ships[1].set_power(1.0, 4.0, 1.0)
	var seen = record(ships[0].shield_changed)
	await seconds(1.0)
	for ship in ships:
		ship.apply_damage(20.0)
	await seconds(1.0)
	for ship in ships:
		ship.apply_damage(20.0)
	await seconds(1.4)
	check_eq(seen, [30.0, 10.0], label(mass))
	await seconds(1.1)
	check_near(ships[0].shield, 20.0, 0.01, label(mass))
	check_near(ships[1].shield, 30.0, 0.01, label(mass))
	await seconds(1.2)
	check_eq([ships[1].shield, ships[1].shield_power, seen[-1]], [50.0, 4.0, ships[0].shield])


func test_boost_and_power_multiply_thrust_but_not_lift_or_plain_forces():
	await at_each_rate(_thrust)


func _thrust(mass):
	var cases = []
	for case in [
		[{}, 1.0],
		[{boosting = true, boost_factor = 1.5}, 1.5],
		[{engine_power = 4.0}, 2.0],
		[{engine_power = 0.0}, 0.0],
		[{engine_power = 4.0, boosting = true, boost_factor = 1.5}, 3.0],
	]:
		var ships = range(3).map(func(_index): return _add(case[0].merged({hull_mass = mass})))
		var bodies = ships.map(func(ship): return ship.get_body())
		bodies[0].gravity_scale = 1.0
		add_to(bodies[0], HoverDrive, {forward_input = 1.0, top_speed = 100.0})
		add_to(bodies[1], RocketEngine, {throttle = 1.0, thrust = 2.0, terminal_speed = 0.0})
		add_to(bodies[2], ForceNode, {force = Vector3(mass, 0, 0)})
		cases.append([bodies, case[1]])
	await seconds(1.0)
	for case in cases:
		check_near(case[0][0].linear_velocity, Vector3(0, 0, -12.0 * case[1]), 0.01, label(mass))
		check_near(case[0][1].linear_velocity, Vector3(0, 19.62 * case[1], 0), 0.01, label(mass))
		check_near(case[0][2].linear_velocity, Vector3.RIGHT, 0.001, label(mass))


func test_boost_raises_the_speed_limit_until_it_runs_out_and_locks():
	var ship = _add({boosting = true, boost_drain_rate = 20.0, boost_cooldown = 3.0})
	var body = ship.get_body()
	add_to(body, HoverDrive, {forward_input = 1.0, top_speed = 10.0, grip = 4.0})
	await seconds(4.0)
	check_near(-body.linear_velocity.z, 20.0, 0.02)
	check_near(ship.boost, 20.0, 0.001)
	await seconds(3.9)
	check(not ship.is_boost_active())
	check_near(-body.linear_velocity.z, 10.0, 0.02)
	check_near(ship.boost, 29.0, 0.01)
	await seconds(0.2)
	check(ship.is_boost_active())
	ship.free()
	await seconds(2.0)
	check_near(-body.linear_velocity.z, 10.0, 0.02, "the boost goes with the ModularShip")
