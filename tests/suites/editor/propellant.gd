@tool
# engine: jolt
extends "res://tests/support/editor_suite.gd"
## The warnings about tanks and stages, and the figures that the editor gives for them.


func test_an_engine_and_a_tank_ask_for_each_other():
	await open_scene()
	var body = add_hull({mass = 100.0})
	var engine = add(body, RocketEngine, {specific_impulse = 300.0, thrust_force = 5000.0})
	var tank = add(add(body, ShipPart, {shape = box()}), PropellantTank, {capacity = 100.0})
	await check_warns(engine, "Add a PropellantTank")
	await check_warns(tank, "only ballast")
	tank.reparent(body)
	await check_clears(engine)
	await check_clears(tank)
	tank.initial_amount = 900.0
	await check_warns(tank, "Raise Capacity")
	tank.capacity = 900.0
	await check_clears(tank)
	await check_warns(engine, "cannot lift off")
	engine.thrust_force = 10000.0
	await check_clears(engine)
	check_eq(body.mass, 100.0, "the scene keeps the body's own mass")


func test_the_flight_check_lists_the_stages():
	await open_scene()
	var body = add_hull()
	await select(body)
	var width = EditorInterface.get_inspector().size.x
	var hull = add(body, ModularShip, {hull_mass = 6125.8})
	await select(hull)
	await _check_stages([])
	add(body, PropellantTank, {capacity = 25854.2})
	var upper = {stage = 2, thrust_force = 443700.0, specific_impulse = 315.0}
	upper = add(body, RocketEngine, upper)
	var first = add(body, ShipPart, {shape = box(), mass = 3269.0, stage = 2})
	add(first, PropellantTank, {capacity = 117931.0})
	var lower = {stage = 1, thrust_force = 2194400.0, specific_impulse = 296.0}
	lower = add(first, RocketEngine, lower)
	# Titan II, by the rocket equation and at 9.8 m/s².
	await _check_stages(["1 4265 1.46 156", "2 5105 1.42 180", "9370 m/s in all."])
	check_eq(EditorInterface.get_inspector().size.x, width, "the inspector's width")
	await select(upper)
	lower.thrust_force = 1097200.0
	await _check_stages(["1 4265 0.731 312", "2 5105 1.42 180", "9370 m/s in all."])
	await check_warns(lower, "the first stage's engines add up to more than 1501164 N")


func test_a_stage_says_what_it_lacks():
	await open_scene()
	var body = add_hull()
	var part = add(body, ShipPart, {shape = box(), mass = 10.0, stage = 1})
	await check_warns(part, "nothing on the body can fire it")
	var hull = add(part, ModularShip)
	await check_warns(part, "cannot leave")
	hull.reparent(body)
	await check_warns(part, "Set Hull Mass")
	hull.hull_mass = 5.0
	await check_clears(part)


func _check_stages(lines):
	await until(func(): return _stages() == lines)
	check_eq(_stages(), lines)


func _stages():
	var lines = []
	for panel in EditorInterface.get_inspector().find_children(
		"*", "PintleStageCheck", true, false
	):
		if panel.is_visible_in_tree():
			var cells = panel.find_child("Stages", true, false).get_children()
			for start in range(4, cells.size(), 4):
				lines.append(" ".join(cells.slice(start, start + 4).map(func(it): return it.text)))
			lines.append(panel.find_child("Total", true, false).text)
	return lines
