extends "res://tests/support/combat_suite.gd"
## Shots are the same at any shared velocity, go with their level, and outlast their ship.

const SHIFT = Vector3(-1000, 200, 700)


func test_a_shared_velocity_changes_no_hit_and_no_miss():
	for rate in RATES:
		await set_tick_rate(rate)
		var cases = []
		for velocity in [Vector3(250, 0, 0), Vector3(0, 0, 300), Vector3(-90, 120, -400)]:
			for aside in [0.4, -0.4, 0.6, -0.6]:
				var at = Vector3.UP * 30 * cases.size()
				var gun = add_to(add_box(at, Vector3.ONE, velocity), ShipWeapon, {fire_rate = 23.0})
				add_box(at + Vector3(aside, 0, -61), Vector3.ONE, velocity)
				cases.append([tally(gun), 23 if absf(aside) < 0.5 else 0])
		await _fire_for_a_second()
		for index in cases.size():
			check_eq(cases[index][0].hits, cases[index][1], "case %d at %d Hz" % [index, rate])
		clear()


func test_so_it_is_among_bodies_that_scripts_move():
	var counts = []
	var kinds = [RigidBody3D, CharacterBody3D, AnimatableBody3D]
	for speed in [0.0, 300.0]:
		for own in kinds:
			for other in kinds:
				var at = Vector3.UP * 30 * counts.size()
				var gun = {fire_rate = 23.0, projectile_speed = speed}
				counts.append(tally(add_to(_add_slider(own, at), ShipWeapon, gun)))
				_add_slider(other, at + Vector3.FORWARD * 61)
	await _fire_for_a_second()
	check_eq(counts.map(func(count): return count.hits), counts.map(func(_count): return 23))


func test_a_shot_from_a_fast_ship_meets_a_post_on_its_true_path():
	var gun = add_to(add_box(Vector3.ZERO, Vector3.ONE, Vector3(150, 0, 0)), ShipWeapon)
	var count = tally(gun)
	add_ground(Vector3.ONE * 0.3, Transform3D(Basis(), Vector3(26, 0, -52)))
	gun.fire()
	await seconds(0.5)
	check_eq(count.hits, 1)


func test_shots_follow_a_level_that_is_moved_and_turned_at_any_time():
	for in_step in [true, false]:
		for wait in [5, 28, 29, 30]:
			var duel = _add_duel()
			await ticks(wait)
			if not in_step:
				await get_tree().process_frame
			var before = duel.gun.get_shots()
			duel.level.transform = Transform3D(Basis(Vector3.UP, 1.0), SHIFT)
			for shot in before:
				check_near(duel.gun.get_shots()[0], duel.level.transform * shot, 0.01)
			await seconds(1.0)
			check_eq(duel.victim.health, 1e6 - 10, "after %d steps" % wait)
			clear()


func test_a_game_that_shifts_each_body_shifts_the_shots_too():
	for in_step in [true, false]:
		var duel = _add_duel()
		await ticks(12)
		if not in_step:
			await get_tree().process_frame
		for body in [duel.gun.get_body(), duel.victim.get_body()]:
			body.global_position += SHIFT
		ShipWeapon.shift_shots(SHIFT)
		duel.gun.fire()
		await seconds(1.0)
		check_eq(duel.victim.health, 1e6 - 20, "the shot before and the shot after")
		clear()
	expect_error("offset must be a finite vector")
	ShipWeapon.shift_shots(Vector3.INF)


func test_no_shot_of_a_kinematic_ship_is_lost_in_a_shift():
	var gun = add_to(add_scripted(CharacterBody3D, Vector3.ZERO), ShipWeapon, {fire_rate = 60.0})
	add_scripted(CharacterBody3D, Vector3(0, 0, -52), Vector3.ONE * 2)
	var count = tally(gun)
	get_tree().create_timer(0.5, false, true).timeout.connect(set_position.bind(SHIFT))
	await _fire_for_a_second()
	check_eq([count.shots, count.hits], [60, 60])


func test_moving_only_the_ship_or_its_wrapper_leaves_its_shots():
	var duel = _add_duel()
	await ticks(5)
	duel.wrapper.position = SHIFT
	await seconds(1.0)
	check_eq(duel.victim.health, 1e6 - 10)


func test_a_shot_outlives_whatever_wraps_its_ship_and_reports_its_hit():
	for freed in ["gun", "body", "wrapper", "squadron"]:
		var duel = _add_duel()
		var heard = []
		duel.gun.hit.connect(func(collider, point): heard.append_array([collider, point.round()]))
		duel.gun.hit.connect(_use_gun.bind(duel.gun))
		await ticks(3)
		duel[freed].free()
		await seconds(1.0)
		check_eq(heard, [duel.victim.get_body(), Vector3(0, 0, -50)], freed)
		check_eq(duel.victim.health, 1e6 - 10, freed)
		clear()


func test_shots_go_with_their_level():
	var duel = _add_duel()
	await ticks(3)
	duel.level.free()
	var newcomer = add_hull(Vector3(0, 0, -52), 1)
	await seconds(1.0)
	check_eq(newcomer.health, 1e6)


func test_a_hail_of_shots_is_bundled_and_loses_no_damage():
	var body = add_box(Vector3.ZERO)
	var victim = add_hull(Vector3(0, 0, -42), 1)
	var settings = {fire_rate = 1000.0, projectile_speed = 40.0, damage = 1.0, firing = true}
	var guns = range(20).map(func(_index): return add_to(body, ShipWeapon, settings))
	await seconds(0.9)
	var flying = 0
	for gun in guns:
		gun.firing = false
		flying += gun.get_shots().size()
	check_below(flying, 2 * 4096, "of 18,000")
	await seconds(1.2)
	check_eq(victim.health, 1e6 - 18000)


func _use_gun(_collider, _point, gun: ShipWeapon):
	gun.fire()


func _add_slider(type, at):
	if type == RigidBody3D:
		var rigid = add_box(at)
		get_tree().physics_frame.connect(rigid.set_linear_velocity.bind(Vector3.RIGHT * 200.0))
		return rigid
	var body = add_scripted(type, at)
	each_step(func(): body.position.x += 200.0 * step_length())
	return body


func _fire_for_a_second():
	var guns = find_children("*", "ShipWeapon", true, false)
	await ticks(3)
	for is_firing in [true, false]:
		for gun in guns:
			gun.firing = is_firing
		await seconds(1.0)


## A level, in which a wrapped ship of a squadron fires one shot that takes half a second.
func _add_duel():
	var duel = {level = add_to(self, Node3D), victim = add_hull(Vector3(0, 0, -52), 1)}
	duel.squadron = add_to(duel.level, Node3D)
	duel.wrapper = add_to(duel.squadron, Node3D)
	duel.body = add_box(Vector3.ZERO)
	duel.body.reparent(duel.wrapper)
	add_box(Vector3(9, 0, 0)).reparent(duel.squadron)
	duel.victim.get_body().reparent(duel.level)
	duel.gun = add_to(duel.body, ShipWeapon, {projectile_speed = 98.0, fire_rate = 50.0})
	duel.gun.fire()
	return duel
