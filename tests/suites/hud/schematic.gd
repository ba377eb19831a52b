extends "res://tests/support/hud_suite.gd"


func test_parts_stand_where_they_are_seen_from_above_and_are_coloured_by_health():
	var ship = add_hull()
	var nose = add_block(ship, Vector3.FORWARD)
	var left = add_block(ship, Vector3.LEFT)
	add_block(ship, Vector3.RIGHT)
	var hud = add_hud(ship.get_body())
	nose.health = 50.0
	left.destroy()
	ship.health = 25.0
	await refresh()
	check_eq(color_at(hud, 0.5, 0.2), DAMAGED, "nose")
	check_eq(color_at(hud, 0.15, 0.8), DESTROYED, "left")
	check_eq(color_at(hud, 0.85, 0.8), HEALTHY, "right")
	check_near(color_at(hud, 0.5, 0.8).g, 0.5, 0.01, "the hull, between red and yellow")
	check_eq(color_at(hud, 0.15, 0.2), null, "empty space")
	left.repair(0.001)
	await refresh()
	check_eq(color_at(hud, 0.15, 0.8).r, 1.0, "barely alive is not destroyed")


func test_it_follows_changes_that_send_no_signal():
	var ship = add_hull()
	var part = add_block(ship, Vector3.RIGHT)
	var hud = add_hud(ship.get_body())
	ship.set_block_signals(true)
	part.set_block_signals(true)
	for case in [[0.0, DESTROYED], [100.0, HEALTHY], [50.0, DAMAGED]]:
		part.health = case[0]
		await refresh()
		check_eq(color_at(hud, 0.8, 0.4), case[1], "health %d" % case[0])


func test_it_follows_parts_that_are_added_moved_and_freed():
	var ship = add_hull()
	var hud = add_hud(ship.get_body())
	await refresh()
	check_eq(color_at(hud, 0.5, 0.4), null, "no parts, no schematic")
	var part = add_block(ship, Vector3.RIGHT, {initial_health = 50.0})
	await refresh()
	check_eq([color_at(hud, 0.2, 0.4), color_at(hud, 0.8, 0.4)], [HEALTHY, DAMAGED], "added")
	part.position = Vector3.LEFT
	await refresh()
	check_eq([color_at(hud, 0.2, 0.4), color_at(hud, 0.8, 0.4)], [DAMAGED, HEALTHY], "moved")
	add_block(ship, Vector3.BACK)
	part.free()
	await refresh()
	check_eq([color_at(hud, 0.2, 0.2), color_at(hud, 0.2, 0.8)], [HEALTHY, HEALTHY], "freed")


func test_a_small_part_under_the_belly_and_a_shapeless_one_both_show():
	var ship = add_hull()
	var ball = SphereShape3D.new()
	ball.radius = 0.2
	add_part(ship, {shape = ball, position = Vector3.DOWN, initial_health = 50.0})
	add_part(ship, {position = Vector3(0.3, 0, 0.3)}).destroy()
	var hud = add_hud(ship.get_body())
	await refresh()
	check_eq(color_at(hud, 0.5, 0.66), DAMAGED, "the ball")
	check_eq(color_at(hud, 0.67, 0.66), HEALTHY, "the ball has no corners")
	check_eq(color_at(hud, 0.8, 0.79), DESTROYED, "the mark")


func test_a_rocket_is_seen_from_the_side():
	var ship = add_hull()
	add_to(ship.get_body(), RocketEngine)
	add_block(ship, Vector3.UP, {initial_health = 50.0})
	var hud = add_hud(ship.get_body())
	await refresh()
	check_eq([color_at(hud, 0.4, 0.2), color_at(hud, 0.4, 0.8)], [DAMAGED, HEALTHY], "nose up")


func test_the_nose_is_the_drives():
	var ship = add_hull()
	add_to(ship.get_body(), HoverDrive, {rotation = Vector3(0, -PI / 2, 0)})
	add_block(ship, Vector3.RIGHT, {initial_health = 50.0})
	var hud = add_hud(ship.get_body())
	await refresh()
	check_eq([color_at(hud, 0.4, 0.2), color_at(hud, 0.4, 0.8)], [DAMAGED, HEALTHY], "+X is up")


func test_a_thousand_parts_add_no_nodes_and_are_redrawn_only_when_hit():
	var ship = add_hull()
	var hud = add_hud(ship.get_body())
	var nodes = hud.find_children("*", "", true, false).size()
	var parts = []
	for index in 1000:
		parts.append(add_block(ship, Vector3(index % 40, 1, floori(index / 40.0))))
	await refresh()
	var mesh = inside(hud, "Picture").mesh
	ship.get_body().linear_velocity = Vector3(3, 0, 0)
	ship.get_body().angular_velocity = Vector3(0, 1, 0)
	await seconds(0.5)
	check(inside(hud, "Picture").mesh == mesh, "flying redraws nothing")
	check_eq(hud.find_children("*", "", true, false).size(), nodes, "nodes")
	parts[-1].destroy()
	await refresh()
	check_eq(color_at(hud, 39.5 / 40, 24.45 / 25), DESTROYED, "the last part")
	check_eq(color_at(hud, 38.5 / 40, 24.45 / 25), HEALTHY, "its neighbour")
