extends "res://tests/support/launcher_suite.gd"
## Launchers and their missiles.


func test_a_missile_clears_its_ship_takes_its_target_and_team_explodes_once_and_is_freed():
	for rate in RATES:
		await set_tick_rate(rate)
		var cases = []
		for scene in [Missiles.dart(), Missiles.rocket()]:
			var at = Vector3.UP * 2000 * cases.size()
			var decoy = add_hull(at + Vector3(-30, 0, -100), 2)
			var enemy = add_hull(at + Vector3(40, 10, -120), 2, Vector3.ONE * 4, Vector3.RIGHT * 20)
			var settings = {target = enemy.get_body(), shots_per_fire = 2}
			var tube = add_launcher(at, scene, settings, Vector3(10, 0, -20))
			var case = {enemy = enemy, decoy = decoy, tube = tube, hits = strikes(tube), ends = []}
			tube.launched.connect(_check_launch.bind(case))
			tube.fire()
			cases.append(case)
		await time_until(func(): return cases.all(func(it): return it.hits.size() > 1), 5.0)
		await ticks(2)
		for case in cases:
			var what = "%d at %d Hz" % [cases.find(case), rate]
			check_eq([case.enemy.health, case.decoy.health], [1e6 - 100.0, 1e6], what)
			check_eq([case.ends.size(), case.hits.size()], [2, 2], what)
			check(case.hits.all(func(it): return it.source == case.tube.get_body()))
		check_eq(count_bodies(), 6, "freed")
		clear()


func _check_launch(missile, case):
	var hull = missile.get_node("ModularShip")
	check_eq([hull.team, missile.get_node("Autopilot").target], [1, case.enemy.get_body()])
	check_near(missile.linear_velocity, Vector3(10, 0, -20), 1e-3)
	hull.destroyed.connect(case.ends.append)


func test_a_turret_shoots_a_missile_down_and_it_does_no_harm():
	for rate in RATES:
		await set_tick_rate(rate)
		var enemy = add_hull(Vector3(0, 0, -250), 2)
		var turret = add_to(enemy.get_body(), ShipTurret, {position = Vector3(0, 3, 0)})
		turret.rotation.y = PI
		var flak = {max_range = 200.0, fire_rate = 20.0, projectile_speed = 600.0}
		var count = tally(add_to(turret, ShipWeapon, flak))
		var tube = add_launcher(Vector3.ZERO, Missiles.dart(), {blast_radius = 10.0})
		var hits = strikes(tube)
		tube.fire()
		await ticks(2)
		check_below(await time_until(func(): return count_bodies() == 2, 4.0), 4.0)
		check_eq([enemy.health, hits, count.hits], [1e6, [], 1], "at %d Hz" % rate)
		clear()


func test_with_no_target_it_finds_the_enemy_ahead_or_else_flies_straight_until_it_is_spent():
	var tube = add_launcher(Vector3.ZERO, Missiles.dart(), {projectile_lifetime = 1.0})
	add_hull(Vector3(20, 0, -90), 1)
	add_hull(Vector3(0, 0, 50), 2)
	check_eq(tube.get_current_target(), null, "neither a friend nor one behind")
	tube.fire()
	await seconds(0.9)
	var place = tube.get_projectiles()[0].position
	check(place.z < -20.0 and place.angle_to(Vector3.FORWARD) < 0.01, "straight on: %s" % place)
	await seconds(0.2)
	check_eq(count_bodies(), 3)
	add_hull(Vector3(30, 0, -50), 2)
	var ahead = add_hull(Vector3(-20, 0, -200), 2)
	check_eq(tube.get_current_target(), ahead.get_body())


func test_a_missile_outlives_its_ship_and_flies_on_when_its_target_has_gone():
	var enemies = [0, 300].map(func(x): return add_hull(Vector3(x, 0, -100), 2))
	var tubes = [0, 300].map(func(x): return add_launcher(Vector3(x, 0, 0), Missiles.dart()))
	var hits = strikes(tubes[0])
	for tube in tubes:
		tube.fire()
	await seconds(0.5)
	tubes[0].get_body().free()
	enemies[1].get_body().free()
	await seconds(1.5)
	check_eq([enemies[0].health, hits.size(), hits[0].source], [1e6 - 50.0, 1, null])
	check_below(tubes[1].get_projectiles()[0].linear_velocity.z, -100.0)


