extends "res://tests/support/modular_suite.gd"

const TOUGH = {collision_damage = 2.0, collision_damage_threshold = 4.0}
const ARMOUR = {damage_absorption = 1.0}


func _lane(mass, number):
	return Vector3(0, 0, 20 * number + (0 if mass == 1.0 else 200))


func _add_wall(at):
	return add_ground(Vector3(2, 10, 10), Transform3D(Basis.IDENTITY, at))


func test_an_impact_damages_the_part_struck_once():
	await at_each_rate(_impacts)


func _impacts(mass):
	var cases = []
	for speed in [3.0, 10.0, 14.0]:
		var at = _lane(mass, cases.size())
		var ship = add_hull(TOUGH.merged({hull_mass = mass}), at)
		var nose = add_block(ship, Vector3(1, 0, 0), ARMOUR)
		var wall = _add_wall(at + Vector3(3.5, 0, 0))
		var sources = []
		nose.damaged.connect(func(_amount, source): sources.append(source))
		ship.get_body().linear_velocity = Vector3(speed, 0, 0)
		cases.append([ship, nose, maxf(speed - 4.0, 0.0) * 2.0, sources, wall])

	var sleeper = add_hull(TOUGH.merged({hull_mass = mass}), _lane(mass, 4))
	var pair = add_hull(TOUGH.merged({hull_mass = mass}), _lane(mass, 5))
	var feet = [-1, 1].map(func(z): return add_block(pair, Vector3(1, 0, z), ARMOUR))
	_add_wall(_lane(mass, 5) + Vector3(3.5, 0, 0))
	pair.get_body().linear_velocity = Vector3(10, 0, 0)
	await seconds(1.5)
	check(sleeper.get_body().sleeping)
	var shell = add_floating_body(_lane(mass, 4) + Vector3(3, 0, 0))
	shell.mass = mass
	shell.linear_velocity = Vector3(-9, 0, 0)
	await seconds(1.0)

	for case in cases:
		check_near(100.0 - case[1].health, case[2], 0.01, label(mass))
		check_eq(case[3], [case[4]] if case[2] else [], label(mass))
		check_eq([case[0].health, case[0].get_body().max_contacts_reported], [100.0, 0])
	check_near(sleeper.health, 90.0, 0.01, label(mass, "struck while asleep"))
	for foot in feet:
		check_near(foot.health, 94.0, 0.01, label(mass, "two parts share an impact"))


func test_twenty_parts_that_strike_together_share_the_impact_oldest_first():
	var ship = add_hull(TOUGH)
	var blocks = []
	var struck = []
	for index in 20:
		var block = add_block(ship, Vector3(1, index / 5 - 1.5, index % 5 - 2), ARMOUR)
		block.damaged.connect(func(_amount, _source): struck.append(block))
		blocks.append(block)
	_add_wall(Vector3(3.5, 0, 0))
	ship.get_body().linear_velocity = Vector3(10, 0, 0)
	await seconds(1.0)
	check_eq(struck, blocks)
	for block in blocks:
		check_near(100.0 - block.health, (10.0 - 4.0) * 2.0 / 20, 0.01)


func test_a_lighter_body_hurts_by_the_jolt_that_it_gives():
	# The ship's change of speed goes as m / (M + m), which is a half against its own mass.
	var shares = {0.1: 0.2 / 1000.1, 250.0: 0.4, 1000.0: 1.0, 50000.0: 1.0}
	var ships = {}
	for mass in shares:
		var at = Vector3(0, 0, 20 * ships.size())
		ships[mass] = add_hull(TOUGH.merged({hull_mass = 1000.0}), at)
		var rock = add_floating_body(at + Vector3(3, 0, 0))
		rock.mass = mass
		rock.linear_velocity = Vector3(-14, 0, 0)
	await seconds(1.0)
	for mass in shares:
		check_near(100.0 - ships[mass].health, 20.0 * shares[mass], 0.02 * shares[mass], mass)


func test_resting_and_sliding_do_nothing_but_a_wall_does():
	await at_each_rate(_slide)


func _slide(mass):
	var floor_and_wall = add_ground(
		Vector3(200, 1, 50), Transform3D(Basis.IDENTITY, _lane(mass, 0))
	)
	floor_and_wall.physics_material_override = PhysicsMaterial.new()
	floor_and_wall.physics_material_override.friction = 0.0
	var wall = add_to(floor_and_wall, CollisionShape3D, {position = Vector3(14.6, 1, 0)})
	wall.shape = BoxShape3D.new()
	wall.shape.size = Vector3(2, 8, 8)
	var ships = []
	for case in [[-10, 0.0], [10, 30.0], [0, 10.0]]:
		var settings = {collision_damage = 2.0, collision_damage_threshold = 0.0, hull_mass = mass}
		var ship = add_hull(settings, _lane(mass, 0) + Vector3(0, 1, case[0]))
		ship.get_body().gravity_scale = 1.0
		ship.get_body().linear_velocity = Vector3(case[1], 0, 0)
		ships.append(ship)
	var hits = record(ships[2].damaged)
	await seconds(2.5)
	check_eq([ships[0].health, ships[1].health], [100.0, 100.0], label(mass))
	check_above(ships[1].get_body().position.x, 70.0)
	if check_eq(hits.size(), 1, label(mass, "impacts %s" % [hits])):
		check_near(hits[0], 20.0, 0.2, label(mass))
