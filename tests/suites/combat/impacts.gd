extends "res://tests/support/combat_suite.gd"
## What a hit does and tells: pushes, blasts, damage types, teams and hurtboxes.


class Hurtbox:
	extends Area3D
	var taken = 0.0

	func take_damage(amount):
		taken += amount


func test_an_impulse_conserves_momentum_about_the_point_hit():
	for rate in RATES:
		await set_tick_rate(rate)
		var crate = add_box(Vector3(1, 0.5, -20), Vector3(4, 2, 2))
		crate.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		var gun = add_gun(Vector3.ZERO, {impulse = 500.0})
		var seen = []
		var note = func(hit):
			var state = PhysicsServer3D.body_get_direct_state(crate.get_rid())
			var linear = state.linear_velocity * crate.mass
			var own = state.inverse_inertia_tensor.inverse() * state.angular_velocity
			seen.append_array([linear, own, own + (crate.position - hit.point).cross(linear)])
		gun.struck.connect(note)
		await ticks(1)
		gun.fire()
		await seconds(0.2)
		check_near(seen[0], Vector3(0, 0, -500), 0.01, "at %d Hz" % rate)
		check_near(seen[1], Vector3(250, -500, 0), 0.1, "its spin")
		check_near(seen[2], Vector3.ZERO, 0.1, "about the point")
		check_near(crate.linear_velocity, Vector3(0, 0, -0.5), 1e-4, "and it flies on")
		clear()


func test_struck_names_the_part_and_the_shield_names_the_attacker():
	for rate in RATES:
		await set_tick_rate(rate)
		var ship = add_hull(Vector3(0, 0, -20), 1)
		ship.max_shield = 3.0
		ship.resistances = {&"laser": 0.5, &"ion": 0.0}
		var armour = {
			shape = BoxShape3D.new(), position = Vector3.BACK * 3, damage_absorption = 1.0
		}
		var plate = add_to(ship.get_body(), ShipPart, armour.merged({resistances = {"laser": 0.4}}))
		var gun = add_gun(Vector3.ZERO, {damage = 40.0, damage_type = &"laser"})
		var hits = strikes(gun)
		var shielded = []
		ship.shield_hit.connect(func(amount, source): shielded.append([amount, source]))
		await ticks(1)
		gun.fire()
		await seconds(0.2)
		var hit = hits[0]
		check_eq([hit.collider, hit.part, hit.source], [ship.get_body(), plate, gun.get_body()])
		check_eq([hit.damage, hit.damage_type, hit.direct], [40.0, &"laser", true])
		check_near(hit.point, Vector3(0, 0, -16.5), 1e-3)
		check_near(hit.normal, Vector3.BACK, 1e-3)
		check_eq(shielded, [[3.0, gun.get_body()]])
		check_near(plate.health, 100.0 - (40.0 * 0.5 * 0.4 - 3.0), 1e-9, "at %d Hz" % rate)
		clear()


func test_scripts_deal_typed_damage_and_resistances_are_checked_and_saved():
	var ship = add_hull(Vector3.ZERO, 1)
	ship.set_resistance(&"ion", 0.0)
	ship.set_resistance(&"fire", 2.0)
	for type in [&"ion", &"fire", &"other"]:
		ship.apply_typed_damage(10.0, type, null)
	check_eq(ship.health, 1e6 - 30.0)
	for bad in [{&"ion": NAN}, {&"ion": "none"}, {3: 1.0}]:
		expect_error("resistances must be a dictionary of names and finite factors")
		ship.resistances = bad
	var save = ShipState.capture(ship.get_body())
	ship.resistances = {}
	check_eq(ShipState.restore(ship.get_body(), save), OK)
	check_eq(ship.resistances, {&"fire": 2.0, &"ion": 0.0})
	check(ship.resistances.is_read_only(), "so that no change to the copy is lost unnoticed")
	var copy = ship.duplicate()
	check_eq(copy.resistances, ship.resistances)
	copy.free()


func test_collisions_have_a_type():
	var ships = [0, 1].map(func(it): return add_hull(Vector3(5 * it, 0, 0), it))
	ships[0].get_body().linear_velocity = Vector3.RIGHT * 20
	ships[0].resistances = {&"collision": 0.0}
	for ship in ships:
		ship.collision_damage = 1.0
	await seconds(0.3)
	check(ships[0].health == 1e6 and ships[1].health < 1e6)


func test_without_friendly_fire_a_teammate_stops_shots_unharmed():
	var friend = add_hull(Vector3(0, 0, -20), 1)
	var enemy = add_hull(Vector3(5, 0, -20), 2)
	var settings = {friendly_fire = false, impulse = 100.0, blast_radius = 6.0}
	var gun = add_to(add_hull(Vector3.ZERO, 1).get_body(), ShipWeapon, settings)
	var hits = strikes(gun)
	var count = tally(gun)
	await ticks(1)
	gun.fire()
	await seconds(0.2)
	check_eq([friend.health, friend.get_body().linear_velocity, count.hits], [1e6, Vector3.ZERO, 0])
	check_near(enemy.health, 1e6 - 5.0, 1e-3)
	check_eq(hits.map(func(it): return [roundi(it.damage), it.direct]), [[0, true], [5, false]])


