extends "res://tests/support/autopilot_suite.gd"


func test_a_thruster_ship_arrives_within_a_tenth_of_the_best_time_and_sleeps():
	var scenarios = []
	for distance in [20.0, 100.0, 600.0]:
		for braking in [16.0, 16.0 / 3.0]:
			scenarios.append(_dash.bind(distance, braking, {}))
	scenarios.append(_dash.bind(100.0, 16.0, {flight_assist = false}))
	await fly(scenarios)


func _dash(mass, distance, braking, properties):
	var pilot = add_fighter(mass, Vector3.ZERO, properties)
	for thruster in thrusters(drive_of(pilot)):
		if thruster.force.z > 0.0:
			thruster.force *= braking / 16.0
	var best = best_time(distance, 16.0, braking, 50.0)
	var what = label(mass, "%d m, braking %d %s" % [distance, braking, properties])
	await _check_trip(pilot, Vector3.FORWARD * distance, best, 1.1, what)
	var asleep = await time_until(func(): return pilot.get_body().sleeping, 3.0)
	check_below(asleep, 3.0, what + ": asleep")


func _check_trip(pilot, goal, best, allowed, what):
	var trip = await travel(pilot, goal, 3.0 * best)
	figure(trip.time / best, allowed, what + ": time")
	figure(trip.overshoot, 0.5, what + ": overshoot")
	check_near(pilot.get_body().position, goal, 0.5, what)


func test_it_is_as_quick_to_a_point_behind_it_and_under_gravity():
	await fly([_go_astern, _go_under_gravity])


func _go_astern(mass):
	var goal = Vector3(100, 150, 240)
	var best = best_time(goal.length(), 16.0, 16.0, 50.0)
	await _check_trip(add_fighter(mass), goal, best, 1.1, label(mass, "astern"))


func _go_under_gravity(mass):
	var pilot = add_fighter(mass, Vector3.ZERO, {}, 1.0)
	var best = best_time(200.0, 16.0, 16.0, 50.0)
	await _check_trip(pilot, Vector3.RIGHT * 200.0, best, 1.1, label(mass, "gravity"))
	check_near(pilot.get_body().basis.y, Vector3.UP, 0.01, "level")


func test_a_hover_ship_arrives_within_fifteen_percent_of_the_best_time_and_sleeps():
	var goals = [Vector3(0, 0, -30), Vector3(0, 0, -300), Vector3(300, 20, 0), Vector3(0, 40, 0)]
	await fly(goals.map(func(goal): return _hover.bind(goal)))


func _hover(mass, goal):
	var pilot = add_hover(mass)
	var best = best_time(goal.length(), 12.0, 12.0, 25.0 if goal.y < 30.0 else 8.0)
	await _check_trip(pilot, goal, best, 1.15, label(mass, "hover to %s" % goal))
	var asleep = await time_until(func(): return pilot.get_body().sleeping, 4.0)
	check_below(asleep, 4.0, label(mass, "asleep at %s" % goal))


func test_a_hover_ship_gets_to_any_point_nearby():
	var goals = [Vector3(2, 0, 0), Vector3(0, 0, 3), Vector3(-6, 1, 6), Vector3(1, -20, 0)]
	await fly(goals.map(func(goal): return _get_there.bind(add_hover, goal, 6.0, "hover")))


func _get_there(mass, build, goal, limit, what):
	var pilot = build.call(mass)
	var trip = await travel(pilot, goal, 2.0 * limit, 6.0)
	what = label(mass, "%s to %s" % [what, goal])
	figure(trip.time, limit, what + ": time")
	figure(trip.overshoot, 0.5, what + ": overshoot")
	check_near(pilot.get_body().position, goal, 0.5, what)


func test_it_arrives_with_half_its_thrusters_shot_off_on_the_way():
	await fly([0, 1, 2, 3].map(func(way): return _lose_half.bind(way)))


## Every other one; all that brake, push left and push down; or a half that dice choose.
func _lose_half(mass, way):
	var pilot = add_fighter(mass, Vector3.ZERO, {gyro_acceleration = 2.0 * mini(way, 1)})
	var goal = Vector3(30, 0, -400)
	pilot.go_to(goal)
	await seconds(3.0)
	var all = thrusters(drive_of(pilot))
	var dice = RandomNumberGenerator.new()
	dice.seed = way
	for loss in 12:
		var index = [2 * loss, [4, 12, 16][loss / 4] + loss % 4][mini(way, 1)]
		(all[index] if way < 2 else all.pop_at(dice.randi() % all.size())).enabled = false
	var time = await time_until(pilot.has_arrived, 90.0)
	figure(time, 90.0, label(mass, "loss %d" % way))
	check_near(pilot.get_body().position, goal, 0.5)
	check_eq(failures(pilot), [])


