@tool
# engine: jolt
extends "res://tests/support/editor_suite.gd"
## The warnings about tanks, and the weight that the editor gives them.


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
