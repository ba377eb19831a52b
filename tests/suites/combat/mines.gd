extends "res://tests/support/launcher_suite.gd"
## Projectiles that lie in wait.


func test_a_mine_waits_spares_its_team_and_goes_off_at_a_touch():
	for rate in RATES:
		await set_tick_rate(rate)
		var settings = {friendly_fire = false, projectile_lifetime = 0.0, fire_rate = 2.0}
		var tube = add_launcher(Vector3.ZERO, Missiles.mine(), settings)
		tube.fire()
		await ticks(2)
		var mine = tube.get_projectiles()[0]
		tube.get_body().position.y = 50.0
		var friend = add_hull(Vector3(-2.6, 0, 0), 1, Vector3.ONE * 4, Vector3.RIGHT)
		await seconds(0.3)
		check(friend.health == 1e6 and mine.position.x > 0.1, "nudged")
		friend.get_body().free()
		var enemy = add_hull(Vector3(0, 0, -5), 2, Vector3.ONE * 4, Vector3.BACK * 20)
		await seconds(0.4)
		check_eq([enemy.health, is_instance_valid(mine)], [1e6 - 50.0, false], "at %d Hz" % rate)
		clear()


func test_a_resting_mine_is_set_off_by_a_hurtbox_or_a_character_but_not_by_its_zone():
	for type in [Area3D, CharacterBody3D]:
		var zone = add_to(self, Area3D)
		add_to(zone, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 30.0
		var foe = add_to(self, type, {position = Vector3(0, 0, -4)})
		add_to(foe, CollisionShape3D, {shape = BoxShape3D.new()})
		var tube = add_launcher(Vector3.UP * 50, Missiles.mine(), {hit_areas = true})
		var hits = strikes(tube)
		tube.launched.connect(func(mine): mine.position = Vector3.ZERO)
		await ticks(2)
		tube.fire()
		for tick in 50:
			if foe is CharacterBody3D:
				foe.move_and_collide(Vector3.BACK * 0.1)
			else:
				foe.position.z += 0.1
			await ticks(1)
		check_eq(hits.map(func(it): return it.collider), [foe], foe.get_class())
		clear()


func test_a_mine_with_a_blast_goes_off_as_an_enemy_passes_nearest():
	var tube = add_launcher(Vector3.ZERO, Missiles.mine(), {blast_radius = 10.0})
	tube.fire()
	await ticks(2)
	tube.get_body().position.y = 50.0
	var friend = add_hull(Vector3(-3, 0, -8), 1, Vector3.ONE * 2, Vector3.BACK * 30)
	var enemy = add_hull(Vector3(3, 0, -30), 2, Vector3.ONE * 2, Vector3.BACK * 30)
	await seconds(1.5)
	# Its side passes 2 m from the mine.
	check_near(1e6 - enemy.health, 50.0 * 0.8, 1.0, "the enemy")
	check_eq(friend.health, 1e6, "a friend sets nothing off")


func test_a_ship_that_is_freed_and_built_again_has_its_mines_once():
	var tube = add_launcher(Vector3.ZERO, Missiles.mine(), {name = "Tube"})
	tube.fire()
	await ticks(4)
	var text = ShipState.capture(tube.get_body())
	tube.get_body().free()
	tube = add_launcher(Vector3.ZERO, Missiles.mine(), {name = "Tube"})
	check_eq(ShipState.restore(tube.get_body(), text), OK)
	await ticks(4)
	check_eq([tube.get_projectiles().size(), count_bodies()], [1, 2])
