extends "res://tests/support/propellant_suite.gd"
# setting: physics/jolt_physics_3d/limits/max_linear_velocity = 20000.0
## Engines and thrusters that burn tanks.

## Each burn's mass at the start and at the end, its thrust and its specific impulse.
const TITAN = [[153180.0, 35249.0, 2194400.0, 296.0], [31980.0, 6125.8, 443700.0, 315.0]]


func test_both_of_titans_burns_meet_the_rocket_equation():
	await each_rate(_burn_titan)


func _burn_titan():
	var flights = []
	for damped in [false, true]:
		var speed = 0.0
		for burn in TITAN:
			var body = add_craft(burn[1])
			body.linear_damp = 0.1 * int(damped)
			body.linear_velocity = Vector3.UP * speed
			add_tank(body, burn[0] - burn[1], Vector3.UP * 4.0)
			var engine = add_engine(body, burn[2], burn[3], {position = Vector3.DOWN * 3.0})
			var gain = burn[3] * G0 * log(burn[0] / burn[1])
			var what = "%d t, damped: %s" % [burn[0] / 1000.0, damped]
			flights.append([engine, speed, gain, what, burn[1], record(engine.fuel_depleted)])
			speed += gain
		check_near(speed, 9369.71, 0.02, "the figures above are rounded")
	await seconds(181.0)
	for flight in flights:
		var body = flight[0].get_body()
		check_within(body.linear_velocity.y - flight[1], flight[2], 0.05, flight[3])
		check_near(body.mass, flight[4], 0.001)
		check_eq([flight[0].fuel, flight[0].is_burning(), flight[5].size()], [0.0, false, 1])


func test_forces_and_thrusters_burn_tanks_and_the_drive_knows_when_they_are_dry():
	await each_rate(_burn_forces)


func _burn_forces():
	var push = {force = Vector3.FORWARD * 5000.0, specific_impulse = 50.0}
	var bodies = [add_craft(100.0), add_craft(100.0)]
	var tanks = bodies.map(func(body): return add_tank(body, 50.0, Vector3.BACK))
	var plain = add_to(bodies[0], ForceNode, push)
	var thruster = add_to(bodies[1], ForceNode, push.merged({allocated = true}))
	var drive = add_to(bodies[1], ThrusterDrive, {flight_assist = false})
	drive.linear_input = Vector3.FORWARD
	await seconds(2.0)
	check_within(tanks[0].amount, 50.0 - 2.0 * 5000.0 / (50.0 * G0), 0.01, "left")
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 5000.0 / bodies[1].mass, 0.2)
	await seconds(4.0)
	for body in bodies:
		check_within(-body.linear_velocity.z, 50.0 * G0 * log(1.5), 0.05, "a force's burn")
	check_eq([plain.get_output(), thruster.get_output()], [0.0, 0.0])
	check_eq(drive.get_max_acceleration(Vector3.FORWARD), 0.0)
	var changes = record(drive.authority_changed)
	tanks[1].amount = 25.0
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 40.0, 0.2, "refuelled")
	await ticks(2)
	check_above(changes.size(), 0)
	check_near(thruster.get_output(), 1.0, 0.01)


func test_a_drive_flies_straight_on_the_thrusters_that_are_not_dry():
	var body = add_craft(1000.0)
	var push = {force = Vector3.FORWARD * 5000.0, specific_impulse = 300.0, allocated = true}
	var nodes = []
	for x in [-1.0, 0.0, 1.0]:
		var pod = add_part(body, {position = Vector3(x, 0, 0)})
		add_tank(pod, 1.0 if x < 0.0 else 20.0, Vector3(-x, 0, 0))
		nodes.append(add_to(pod, ForceNode, push))
	add_to(body, ThrusterDrive, {max_speed = 500.0}).linear_input = Vector3.FORWARD
	await seconds(3.0)
	check_near(Vector3(nodes[0].get_output(), nodes[1].get_output(), 0), Vector3.UP, 0.01)
	check_near(nodes[2].get_output(), 0.0, 0.01, "nothing is left to balance it")
	check_below(body.rotation.length(), 0.01)