func test_it_arrives_with_cargo_that_is_added_on_the_way():
	var builds = {fighter = add_fighter, hover = add_hover, rocket = add_rocket, drone = add_drone}
	var scenarios = []
	for kind in builds:
		for jointed in [false, true]:
			scenarios.append(_take_cargo.bind(builds[kind], jointed, kind))
	await fly(scenarios)


## The cargo is told of by the body's mass, or is a body of its own that nothing tells of.
func _take_cargo(mass, build, jointed, kind):
	var pilot = build.call(mass)
	var body = pilot.get_body()
	var goal = Vector3(0, 0, -200)
	pilot.go_to(goal)
	await seconds(1.5)
	var share = 1.0 if kind == "fighter" else 0.4
	if jointed:
		var cargo = add_drifter(body.position)
		cargo.mass = share * mass
		cargo.gravity_scale = body.gravity_scale
		cargo.linear_velocity = body.linear_velocity
		var ends = {node_a = body.get_path(), node_b = cargo.get_path()}
		add_to(self, PinJoint3D, ends.merged({position = body.position}))
	else:
		body.mass *= 1.0 + share
	var trip = await travel(pilot, goal, 60.0)
	var what = label(mass, "%s, jointed %s" % [kind, jointed])
	figure(trip.time, 60.0, what)
	figure(trip.overshoot, 0.5, what + ": overshoot")
	check_near(body.position, goal, 0.5, what)


func test_ships_that_hang_on_their_thrust_get_there():
	var scenarios = []
	var tilting = func(mass): return add_drone(mass, Vector3.ZERO, {auto_tilt = true})
	for goal in [Vector3(80, 30, -60), Vector3(0, -40, 5)]:
		scenarios.append(_get_there.bind(add_rocket, goal, 25.0, "rocket"))
		scenarios.append(_get_there.bind(add_drone, goal, 20.0, "drone"))
		scenarios.append(_get_there.bind(tilting, goal, 20.0, "tilting drone"))
	await fly(scenarios)


func test_weightless_ships_with_one_engine_turn_round_to_brake():
	set_gravity(Vector3.ZERO)
	var rocket = func(mass): return add_rocket(mass, Vector3.ZERO, {air_density = 0.0})
	var goal = Vector3(100, 50, -200)
	var dart = _get_there.bind(add_dart, goal, 30.0, "dart")
	await fly([dart, _get_there.bind(rocket, goal, 120.0, "weightless rocket")])


func test_a_craft_on_pads_gets_there_over_the_ground():
	var slope = Transform3D(Basis(Vector3.RIGHT, 0.15), Vector3(0, -0.5, 0))
	var scenarios = [_drive.bind({}), _drive.bind({coasting = true})]
	await fly(scenarios, add_ground.bind(Vector3(1000, 1, 1000), slope))


func _drive(mass, properties):
	var pilot = add_racer(mass, Vector3.UP * 1.5, properties)
	var goal = Vector3(90, 120 * tan(0.15), -120)
	pilot.go_to(goal)
	var what = label(mass, "pads %s" % properties)
	figure(await time_until(pilot.has_arrived, 30.0), 12.0, what)
	await seconds(3.0)
	check_below((pilot.get_body().position - goal).slide(Vector3.UP).length(), 0.7, what)
	check(pilot.has_arrived(), what)


func test_wind_does_not_keep_a_ship_from_its_goal():
	var builds = {fighter = add_fighter, rocket = add_rocket, drone = add_drone}
	var scenarios = builds.keys().map(func(kind): return _lean_on_wind.bind(builds[kind], kind))
	await fly(scenarios)


func _lean_on_wind(mass, build, kind):
	var pilot = build.call(mass)
	pilot.get_body().constant_force = Vector3.RIGHT * 1.5 * mass
	await _get_there(mass, func(_mass): return pilot, Vector3(0, 0, -60), 30.0, kind + " in wind")


func test_max_speed_is_kept_to():
	var pilot = add_fighter(1.0)
	pilot.max_speed = 12.0
	var trip = await travel(pilot, Vector3(0, 0, -120), 20.0)
	check_near(trip.time, best_time(120.0, 16.0, 16.0, 12.0), 0.3)