func test_a_near_miss_sets_off_a_blast():
	var enemy = add_hull(Vector3(4, 0, -60), 2, Vector3.ONE * 2)
	var settings = {blast_radius = 12.0, launch_speed = 300.0}
	var tube = add_launcher(Vector3.ZERO, Missiles.dart(), settings)
	tube.launched.connect(func(it): it.get_node("Engine").force *= 0.01)
	tube.fire()
	await seconds(0.4)
	# It passes 3 m from the side, and goes off within a step of 5 m of that.
	check_near(1e6 - enemy.health, 33.0, 4.6)


func test_a_rocket_with_no_target_flies_straight_on_at_speed():
	var enemy = add_hull(Vector3(500, 0, -300), 2)
	var tubes = [0, 500].map(func(x): return add_launcher(Vector3(x, 0, 0), Missiles.rocket()))
	for tube in tubes:
		tube.fire()
	await seconds(1.5)
	enemy.get_body().free()
	await seconds(4.0)
	for tube in tubes:
		var velocity = tube.get_projectiles()[0].linear_velocity
		# A quarter of 8 g holds half of the terminal speed of 90 m/s, and more.
		check_above(velocity.length(), 45.0, "speed")
		check_below(velocity.angle_to(Vector3.FORWARD), 0.02, "course")


func test_a_missile_passes_through_a_part_that_leaves_its_ship():
	var hull = add_hull(Vector3.ZERO, 1, Vector3.ONE * 2)
	var rack = add_to(hull.get_body(), ShipPart, {position = Vector3.DOWN * 3, mass = 50.0})
	rack.shape = BoxShape3D.new()
	rack.shape.size = Vector3(2, 2, 6)
	var tube = add_to(rack, ShipWeapon, {projectile_scene = Missiles.dart()})
	tube.fire()
	await ticks(4)
	var piece = rack.separate()
	await seconds(0.6)
	check_eq([rack.health, tube.get_projectiles().size()], [rack.max_health, 1])
	check_near(piece.linear_velocity, Vector3.ZERO, 1e-3, "the piece is not pushed")


func test_a_launcher_keeps_no_more_than_its_limit_out():
	var settings = {shots_per_fire = 50, fire_rate = 60.0, max_ammo = 2}
	var tube = add_launcher(Vector3.ZERO, Missiles.mine(), settings)
	tube.firing = true
	await ticks(4)
	check_eq([tube.get_projectiles().size(), count_bodies()], [64, 65])


func test_a_scene_with_the_wrong_root_gives_one_error_and_costs_nothing():
	expect_error("must be a RigidBody3D, not a Node3D")
	var tube = add_launcher(Vector3.ZERO, Missiles.pack(Node3D.new()), {max_ammo = 3})
	tube.firing = true
	await seconds(0.5)
	check_eq([tube.ammo, get_child_count()], [3, 1])
	tube.projectile_scene = Missiles.mine()
	await ticks(2)
	check_eq(tube.get_projectiles().size(), 1)


func test_a_save_puts_missiles_back_in_flight():
	for rate in RATES:
		await set_tick_rate(rate)
		var enemy = add_hull(Vector3(30, 0, -80), 2)
		var tube = add_launcher(Vector3.ZERO, Missiles.rocket(), {max_ammo = 2})
		var before = ShipState.capture(tube.get_body())
		tube.fire()
		await seconds(0.5)
		var save = ShipState.capture(tube.get_body())
		var places = []
		for run in 2:
			await seconds(0.5)
			check_eq(tube.get_projectiles().size(), 1)
			places.append(tube.get_projectiles()[0].position)
			check_eq(ShipState.restore(tube.get_body(), save), OK)
			check("projectiles" in ShipState.capture(tube.get_body()), "saved again at once")
		check_near(places[1], places[0], 0.1, "at %d Hz" % rate)
		await time_until(func(): return enemy.health < 1e6, 3.0)
		check_eq([enemy.health, tube.ammo], [1e6 - 50.0, 1])
		tube.fire()
		await seconds(0.1)
		ShipState.restore(tube.get_body(), before)
		await ticks(2)
		check_eq([count_bodies(), tube.ammo], [2, 2], "none from a future that was undone")
		var broken = save.replace('"age"', '"aeg"')
		check_eq(ShipState.restore(tube.get_body(), broken), ERR_PARSE_ERROR)
		clear()


