extends "res://tests/support/separation_suite.gd"
## Pieces that take propellant along.


func test_a_tumbling_ship_keeps_its_momentum_as_full_tanks_leave():
	for rate in RATES:
		await set_tick_rate(rate)
		var hull = add_craft(400.0)
		var body = hull.get_body()
		_add_tank(body, 300.0, Vector3(0, 0.3, 0.2))
		var pod = add_block(hull, Vector3(0.9, 0.4, 0), {mass = 50.0})
		_add_tank(pod, 200.0, Vector3(0.2, 0, -0.3))
		body.linear_velocity = Vector3(0, 0, -300)
		body.angular_velocity = Vector3(0.4, 1.0, -0.7)
		await ticks(3)
		var after = {}
		hull.separated.connect(func(_piece): after.merge(momenta(bodies())))
		var before = momenta([body])
		var piece = await part_with(pod, 3.0)
		check_near(Vector2(body.mass, piece.mass), Vector2(700, 250), 1e-3)
		for kind in ["linear", "angular"]:
			var off = 100.0 * after[kind].distance_to(before[kind]) / before[kind].length()
			print("%s: %.4f%%" % [label(950, kind), off])
			check_below(off, 0.1, label(950, kind))
		for child in get_children():
			child.free()


func test_without_a_hull_mass_the_propellant_still_changes_sides():
	var body = add_floating_body()
	_add_tank(body, 30.0, Vector3.ZERO)
	var pod = add_block(body, Vector3.RIGHT)
	_add_tank(pod, 35.0, Vector3.RIGHT * 0.4)
	body.angular_velocity = Vector3.UP
	await ticks(3)
	check_eq(body.mass, 75.0)
	var speeds = [
		body.linear_velocity, body.angular_velocity.cross(body.position - center_of(body))
	]
	var piece = await part_with(pod, 4.0)
	check_eq([body.mass, piece.mass], [40.0, 40.0], "the piece has half the volume as well")
	var outward = (piece.position - body.position).normalized()
	check_near(body.linear_velocity, speeds[0] + speeds[1] - outward * 2.0, 0.05, "recoil")


func test_a_piece_of_massless_parts_weighs_its_propellant():
	var hull = add_craft(100.0)
	var pod = add_block(hull, Vector3.RIGHT)
	_add_tank(pod, 99.0, Vector3.ZERO)
	await ticks(2)
	var piece = await part_with(pod, 4.0)
	check_eq([hull.get_body().mass, piece.mass], [100.0, 100.0])
	check_near(piece.linear_velocity, Vector3.RIGHT * 2.0, 1e-3)
	check_near(hull.get_body().linear_velocity, Vector3.LEFT * 2.0, 1e-3)


func test_an_engine_that_leaves_its_tank_behind_goes_out():
	var hull = add_craft(100.0)
	var tank = _add_tank(hull.get_body(), 50.0, Vector3.ZERO)
	var pod = add_block(hull, Vector3.DOWN, {mass = 10.0})
	var engine = add_to(pod, RocketEngine, {specific_impulse = 300.0, throttle = 1.0})
	await ticks(2)
	var flames = record(engine.burning_changed)
	await part_with(pod)
	var left = tank.amount
	await ticks(3)
	check_eq([flames, engine.fuel, tank.amount], [[false], 0.0, left])


func _add_tank(parent, capacity, at):
	return add_to(parent, PropellantTank, {capacity = capacity, position = at})
