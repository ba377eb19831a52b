extends "res://tests/support/autopilot_suite.gd"
# timeout: 300


func test_a_rocket_lands_from_two_kilometres_in_a_vacuum_on_little_more_than_the_least_fuel():
	await fly([_fall.bind(0.0), _fall.bind(30.0), _fall.bind(150.0)], add_ground)


func _fall(mass, aside):
	var settings = {air_density = 0.0, burn_time = 60.0}
	var pilot = add_rocket(mass, Vector3(aside, 2000.5, 0), settings)
	var what = label(mass, "vacuum, %d m aside" % aside)
	await _check_landing(pilot, Vector3.ZERO, 60.0, what)
	# It falls, and then burns all the way down.
	var braking = 2.0 * 9.81 - GRAVITY
	var speed = sqrt(2.0 * 2000.0 * GRAVITY * braking / (GRAVITY + braking))
	figure((1.0 - drive_of(pilot).fuel) * 60.0 / (speed / braking), 1.15, what + ": fuel")


func test_a_rocket_lands_from_two_kilometres_in_air_with_its_fins():
	var descend = func(mass):
		var pilot = add_rocket(mass, Vector3(100, 2000, -50))
		await _check_landing(pilot, Vector3.ZERO, 240.0, label(mass, "air"))
	await fly([descend], add_ground)


func test_a_rocket_hops_from_the_ground_to_the_top_of_a_tower():
	var build = func():
		add_ground()
		add_ground(Vector3(8, 30, 8), Transform3D(Basis.IDENTITY, Vector3(60, 15, 0)))
	var hop = func(mass):
		var pilot = add_rocket(mass, Vector3(0, 0.5, 0))
		await _check_landing(pilot, Vector3(60, 30, 0), 45.0, label(mass, "hop"))
	await fly([hop], build)


func test_every_other_drive_lands_too():
	var fighter = func(mass, at): return add_fighter(mass, at, {}, 1.0)
	var builds = {fighter = fighter, hover = add_hover, drone = add_drone}
	var scenarios = builds.keys().map(func(kind): return _land_as.bind(builds[kind], kind))
	await fly(scenarios, add_ground)


func _land_as(mass, build, kind):
	var pilot = build.call(mass, Vector3(40, 50, 30))
	await _check_landing(pilot, Vector3.ZERO, 30.0, label(mass, kind))


func test_a_fighter_lands_on_a_deck_that_moves_and_rides_it():
	var deck = add_drifter(Vector3(0, 0, -50), Vector3(20, 2, 40), 1)
	keep_circling(deck, 15.0, 0.03)
	var pilot = add_fighter(1000.0, Vector3(30, 20, 0), {}, 1.0)
	pilot.get_body().collision_mask = 1
	pilot.land(Vector3(3, 1, 5))
	pilot.target = deck
	check_below(await time_until(pilot.has_arrived, 30.0), 30.0)
	await seconds(5.0)
	check_near(deck.to_local(pilot.get_body().position), Vector3(3, 1.5, 5), 0.5)
	check_eq(burn(drive_of(pilot)), 0.0, "its thrusters are out")


func test_a_landing_with_no_ground_fails():
	var pilot = add_hover(1.0)
	pilot.land(Vector3(0, -10, 0))
	await ticks(2)
	check_eq(failures(pilot), ["there is no ground to land on"])


## A 1 m box stands with its origin 0.5 m up.
func _check_landing(pilot, mark, limit, what):
	var body = pilot.get_body()
	body.collision_mask = 1
	var touch = {speed = 0.0}
	var watch = func():
		var foot = body.position - mark - Vector3.UP * 0.5
		if foot.length() < 2.0 and foot.y < 0.1:
			touch.speed = maxf(touch.speed, body.linear_velocity.length())
		return pilot.has_arrived() or failures(pilot)
	pilot.land(mark)
	figure(await time_until(watch, limit), limit, what + ": time")
	await seconds(4.0)
	check_eq(failures(pilot), [], what)
	check(pilot.has_arrived(), what)
	figure(touch.speed, 1.0, what + ": speed")
	figure(body.position.distance_to(mark + Vector3.UP * 0.5), 1.0, what + ": from the mark")
	check_near(body.position.y, mark.y + 0.5, 0.05, what + ": on the ground")
	check_near(body.basis.y, Vector3.UP, 0.02, what + ": upright")
	check_below(body.linear_velocity.length(), 0.02, what + ": at rest")