func test_a_level_that_is_unloaded_saves_its_missiles_and_takes_them_along():
	var tube = add_launcher(Vector3.ZERO, Missiles.dart())
	var level = add_to(self, Node3D, {position = Vector3.UP * 100})
	var body = tube.get_body()
	body.reparent(level, false)
	var saves = []
	body.tree_exiting.connect(func(): saves.append(ShipState.capture(body)))
	add_hull(Vector3.BACK * 50, 2).get_body().reparent(level)
	tube.fire()
	await seconds(0.5)
	var missile = tube.get_projectiles()[0]
	var place = missile.global_position
	level.free()
	check(not is_instance_valid(missile))
	var fresh = add_launcher(Vector3.ZERO, Missiles.dart())
	check_eq(ShipState.restore(fresh.get_body(), saves[0]), OK)
	await fresh.launched
	check_near(fresh.get_projectiles()[0].global_position, place, 0.01)


func test_missiles_pass_through_a_ship_that_is_docked_with_theirs():
	var tube = add_launcher(Vector3.ZERO, Missiles.dart(), {blast_radius = 5.0})
	tube.get_body().contact_monitor = false
	var barge = add_hull(Vector3(0, 0, -8), 3)
	var ports = [add_to(tube.get_body(), ShipDock, {position = Vector3.FORWARD * 5.5})]
	ports.append(add_to(barge.get_body(), ShipDock, {position = Vector3.BACK * 2.5}))
	ports[1].rotation.y = PI
	var enemy = add_hull(Vector3(5, 0, -60), 2)
	await time_until(func(): return ports[0].get_partner() != null, 1.0)
	tube.fire()
	# 58 m at 80 m/s² take 1.2 s, with no detour.
	await seconds(1.4)
	check_eq([barge.health, roundi(1e6 - enemy.health)], [1e6, 50])


func test_a_turret_sends_one_salvo_at_a_time():
	var enemy = add_hull(Vector3(80, 0, -60), 2, Vector3.ONE * 4, Vector3.UP * 10)
	var turret = add_to(add_hull(Vector3.ZERO, 1).get_body(), ShipTurret)
	turret.position.y = 3.0
	var tube = add_to(turret, ShipWeapon, {projectile_scene = Missiles.dart()})
	var most = [0]
	each_step(func(): most[0] = maxi(most[0], tube.get_projectiles().size()))
	await seconds(4.5)
	check_eq([most[0], enemy.health], [1, 1e6 - 20.0])


func test_an_autopilot_spends_its_missiles_and_its_rounds_and_then_gives_up():
	var enemy = add_hull(Vector3(60, 0, -300), 2)
	var tube = add_launcher(Vector3.ZERO, Missiles.dart(), {max_ammo = 2})
	var body = tube.get_body()
	var count = tally(add_to(body, ShipWeapon, {max_ammo = 5, position = Vector3.FORWARD * 5}))
	add_to(body, HoverDrive)
	var pilot = add_to(body, ShipAutopilot)
	var reasons = []
	var most = [0]
	pilot.failed.connect(reasons.append)
	each_step(func(): most[0] = maxi(most[0], tube.get_projectiles().size()))
	pilot.attack(enemy.get_body())
	await time_until(func(): return reasons and not tube.get_projectiles(), 12.0)
	await seconds(1.0)
	check_eq([most[0], count.shots, enemy.health], [1, 5, 1e6 - 150.0])
	check_eq(reasons, ["the ship has no working weapon"])
