extends "res://tests/support/sights_suite.gd"


func test_the_lead_point_makes_a_three_four_five_triangle_whatever_moves_the_target():
	var shared = Vector3(0, 20, -7)
	var gun = add_player(Vector3.ZERO, shared).get_node("Gun")
	var velocity = Vector3(60, 0, 0) + shared
	var targets = [add_box(Vector3(0, 0, -80), Vector3.ONE, velocity)]
	targets[0].collision_mask = 0
	for type in [CharacterBody3D, AnimatableBody3D]:
		var body = add_scripted(type, Vector3(0, 0, -80))
		body.collision_layer = 0
		each_step(func(): body.position += velocity * step_length())
		targets.append(body)
	await ticks(4)
	for target in targets:
		var offset = target.global_position - gun.global_position
		var shot = gun.get_lead_point(target) - gun.global_position
		# At 100 m/s, the shot takes a hundredth of its length.
		check_near(shot, offset + Vector3(60, 0, 0) * shot.length() / 100.0, 0.05, str(target))
	gun.projectile_speed = 0.0
	check_near(gun.get_lead_point(targets[0]), targets[0].position, 1e-3, "a beam")
	gun.projectile_speed = 50.0
	check_eq(gun.get_lead_point(targets[0]), Vector3.INF, "outrun")
	expect_error("the target is null")
	check_eq(gun.get_lead_point(null), Vector3.INF)


func test_a_player_who_keeps_the_cross_on_the_marker_hits_with_any_camera():
	for rate in RATES:
		await set_tick_rate(rate)
		for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
			var ship = add_player(Vector3.ZERO, Vector3(-5, 3, 0))
			add_camera(ship, Vector3(6, 8, 20))
			camera.projection = projection
			camera.size = 120.0
			var reticle = drop(RETICLE, ship)
			var enemy = add_hull(Vector3(-15, 0, -90), 1, Vector3.ONE * 3, Vector3(20, 3, 0))
			var gun = ship.get_node("Gun")
			await survey()
			check(not reticle.is_on_target and reticle.is_in_range, "at first")
			for step in int(0.8 * rate):
				await _turn_toward_marker(gun, reticle)
			check(reticle.is_on_target, "it says so")
			var count = tally(gun)
			press(KEY_F)
			for step in rate:
				await _turn_toward_marker(gun, reticle)
			release(KEY_F)
			await seconds(1.1)
			check_eq(reticle.get_target(), enemy.get_body())
			check_above(count.shots, 4, "shots")
			check_eq(count.hits, count.shots, "hits at %d Hz" % rate)
			clear()


func test_it_leads_the_enemy_nearest_the_line_of_fire_until_that_is_gone():
	var ship = add_player()
	add_camera(ship)
	var reticle = drop(RETICLE, self)
	var heard = []
	reticle.target_changed.connect(func(it): heard.append(it.position.x if it else null))
	add_hull(Vector3(0, 0, -50), 0)
	add_hull(Vector3(0, 0, 30), 1)
	var enemies = [10, 20, 30].map(func(x): return add_hull(Vector3(x, 0, -500), 1))
	await survey()
	check(reticle.lead_position.is_finite() and not reticle.is_in_range, "far off")
	enemies[0].destroy()
	await ticks(3)
	enemies[1].get_body().free()
	await ticks(3)
	remove_child(enemies[2].get_body())
	await ticks(3)
	enemies[2].get_body().free()
	check_eq(heard, [10.0, 20.0, 30.0, null])
	check(reticle.cross_position.is_finite() and not reticle.lead_position.is_finite())
	camera.rotation.y = PI
	await ticks(3)
	check_eq(reticle.cross_position, Vector2.INF, "looking back")
	camera.reparent(self)
	camera.rotation.y = 0.0
	ship.free()
	await ticks(3)
	check_eq(reticle.cross_position, Vector2.INF, "with no ship")
	add_player()
	await survey()
	check(reticle.cross_position.is_finite(), "the next ship")


