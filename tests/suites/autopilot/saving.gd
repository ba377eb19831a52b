extends "res://tests/support/autopilot_suite.gd"
## A ship that grows lighter under its autopilot is restored, and flies on as the original does.


func test_a_fighter_that_lacks_a_thruster():
	var build = func(mass):
		var pilot = add_fighter(mass)
		pilot.get_body().find_children("*", "ForceNode", false, false)[3].free()
		return pilot
	await _compare(build)


func test_a_drone():
	await _compare(add_drone)


func test_a_rocket():
	await _compare(add_rocket.bind(Vector3.ZERO, {thrust_force = 30000.0}))


func _compare(build):
	var scenario = func(mass, wait):
		var pilot = _add_tank(build.call(mass))
		var body = pilot.get_body()
		pilot.go_to(Vector3(100, 150, -200))
		await seconds(2.0)
		var copy = _add_tank(build.call(mass)).get_body()
		await ticks(wait)
		check_eq(ShipState.restore(copy, ShipState.capture(body)), OK)
		var before = body.mass
		await seconds(5.0)
		check_below(body.mass, before - 20.0, "it burns")
		check_near(copy.position, body.position, 0.001, label(mass, "after %d ticks" % wait))
	await fly([0, 1, 12].map(func(wait): return scenario.bind(wait)), func(): pass, [1000.0])


func _add_tank(pilot):
	var body = pilot.get_body()
	add_to(body, PropellantTank, {capacity = 500.0, position = Vector3(0, -0.5, 0)})
	for node in body.get_children():
		node.name = "Node%d" % node.get_index()
		if node is RocketEngine or node is ForceNode:
			node.specific_impulse = 100.0
	return pilot
