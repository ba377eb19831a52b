extends "res://tests/support/autopilot_suite.gd"
## The autopilot on ships that get lighter as they burn.


func test_the_autopilot_lands_a_rocket_that_burns_a_tank():
	await fly([_land.bind(0.0), _land.bind(1.0)], add_ground, [1000.0])


func _land(mass, air):
	var settings = {thrust_force = 3.2 * GRAVITY * mass, specific_impulse = 150.0}
	settings.merge({air_density = air, drag_area = 1.5, position = Vector3.DOWN * 0.5})
	var pilot = add_rocket(mass, Vector3(40, 300, 100 * air), settings)
	var tank = {capacity = 0.7 * mass, position = Vector3.UP * 0.3}
	tank = add_to(pilot.get_body(), PropellantTank, tank)
	await _check_landing(pilot, Vector3(0, 0, 100 * air), label(mass, "air %d" % air))
	check(tank.amount > 0.0 and tank.amount < 0.6 * mass, "it has burnt much of its tank")


func test_it_lands_a_thruster_ship_that_burns_a_tank():
	var land = func(mass):
		var pilot = add_fighter(mass, Vector3(40, 50, 30), {}, 1.0)
		var tank = add_to(pilot.get_body(), PropellantTank, {capacity = 0.2 * mass})
		tank.position.x = 0.3
		for thruster in thrusters(drive_of(pilot)):
			thruster.specific_impulse = 250.0
		await _check_landing(pilot, Vector3.ZERO, label(mass, "thrusters"))
		check_below(tank.amount, 0.17 * mass)
	await fly([land], add_ground, [1000.0])


func test_it_tells_of_an_empty_tank():
	var pilot = add_rocket(100.0, Vector3.UP * 500, {thrust_force = 3e3, specific_impulse = 100.0})
	add_to(pilot.get_body(), PropellantTank, {capacity = 2.0})
	pilot.go_to(Vector3.UP * 900)
	await seconds(4.0)
	check_eq(failures(pilot), ["the rocket is out of fuel"])


func _check_landing(pilot, mark, what):
	var body = pilot.get_body()
	body.collision_mask = 1
	var touch = {speed = 0.0}
	var watch = func():
		if body.position.y < 0.6:
			touch.speed = maxf(touch.speed, body.linear_velocity.length())
		return pilot.has_arrived() or failures(pilot)
	pilot.land(mark)
	figure(await time_until(watch, 60.0), 60.0, what + ": time")
	await seconds(2.0)
	check_eq(failures(pilot), [], what)
	figure(touch.speed, 1.0, what + ": speed")
	figure(body.position.distance_to(mark + Vector3.UP * 0.5), 1.0, what + ": from the mark")
	check_near(body.basis.y, Vector3.UP, 0.02, what + ": upright")