func test_with_mouse_aim_the_ring_shows_the_aim_and_the_cross_comes_to_it():
	var ship = add_player()
	add_to(ship, ThrusterDrive, {gyro_acceleration = 4.0})
	add_camera(self)
	var seat = ship.get_node("Seat")
	var reticle = drop(RETICLE, ship)
	await survey()
	check_eq(reticle.aim_position, Vector2.INF, "without")
	seat.mouse_aim = true
	seat.set_aim_direction(Vector3(0.3, 0.1, -1))
	await ticks(3)
	var expected = camera.unproject_position(Vector3(0.3, 0.1, -1).normalized() * 200.0)
	check_near(reticle.aim_position.distance_to(expected), 0.0, 0.1, "the ring")
	check_above(reticle.cross_position.distance_to(expected), 3.0, "the cross lags")
	await seconds(2.0)
	check_near(reticle.cross_position.distance_to(expected), 0.0, 0.2, "and arrives")
	seat.set_aim_direction(Vector3(1, 0, 1))
	await ticks(3)
	var edge = reticle.get_viewport_rect().size * Vector2(0.9, 1.0)
	check_above(reticle.aim_position.x, edge.x, "behind, it keeps to the edge")


func test_on_a_tank_the_cross_follows_the_turret_to_the_cursor():
	var tank = add_player()
	add_camera(self, Vector3(0, 20, 40))
	var turret = add_to(tank, ShipTurret, {auto_fire = false})
	add_to(turret, ShipWeapon, {position = Vector3(0, 0, -2)})
	var reticle = drop(RETICLE, tank)
	turret.aim_at(Vector3(-15, 2, -20))
	await seconds(1.2)
	var cursor = camera.unproject_position(turret.aim_point)
	check_near(reticle.cross_position.distance_to(cursor), 0.0, 0.1)


func test_of_ships_that_each_carry_one_only_the_players_shows_and_it_goes_with_the_seat():
	add_camera(self)
	var ships = [add_player(Vector3(0, 0, -10)), add_player(Vector3(5, 0, -30))]
	var reticles = ships.map(func(it): return drop(RETICLE, it))
	var shown = func(): return reticles.map(func(it): return it.cross_position.is_finite())
	await survey()
	check_eq(shown.call(), [true, false], "the nearer")
	ships[0].get_node("Seat").occupied = false
	await survey()
	check_eq(shown.call(), [false, true], "the occupied")
	var pod = add_to(ships[1], ShipPart, {shape = BoxShape3D.new(), position = Vector3.UP * 2})
	ships[1].get_node("Seat").reparent(pod)
	await survey()
	var piece = pod.separate()
	await survey()
	check_eq(reticles[1].get_ship(), piece, "an escape pod")


func test_each_half_of_a_split_screen_has_its_own_and_a_pooled_ship_comes_back():
	var ships = [add_player(Vector3(-50, 0, 0)), add_player(Vector3(50, 0, 0))]
	var reticles = []
	for ship in ships:
		var view = add_to(self, SubViewport)
		add_camera(view, ship.position + Vector3(0, 0, 10))
		reticles.append(drop(RETICLE, view, {body = ship}))
	await survey()
	for reticle in reticles:
		check_near(reticle.cross_position.distance_to(Vector2(256, 256)), 0.0, 0.01, "the middle")
	remove_child(ships[0])
	await survey()
	check_eq(reticles.map(func(it): return it.get_ship()), [null, ships[1]], "not the other's")
	add_child(ships[0])
	await survey()
	check(reticles[0].cross_position.is_finite(), "back")


## Goes by the screen alone, as a player does.
func _turn_toward_marker(gun, reticle):
	await ticks(1)
	var frame = Engine.get_process_frames()
	if gun.get_meta("frame", -1) != frame:
		gun.set_meta("frame", frame)
		var gap = (
			(reticle.lead_position - reticle.cross_position) / reticle.get_viewport_rect().size.y
		)
		gun.rotation += Vector3(-gap.y, -gap.x, 0) * 1.2