func test_a_hurtbox_is_hit_but_not_its_own_or_a_zone_around_the_gun():
	for rate in RATES:
		await set_tick_rate(rate)
		var walker = add_scripted(CharacterBody3D, Vector3(0, 0, -30))
		var hurtbox = _add_area(walker, Vector3.ONE)
		var ship = add_hull(Vector3(20, 0, -30), 1, Vector3.ONE)
		var wing = add_to(ship.get_body(), ShipPart, {damage_absorption = 1.0})
		_add_area(wing, Vector3.ONE * 3)
		var zone = _add_area(self, Vector3(99, 99, 20))
		var guns = [0, 20].map(func(x): return add_gun(Vector3.RIGHT * x, {hit_areas = true}))
		guns.append(add_gun(Vector3.BACK * 0.1 + Vector3.UP * 0.4))
		guns[2].get_body().collision_layer = 0
		guns[2].get_body().collision_mask = 0
		guns[2].collision_mask = 8
		var own = _add_area(guns[0].get_body(), Vector3.ONE)
		own.position.z = -3.0
		await ticks(1)
		for gun in guns:
			gun.struck.connect(func(hit): hit.collider.take_damage(hit.damage))
			gun.fire()
		await seconds(0.3)
		check_eq([hurtbox.taken, own.taken, zone.taken], [10.0, 0.0, 0.0], "at %d Hz" % rate)
		check_eq([wing.health, ship.health], [90.0, 1e6], "a part's own hurtbox")
		clear()


func test_a_shots_blast_reaches_each_ship_once_and_not_its_own():
	for rate in RATES:
		await set_tick_rate(rate)
		var own = add_hull(Vector3.ZERO, 0)
		var ships = [0, 7, 13].map(func(x): return add_hull(Vector3(x, 0, -8), 1))
		# More shapes than one query returns.
		for index in 150:
			add_to(ships[1].get_body(), CollisionShape3D, {shape = BoxShape3D.new()})
		var crate = add_box(Vector3(0, 3, -6))
		var settings = {blast_radius = 10.0, damage = 100.0, impulse = 4000.0}
		var gun = add_to(own.get_body(), ShipWeapon, settings)
		var hits = strikes(gun)
		await ticks(2)
		gun.fire()
		await seconds(0.2)
		for pair in [[own, 0.0], [ships[0], 100.0], [ships[1], 50.0], [ships[2], 0.0]]:
			check_near(1e6 - pair[0].health, pair[1], 0.01, "at %d Hz" % rate)
		check_near(crate.linear_velocity, Vector3.UP * 3.0, 0.01, "three quarters of the push")
		check_eq(own.get_body().linear_velocity, Vector3.ZERO)
		check_eq(hits.size(), 3)
		clear()


func test_a_scripts_blast_reaches_each_ship_of_its_world_once_and_pushes():
	for rate in RATES:
		await set_tick_rate(rate)
		var ships = [4, -7, 20].map(func(x): return add_hull(Vector3(x, 0, 0), 1))
		ships[1].resistances = {&"fire": 0.5}
		var bare = {shape = BoxShape3D.new(), damage_absorption = 1.0}
		var part = add_to(add_box(Vector3(0, 0, 5.5)), ShipPart, bare)
		var crate = add_box(Vector3(0, 3, 0))
		var elsewhere = add_hull(Vector3.ZERO, 1)
		elsewhere.get_body().reparent(add_to(self, SubViewport, {own_world_3d = true}))
		await ticks(2)
		await get_tree().process_frame
		ModularShip.blast(get_world_3d(), Vector3.ZERO, 10.0, 100.0, "mine", &"fire")
		for pair in [[ships[0], 80.0], [ships[1], 25.0], [ships[2], 0.0], [elsewhere, 0.0]]:
			check_near(1e6 - pair[0].health, pair[1], 1e-3, "at %d Hz" % rate)
		check_near(part.health, 50.0, 1e-3, "a part with no hull")
		await ticks(3)
		check_near(crate.linear_velocity, Vector3.UP * 0.075, 1e-4)
		clear()
		await ticks(1)
	expect_error("must be finite")
	ModularShip.blast(self, Vector3.ZERO, NAN, 1.0, null)
	expect_error("must be a World3D")
	ModularShip.blast(null, Vector3.ZERO, 1.0, 1.0, null)


func _add_area(parent, size):
	var area = add_to(
		parent, Hurtbox, {collision_layer = 8, collision_mask = 0, monitoring = false}
	)
	area.add_child(_box_shape(size))
	return area
