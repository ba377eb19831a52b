extends "res://tests/support/combat_suite.gd"
## A turret fires when its shot would hit, however it, its guns and its target move.

const LANE = 3000.0


func test_a_slow_turret_wastes_no_shot_on_a_far_target():
	for rate in RATES:
		await set_tick_rate(rate)
		var counts = []
		for speed in [0.0, 1200.0]:
			for bearing in [0.21, 0.47, -0.66]:
				var at = Vector3(0, 0, 5000) + Vector3.UP * LANE * (counts.size() - 3)
				var gun = {fire_rate = 0.1, max_range = 2000.0, projectile_speed = speed}
				counts.append(_arm(add_box(at), {turn_rate = 0.3}, gun))
				var away = Vector3.FORWARD.rotated(Vector3.UP, bearing) * 1500.0
				add_hull(at + away, 1, Vector3.ONE * 3, Vector3(15, 0, 0))
		await seconds(4.5)
		for count in counts:
			check_eq([count.shots, count.hits], [1, 1], "at %d Hz" % rate)
		clear()


func test_it_fires_at_a_marker_that_has_no_shape():
	var count = _arm(add_box(Vector3.ZERO))
	count.turret.target = add_to(self, Marker3D, {position = Vector3(40, 9, -80)})
	await seconds(2.5)
	check_above(count.shots, 20)


func test_it_allows_for_a_gun_that_is_turned_on_it():
	var counts = []
	for turn in [Vector3(0.05, -0.08, 0), Vector3(0, 1.2, 0), Vector3(0.3, 0, 1)]:
		for is_late in [false, true]:
			var count = _lane(counts, Vector3.ONE * 2)
			if is_late:
				count.gun.fired.connect(count.gun.set_rotation.bind(turn), CONNECT_ONE_SHOT)
			else:
				count.gun.rotation = turn
	await _check_fire(counts, 20, 0.95)


func test_spread_and_sway_neither_jam_it_nor_are_aimed_away():
	var counts = []
	var jolted = _lane(counts, Vector3.ONE).gun
	var swayed = _lane(counts, Vector3.ONE).gun
	jolted.fired.connect(func(): jolted.rotation.y = 0.05 if jolted.rotation.y < 0.0 else -0.05)
	for step in 180:
		swayed.rotation.x = 0.06 * sin(step * 0.4)
		await ticks(1)
	for count in counts:
		check_above(count.shots, 26, "of 30")
		check_below(count.hits, count.shots / 2.0, "0.05 rad is 5 m off")


func test_a_script_may_raise_the_gun_of_a_turret_that_only_turns():
	var count = _arm(add_box(Vector3.ZERO), {min_pitch = 0.0, max_pitch = 0.0})
	var target = add_box(Vector3(30, 20, -60), Vector3.ONE * 3, Vector3.UP * 4)
	count.turret.target = target
	count.gun.projectile_speed = 0.0
	for step in 180:
		var line = count.turret.to_local(target.position) - count.gun.position
		count.gun.rotation.x = atan2(line.y, Vector2(line.x, line.z).length())
		await ticks(1)
	check_above(count.hits, 24)


func test_each_of_its_guns_hits_whatever_its_place_and_speed():
	var twin = _arm(add_box(Vector3.ZERO), {}, {position = Vector3(-1.5, 0, -1), fire_rate = 3.0})
	var other = add_to(twin.turret, ShipWeapon, {position = Vector3(1.5, 0, -1), fire_rate = 3.0})
	add_hull(Vector3(20, 10, -70), 1, Vector3.ONE)
	var mixed = _arm(add_box(Vector3.UP * LANE), {}, {fire_rate = 3.0})
	var shell = add_to(mixed.turret, ShipWeapon, {projectile_speed = 120.0, fire_rate = 3.0})
	add_hull(Vector3(-30, LANE, -90), 1, Vector3.ONE * 2, Vector3(20, 0, 0))
	var counts = [twin, mixed, tally(other), tally(shell)]
	await _check_fire(counts, 6, 0.99)


func test_it_leads_a_target_that_falls_or_speeds_up():
	for rate in RATES:
		await set_tick_rate(rate)
		var counts = []
		for push in [Vector3(0, -9.8, 0), Vector3(15, 0, 5)]:
			var count = _lane(counts, Vector3.ONE * 2, Vector3(-30, 40, -220))
			count.target.constant_force = push * count.target.mass
		await _check_fire(counts, 25, 0.9)
		clear()


func test_it_hits_from_a_base_that_a_script_moves_and_turns():
	var counts = []
	for type in [StaticBody3D, CharacterBody3D, AnimatableBody3D]:
		var at = Vector3.UP * LANE * counts.size()
		var base = add_scripted(type, at)
		counts.append(_arm(base))
		add_hull(at + Vector3(60, 10, -250), 1, Vector3.ONE)
		each_step(
			func():
				var turned = base.basis.rotated(Vector3.UP, 0.6 * step_length())
				base.transform = Transform3D(
					turned, base.position + Vector3.RIGHT * 40.0 * step_length()
				)
		)
	await _check_fire(counts, 25, 0.9)


func test_it_hits_a_fast_target_of_any_kind_of_body():
	var counts = []
	for type in [StaticBody3D, CharacterBody3D, AnimatableBody3D]:
		for speed in [0.0, 600.0]:
			var at = Vector3.UP * LANE * (counts.size() - 3)
			var target = add_scripted(type, at + Vector3(-200, 0, -150))
			counts.append(_arm(add_box(at), {target = target}, {projectile_speed = speed}))
			each_step(func(): target.position.x += 120.0 * step_length())
	await _check_fire(counts, 22, 0.9)


func test_it_leads_a_target_that_moves_once_per_frame_of_a_fast_screen():
	var target = add_scripted(CharacterBody3D, Vector3(-45, 0, -150), Vector3.ONE * 2)
	var count = _arm(add_box(Vector3.ZERO), {target = target})
	var start = Engine.get_physics_frames()
	each_step(
		func():
			var time = (Engine.get_physics_frames() - start) * step_length()
			target.position.x = -45.0 + 30.0 * floorf(time * 144.0) / 144.0
	)
	await _check_fire([count], 22, 0.75)


func _arm(body, turret_properties = {}, gun_properties = {}):
	var turret = add_to(body, ShipTurret, turret_properties.merged({position = Vector3(0, 3, 0)}))
	var properties = gun_properties.merged({position = Vector3(0, 0, -1.5), fire_rate = 10.0})
	var gun = add_to(turret, ShipWeapon, properties)
	var count = tally(gun)
	count.merge({turret = turret, gun = gun})
	return count


## Adds a turret and its enemy, out of range of all others.
func _lane(counts, size, offset = Vector3(20, 10, -100)):
	var at = Vector3.UP * 600.0 * counts.size()
	counts.append(_arm(add_box(at)))
	counts[-1].target = add_hull(at + offset, 1, size).get_body()
	return counts[-1]


## Three seconds of fire, and time for the last shot to land.
func _check_fire(counts, fewest_shots, share):
	await seconds(3.0)
	for turret in find_children("*", "ShipTurret", true, false):
		turret.enabled = false
	await seconds(1.5)
	for index in counts.size():
		var what = "gun %d at %d Hz" % [index, Engine.physics_ticks_per_second]
		check_above(counts[index].shots, fewest_shots, "shots of " + what)
		check_above(counts[index].hits, share * counts[index].shots, "hits of " + what)
