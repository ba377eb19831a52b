extends "res://tests/support/autopilot_suite.gd"
# timeout: 400

const HULL = Vector3(3, 1, 4)


func test_fifty_ships_cross_a_field_of_asteroids_from_both_sides_at_full_speed():
	await fly([_cross.bind(add_fighter, 50.0, 16.0)], _lay_field, [1000.0])


func test_fifty_hover_ships_do_so_too():
	await _lay_field()
	await _cross(1000.0, add_hover, 25.0, 12.0)


## 300 rocks of 4 to 16 m radius, which block three straight ways of four. A third of them drift.
func _lay_field():
	var dice = RandomNumberGenerator.new()
	dice.seed = Engine.physics_ticks_per_second
	for index in 300:
		var at = Vector3(dice.randf_range(-180, 180), dice.randf_range(-120, 120), 0)
		at.z = dice.randf_range(-250, 250)
		var rock = add_drifter(at, Vector3.ONE, 1) if index % 3 == 0 else add_ground()
		rock.position = at
		rock.get_child(0).shape = SphereShape3D.new()
		rock.get_child(0).shape.radius = dice.randf_range(4.0, 16.0)
		if rock is RigidBody3D:
			rock.linear_velocity = Vector3(dice.randfn(), dice.randfn(), dice.randfn()) * 2.0


func _cross(mass, build, top_speed, push):
	var ships = []
	for index in 50:
		var side = 1 - 2 * (index % 2)
		var start = Vector3(30 * (index / 2 % 5) - 60, 25 * (index / 10) - 50, 450 * side)
		var pilot = build.call(mass * [0.001, 1.0, 600.0][index % 3], start)
		pilot.get_body().get_child(0).shape.size = HULL
		pilot.get_body().rotation.y = 0.0 if side > 0 else PI
		ships.append({pilot = pilot, touched = make_solid(pilot), time = INF})
		pilot.go_to(start * Vector3(1, 1, -1))
	var best = best_time(900.0, push, push, top_speed)
	var clock = {now = 0.0}
	var watch = func():
		clock.now += step_length()
		for ship in ships:
			if ship.time == INF and ship.pilot.has_arrived():
				ship.time = clock.now
		return ships.all(func(ship): return ship.time < INF)
	await time_until(watch, 2.0 * best)
	var times = ships.map(func(ship): return ship.time / best)
	var what = label(mass, "top speed %d" % top_speed)
	figure(times.reduce(func(a, b): return a + b) / 50.0, 1.15, what + ": mean time")
	figure(times.max(), 1.5, what + ": longest time")
	figure(ships.filter(func(ship): return ship.touched).size(), 1, what + ": collisions")


func test_every_drive_goes_round_a_wall():
	var builds = [add_fighter, add_hover, add_rocket, add_drone, add_racer]
	var build = func():
		add_ground()
		add_ground(Vector3(80, 60, 2), Transform3D(Basis.IDENTITY, Vector3(0, 30, -60)))
	await fly([0, 1, 2, 3, 4].map(func(kind): return _round.bind(builds[kind], kind)), build, [1.0])


func _round(mass, build, kind):
	var height = 1.2 if kind == 4 else 20.0
	var pilot = build.call(mass, Vector3(0, height, 0))
	var touched = make_solid(pilot, 2 << kind)
	pilot.go_to(Vector3(0, height, -120))
	var what = label(mass, "kind %d" % kind)
	figure(await time_until(pilot.has_arrived, 60.0), 60.0, what + ": time")
	check_eq(touched, [], what)
	check_eq(failures(pilot), [], what)


func test_ships_on_a_ring_swap_places_through_its_middle():
	var swap = func(mass):
		var ships = []
		for index in 16:
			var start = Vector3.RIGHT.rotated(Vector3.UP, TAU * index / 16.0) * 120.0
			var pilot = add_fighter(mass, start)
			pilot.get_body().get_child(0).shape.size = HULL
			ships.append({pilot = pilot, touched = make_solid(pilot)})
			pilot.go_to(-start)
		var done = func(): return ships.all(func(ship): return ship.pilot.has_arrived())
		figure(await time_until(done, 20.0), 20.0, label(mass, "ring") + ": time")
		var hit = ships.filter(func(ship): return ship.touched)
		figure(hit.size(), 1, label(mass, "ring") + ": collisions")
	await fly([swap], func(): pass, [1000.0])


func test_a_ship_skims_the_ground_to_a_goal_just_above_it_and_misses_a_post():
	add_ground()
	add_ground(Vector3(0.3, 20, 0.3), Transform3D(Basis.IDENTITY, Vector3(1.2, 10, -50)))
	var pilot = add_hover(100.0, Vector3(0, 1, 0))
	pilot.get_body().get_child(0).shape.size = HULL
	var touched = make_solid(pilot)
	var trip = await travel(pilot, Vector3(0, 1, -150), 20.0)
	check_below(trip.time, 1.25 * best_time(150.0, 12.0, 12.0, 25.0))
	check_eq(touched, [])


func test_cargo_on_the_deck_is_no_obstacle_and_other_layers_are_flown_into():
	var pilot = add_hover(1000.0)
	pilot.get_body().get_child(0).shape.size = Vector3(4, 0.5, 6)
	make_solid(pilot)
	var crate = add_body(100.0, Vector3(0, 0.75, 0))
	var trip = await travel(pilot, Vector3(0, 30, 0), 20.0)
	check_below(trip.time, 1.3 * best_time(30.0, 11.0, 12.0, 8.0))
	check_near(crate.position, Vector3(0, 30.75, 0), 0.5)

	var wall = add_ground(Vector3(20, 20, 1), Transform3D(Basis.IDENTITY, Vector3(99, 0, -30)))
	var blind = add_fighter(1.0, Vector3(99, 0, 0))
	var touched = make_solid(blind)
	blind.avoid_mask = 2
	blind.go_to(Vector3(99, 0, -60))
	await seconds(3.0)
	check(wall in touched)


func test_a_goal_inside_a_rock_fails_and_the_ship_holds_untouched():
	add_ground(Vector3.ONE * 40.0, Transform3D(Basis.IDENTITY, Vector3(0, 0, -100)))
	var pilot = add_fighter(1.0)
	var touched = make_solid(pilot)
	pilot.go_to(Vector3(0, 0, -100))
	await time_until(func(): return failures(pilot), 90.0)
	check_eq(failures(pilot), ["the ship finds no way to its destination"])
	await seconds(4.0)
	check_below(pilot.get_body().linear_velocity.length(), 0.05)
	check_eq(touched, [])
