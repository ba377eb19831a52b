extends "res://tests/support/sights_suite.gd"


func _targets(brackets):
	return brackets.marks.map(func(it): return it.target)


func test_brackets_fit_a_ship_in_view_and_show_its_side_and_health():
	add_player()
	add_camera(self, Vector3.ZERO)
	camera.fov = 90.0
	var brackets = drop(BRACKETS, self)
	var enemy = add_hull(Vector3(5, 0, -20), 1, Vector3(6, 2, 2))
	enemy.health = 250000.0
	var friend = add_hull(Vector3(0, 5, -10), 0, Vector3.ONE)
	await survey()
	check_eq(_targets(brackets), [enemy.get_body(), friend.get_body()], "and not its own")
	var screen = brackets.get_viewport_rect()
	var mark = brackets.marks[0]
	var per_metre = screen.size.y / 40.0
	check_near(mark.position.x - screen.get_center().x, 5.0 * per_metre, 0.01, "place")
	check_near(mark.radius, 3.0 * per_metre + 3.0, 0.01, "size")
	check_eq([mark.health, mark.color], [0.25, brackets.enemy_color])
	check_eq(brackets.marks[1].color, brackets.friend_color)


func test_an_arrow_points_the_way_to_turn_even_behind_the_camera():
	var ship = add_player()
	add_camera(ship, Vector3.ZERO)
	var brackets = drop(BRACKETS, ship)
	add_hull(Vector3(0, 50, 50), 0)
	var enemy = add_hull(Vector3(0, 0, 50), 1).get_body()
	var ways = {
		Vector3(900, 0, -5): Vector2.RIGHT,
		Vector3(900, 0, 0): Vector2.RIGHT,
		Vector3(9, 0, 900): Vector2.RIGHT,
		Vector3(-30, 40, 900): Vector2(-0.6, -0.8),
		Vector3(0, 0, 900): Vector2.DOWN,
	}
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		for place in ways:
			enemy.position = place
			await survey()
			check_eq(_targets(brackets), [enemy], "none for a friend")
			var mark = brackets.marks[0]
			check(mark.direction.is_equal_approx(ways[place]), "%s: %s" % [place, mark.direction])
			var half = brackets.get_viewport_rect().size / 2.0
			check_near(((mark.position - half) / half).length(), 0.7, 1e-3, "on the ring")


func test_marks_go_with_their_ships_and_outlive_the_player():
	var ship = add_player()
	add_camera(self)
	var brackets = drop(BRACKETS, self)
	var hulls = range(5).map(func(it): return add_hull(Vector3(0, 0, -20 - 10 * it), 1))
	await survey()
	hulls[0].destroy()
	hulls[1].get_body().free()
	hulls[2].free()
	ship.free()
	await ticks(2)
	check_eq(_targets(brackets), [hulls[3].get_body(), hulls[4].get_body()], "at once")
	hulls[3].get_body().process_mode = PROCESS_MODE_DISABLED
	get_tree().paused = true
	await survey()
	check_eq(_targets(brackets), [hulls[4].get_body()], "pooled is gone, and paused is not")
	camera.free()
	await ticks(2)
	check_eq(brackets.marks, [], "with no camera")


func test_an_enemys_missile_is_marked_as_one_and_neither_a_friends_nor_a_hidden_ship_is():
	var ships = [add_player(), add_hull(Vector3(30, 0, -300), 1).get_body()]
	add_camera(ships[0])
	var brackets = drop(BRACKETS, self)
	var launched = []
	for ship in ships:
		var scene = load("res://demo/cruiser/missile.tscn")
		var launcher = add_to(ship, ShipWeapon, {projectile_scene = scene, seat_fires = false})
		launcher.launched.connect(launched.append)
		launcher.fire()
		await ticks(2)
	ships[1].hide()
	await survey()
	check_eq(_targets(brackets), launched.slice(1))
	check(brackets.marks[0].is_missile)


func test_of_a_crowd_it_follows_the_nearest_enemies_and_the_group():
	add_camera(add_player())
	var brackets = drop(BRACKETS, self, {max_targets = 3, target_group = "crates"})
	for index in 10:
		add_hull(Vector3(0, 0, -10 - index * 5), 0)
	var enemies = [300, 100, 200, 400].map(
		func(z): return add_hull(Vector3(0, 0, -z), 1).get_body()
	)
	var crate = add_to(self, Marker3D, {position = Vector3(0, 0, -150)})
	crate.add_to_group("crates")
	var elsewhere = add_to(self, SubViewport, {own_world_3d = true})
	add_hull(Vector3(0, 9, -5), 1).get_body().reparent(elsewhere)
	await survey()
	check_eq(_targets(brackets), [enemies[1], crate, enemies[2]])
	brackets.max_distance = 120.0
	await survey()
	check_eq(brackets.marks.map(func(it): return it.is_friend), [false, true, true])
