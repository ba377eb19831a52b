extends "res://tests/support/combat_suite.gd"
## Turrets find their enemies in a crowd, at a cost that grows only as the crowd does.


func test_each_turret_takes_its_nearest_enemy():
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var ships = []
	for index in 60:
		var at = Vector3(random.randf(), random.randf(), random.randf()) * 400.0
		ships.append(add_hull(at, index % 3, Vector3.ONE * 0.1))
		add_to(ships[-1].get_body(), ShipTurret, {name = "Turret", position = Vector3.ZERO})
	await seconds(0.6)
	for ship in ships:
		var away = func(other): return other.global_position.distance_to(ship.global_position)
		var enemies = ships.filter(func(other): return other.team != ship.team)
		var chosen = ship.get_node("../Turret").get_current_target()
		check_near(away.call(chosen), enemies.map(away).min(), 1e-3)


func test_it_finds_the_one_enemy_in_sight_beyond_many_hidden_ones():
	var turret = add_to(add_box(Vector3.ZERO), ShipTurret, {position = Vector3.UP})
	add_ground(Vector3(200, 200, 1), Transform3D(Basis(), Vector3(0, 0, -10)))
	for index in 70:
		add_hull(Vector3(0, 0, -20 - 2 * index), 1, Vector3.ONE)
	var open = add_hull(Vector3(0, 50, 300), 1).get_body()
	await seconds(1.3)
	check_eq(turret.get_current_target(), open)
	await seconds(1.0)
	check_eq(turret.get_current_target(), open, "and keeps it")


func test_turrets_take_turns_to_look():
	var body = add_hull(Vector3.ZERO, 0).get_body()
	var frames = {}
	for index in 150:
		var turret = add_to(body, ShipTurret, {position = Vector3(index, 5, 0)})
		turret.target_changed.connect(
			func(_target):
				var frame = Engine.get_physics_frames()
				frames[frame] = frames.get(frame, 0) + 1
		)
	await seconds(0.5)
	add_hull(Vector3(0, 90, 0), 1)
	await seconds(0.3)
	check_eq(frames.values().reduce(func(sum, count): return sum + count), 150)
	check_below(frames.values().max(), 30, "in one step, where 10 is even")


func test_cost_grows_with_the_ships_and_turrets_and_not_their_square():
	var builds = [_add_fleets.bind(3000.0, -PI / 2), _add_fleets.bind(150.0, -PI / 2)]
	builds += [_add_fleets.bind(150.0, 1.4), _add_fortress]
	for index in builds.size():
		var small = await _time(builds[index], 80)
		var large = await _time(builds[index], 640)
		check_below(large / small, 8.0 * 3.0, "build %d, where the square gives 64" % index)


func _add_fleets(count, gap, min_pitch):
	for index in count:
		var at = Vector3(index % 32, index >> 5, 0) * 6.0 + Vector3.BACK * gap * (index % 2)
		_arm(add_hull(at, index % 2, Vector3.ONE).get_body(), Vector3.UP).min_pitch = min_pitch


func _add_fortress(count):
	var body = add_hull(Vector3.ZERO, 0).get_body()
	for index in count * 4:
		_arm(body, Vector3(index % 50, 5, index / 50.0))
	add_hull(Vector3(0, 200, 0), 1, Vector3.ONE * 4, Vector3.RIGHT * 20)


func _arm(body, at):
	var turret = add_to(body, ShipTurret, {position = at})
	add_to(turret, ShipWeapon, {fire_rate = 0.0})
	return turret


## The quickest of four rounds of searches, which a busy machine disturbs least.
func _time(build, count):
	build.call(count)
	var times = []
	for attempt in 4:
		var start = Time.get_ticks_usec()
		await seconds(0.25)
		times.append(float(Time.get_ticks_usec() - start))
	clear()
	return times.min()
