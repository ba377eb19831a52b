extends "res://tests/support/autopilot_suite.gd"
# timeout: 300

const FIGHTER = Vector3(5, 1.5, 6)


func test_most_shots_of_its_fixed_guns_hit_a_fighter_that_circles():
	var builds = [add_fighter, add_hover, add_dart]
	await fly([0, 1, 2].map(func(kind): return _attack.bind(builds[kind], kind)))


func _attack(mass, build, kind):
	var layer = 2 << (2 * kind + int(mass > 1.0))
	var quarry = add_drifter(Vector3(100, 30, -300), FIGHTER, layer)
	keep_circling(quarry, [40.0, 15.0, 40.0][kind], 0.4)
	var pilot = build.call(mass)
	var touched = make_solid(pilot, layer)
	var count = _arm(pilot, layer)
	pilot.attack(quarry)
	await seconds(40.0)
	var what = label(mass, ["fighter", "hover", "dart"][kind])
	figure(1.0 - count.hits / maxf(count.shots, 1.0), 0.5, what + ": misses")
	# Its two guns could fire 400.
	figure(-count.hits, -40, what + ": hits")
	check_eq(touched, [], what)
	check_eq(failures(pilot), [], what)


func test_it_breaks_off_short_of_a_large_still_target_and_comes_round_again():
	var tower = add_ground(Vector3(40, 40, 40), Transform3D(Basis.IDENTITY, Vector3(0, 0, -300)))
	var pilot = add_fighter(1000.0)
	var touched = make_solid(pilot)
	var count = _arm(pilot, 1)
	pilot.avoid_mask = 0
	pilot.attack(tower)
	var distance = func(): return pilot.get_body().position.distance_to(tower.position)
	for run in 2:
		check_below(await time_until(func(): return distance.call() < 80.0, 30.0), 30.0, "in")
		check_below(await time_until(func(): return distance.call() > 120.0, 30.0), 30.0, "out")
	check_eq(touched, [])
	check_above(count.hits, 0.9 * count.shots)


func test_it_holds_fire_behind_a_friend_and_fails_once_its_target_is_destroyed():
	var quarry = add_drifter(Vector3(0, 0, -200), FIGHTER, 1)
	add_to(quarry, ModularShip, {team = 2, max_health = 100.0})
	var friend = add_drifter(Vector3(0, 0, -180), Vector3(20, 20, 2), 1)
	var pilot = add_fighter(1.0)
	var count = _arm(pilot, 1)
	pilot.max_speed = 1.0
	pilot.attack(quarry)
	await seconds(2.0)
	check_eq(count.shots, 0, "blocked")
	friend.free()
	await seconds(3.0)
	check_eq(failures(pilot), ["the target is destroyed"])
	check_eq(pilot.order, ShipAutopilot.ORDER_HOLD)


func test_nineteen_missiles_of_twenty_hit_a_fighter_that_weaves():
	var dart = func(mass, at):
		return add_dart(mass, at, 80.0, {max_speed = 200.0, max_turn_rate = 4.0})
	var rocket = func(mass, at):
		return add_rocket(mass, at, {thrust = 8.0, throttle = 1.0, steer_rate = 3.0})
	var salvoes = [_salvo.bind(dart, 0), _salvo.bind(rocket, 1), _salvo.bind(_add_seeker, 2)]
	await fly(salvoes)


func _add_seeker(mass, at):
	var pilot = add_fighter(mass, at, {max_speed = 120.0})
	for thruster in thrusters(drive_of(pilot)):
		thruster.force *= 3.0
	return pilot


## Each missile has one pass, and passes through the others.
func _salvo(mass, build, kind):
	var layer = 2 << (2 * kind + int(mass > 1.0))
	var quarry = add_drifter(Vector3.RIGHT * 40.0 * layer, FIGHTER, layer)
	var hull = AABB(-FIGHTER / 2.0, FIGHTER).grow(0.5)
	var dice = RandomNumberGenerator.new()
	dice.seed = layer
	var missiles = []
	for index in 20:
		var away = Vector3(dice.randfn(), dice.randfn(), dice.randfn()).normalized()
		var pilot = build.call(mass, quarry.position + away * dice.randf_range(300.0, 700.0))
		var body = pilot.get_body()
		body.quaternion = Quaternion(Vector3.UP if kind == 1 else Vector3.FORWARD, -away)
		pilot.intercept(quarry)
		var told = []
		pilot.arrived.connect(func(): told.append(true))
		missiles.append({body = body, last = body.position - quarry.position, told = told})
	quarry.linear_velocity = Vector3(0, 0, -35)
	var count = {hits = 0, told = 0}
	for tick in 20 * Engine.physics_ticks_per_second:
		var time = tick * step_length()
		var weave = Vector3(16.0 * cos(1.5 * time), 8.0 * cos(time), 0.0)
		quarry.apply_central_force(weave * quarry.mass)
		await ticks(1)
		for missile in missiles.duplicate():
			var now = missile.body.position - quarry.position
			var hit = hull.intersects_segment(missile.last, now) != null
			if hit or now.length() < 30.0 and now.length() > missile.last.length():
				count.hits += int(hit)
				count.told += int(hit and not missile.told.is_empty())
				missiles.erase(missile)
				missile.body.free()
			missile.last = now
		if missiles.is_empty():
			break
	var what = label(mass, ["darts", "rockets", "seekers"][kind])
	figure(20 - count.hits, 2, what + ": misses")
	figure(count.hits - count.told, 3, what + ": hits that arrived did not tell of")


## Gives a ship two guns, and counts their shots and hits.
func _arm(pilot, mask):
	var count = {shots = 0, hits = 0}
	for side in [-1.0, 1.0]:
		var place = {position = Vector3(0.5 * side, 0, -1), collision_mask = mask}
		var gun = add_to(pilot.get_body(), ShipWeapon, place)
		gun.fired.connect(func(): count.shots += 1)
		gun.hit.connect(func(_collider, _point): count.hits += 1)
	return count