func test_a_one_sided_flame_out_turns_the_rocket():
	await each_rate(_flame_out)


func _flame_out():
	var body = add_craft(1000.0)
	body.inertia = Vector3.ONE * 4000.0
	for side in [-1.0, 1.0]:
		var booster = add_part(body)
		# 0.1 kg/s, so the left one lasts 1 s.
		add_tank(booster, 0.1 if side < 0.0 else 1.0)
		add_engine(booster, 1000.0, 1e4 / G0, {position = Vector3(2.0 * side, -1, 0)})
	await seconds(0.9)
	check_below(body.angular_velocity.length(), 1e-5, "while both burn")
	await seconds(1.1)
	check_within(body.angular_velocity.z, 2.0 * 1000.0 / 4000.0, 0.2, "spin")


func test_a_closed_tank_feeds_nothing_and_still_weighs():
	var body = add_craft(100.0)
	var tank = add_tank(body, 100.0)
	var engine = add_engine(body, 1000.0, 300.0)
	await ticks(1)
	check_near(engine.get_max_acceleration(), 5.0, 0.01)
	var flames = record(engine.burning_changed)
	tank.enabled = false
	var before = [tank.amount, body.linear_velocity]
	await seconds(0.5)
	check_eq([tank.amount, body.linear_velocity], before)
	check_near(body.mass, 100.0 + tank.amount, 1e-4)
	check_eq(engine.get_max_acceleration(), 0.0)
	tank.enabled = true
	check_eq(flames, [false, true])


func test_thrust_in_weights_takes_less_propellant_as_the_ship_gets_lighter():
	var body = add_craft(100.0)
	add_tank(body, 100.0)
	add_engine(body, 0.0, 20.0)
	await seconds(5.0)
	check_near(body.linear_velocity.y, 5.0 * 2.0 * 9.81, 0.01)
	check_within(body.mass, 200.0 * exp(-5.0 * 2.0 * 9.81 / (20.0 * G0)), 0.2, "mass")


func test_a_part_takes_its_tank_and_its_burning_engine_to_another_ship():
	var bodies = [add_craft(100.0), add_craft(50.0)]
	var stage = add_part(bodies[0])
	var engine = add_engine(stage, 980.665, 10.0, {throttle = 0.5})
	var tank = add_tank(stage, 40.0)
	await seconds(2.0)
	var signals = [record(engine.burning_changed), record(engine.fuel_depleted)]
	stage.reparent(bodies[1], false)
	check(engine.is_burning())
	await seconds(2.0)
	check_near(tank.amount, 20.0, 0.01)
	check_eq([bodies[0].mass, engine.throttle, signals], [100.0, 0.5, [[], []]])
	check_within(bodies[1].linear_velocity.y, 10.0 * G0 * log(80.0 / 70.0), 0.05, "moved")


func test_drag_by_area_meets_its_closed_forms():
	await each_rate(_drag)


func _drag():
	var air = {drag_area = 2.0, air_density = 0.8, stability = 0.0, throttle = 0.0}
	var factor = 0.5 * 1.225 * 0.8 * 2.0 / 100.0
	var falling = add_craft(100.0)
	var coasting = add_craft(100.0)
	var climbing = add_craft(100.0)
	falling.gravity_scale = 1.0
	falling.linear_damp = 0.1
	coasting.linear_velocity = Vector3.UP * 200.0
	add_engine(falling, 0.0, 0.0, air)
	add_engine(coasting, 0.0, 0.0, air)
	add_engine(climbing, 3000.0, 0.0, air.merged({throttle = 1.0}, true))
	var time = 0.0
	for wait in [1.0, 2.0, 12.0]:
		await seconds(wait)
		time += wait
		for flight in [[-falling.linear_velocity.y, 9.8], [climbing.linear_velocity.y, 30.0]]:
			var top = sqrt(flight[1] / factor)
			check_within(flight[0], top * tanh(flight[1] * time / top), 0.2, "drag, pushed")
		var coast = 200.0 / (1.0 + factor * 200.0 * time)
		check_within(coasting.linear_velocity.y, coast, 0.2, "drag, coasting")
