extends "res://tests/support/fleet_suite.gd"
## Each starter ship, dragged onto the test ground, waits there and then flies by its keys.

const FOLDER = "res://addons/pintle/starter/"
const SHIPS = ["hover_ship", "racer", "rocket", "lander", "fighter", "drone"]


func start(title):
	add_child(load(FOLDER + "test_ground.tscn").instantiate())
	var ship = load(FOLDER + title + ".tscn").instantiate()
	add_child(ship)
	await seconds(1.5)
	check_near(ship.position, Vector3.ZERO, 0.03, "left alone")
	return ship


func hold(key, duration):
	press(key)
	await seconds(duration)
	release(key)


func check_in_view(ship):
	var camera = get_viewport().get_camera_3d()
	check(ship.is_ancestor_of(camera) and camera.is_position_in_frustum(ship.position), "in view")
	check_above(camera.global_position.y, 0.5, "the camera's height")


func test_the_hover_ship_the_fighter_and_the_drone_rise_drive_turn_and_stop():
	for title in ["hover_ship", "fighter", "drone"]:
		var ship = await start(title)
		await hold(KEY_SPACE, 1.5)
		await seconds(2.0)
		check_above(ship.position.y, 5.0, title)
		await hold(KEY_W, 2.0)
		check_below(ship.linear_velocity.z, -8.0, title)
		check_in_view(ship)
		await hold(KEY_D, 0.7)
		await seconds(7.0)
		check_below(ship.rotation.y, -0.5, title)
		check_below(ship.linear_velocity.length(), 0.1, title)
		for child in get_children():
			child.free()


func test_the_racer_reaches_its_speed_jumps_the_ramp_and_brakes():
	var ship = await start("racer")
	ship.position.x = 40.0
	await hold(KEY_W, 3.6)
	check_above(ship.position.y, 5.0, "off the ramp")
	check_below(ship.linear_velocity.z, -45.0)
	check_in_view(ship)
	await hold(KEY_B, 6.0)
	check_below(ship.linear_velocity.length(), 0.1)
	check_near(ship.position.y, 0.0, 0.03)


func test_the_rocket_and_the_lander_lift_off_and_steer():
	for title in ["rocket", "lander"]:
		var ship = await start(title)
		await hold(KEY_SPACE, 4.0)
		check_above(ship.position.y, 15.0, title)
		await hold(KEY_D, 1.0)
		await seconds(1.0)
		check_above(ship.linear_velocity.x, 3.0, title)
		check_in_view(ship)
		for child in get_children():
			child.free()


func test_the_fighters_guns_clear_its_wings():
	var ship = await start("fighter")
	var target = add_ground(Vector3(20, 20, 1), Transform3D(Basis.IDENTITY, Vector3(0, 0, -30)))
	var struck = []
	for gun in ship.find_children("*", "ShipWeapon"):
		gun.hit.connect(func(collider, _point): struck.append(collider))
	await hold(KEY_F, 1.0)
	check(struck.size() >= 2 and struck.all(func(it): return it == target), struck)


func test_they_need_nothing_outside_the_addon():
	var pending = (SHIPS + ["test_ground"]).map(func(it): return FOLDER + it + ".tscn")
	while pending:
		var path = pending.pop_back()
		check(path.begins_with("res://addons/pintle/"), path)
		for dependency in ResourceLoader.get_dependencies(path):
			pending.append(dependency.rsplit("::", true, 1)[-1])


func test_a_node_beneath_a_2d_body_says_so():
	var flat = add_to(self, RigidBody2D, {name = "Flat"})
	expect_error('"Flat" is a 2D body')
	check(not add_to(add_to(flat, Node3D), HoverDrive).is_active())
	add_to(add_to(flat, SubViewport), ShipTurret)
	await ticks(2)
