extends Suite
## Ships built from the two version 1 files fly, fight and come apart as their XML says.

const NESTED = "res://tests/fixtures/templates/nested_v1.xml"
const FLAT = "res://tests/fixtures/templates/flat_v1.xml"


func test_the_player_flies_the_nested_form_from_an_added_seat():
	set_gravity(Vector3.ZERO)
	var ship = _launch(NESTED)
	await ticks(1)
	press(KEY_W)
	await ticks(10)
	check_eq(ship.linear_velocity, Vector3.ZERO, "with no seat, keys do nothing")
	ship.add_child(PilotSeat.new())
	await seconds(10.0)
	check_near(ship.linear_velocity, Vector3(0, 0, -30), 0.3, "maxspeed")
	release(KEY_W)
	await seconds(6.0)
	check_below(ship.linear_velocity.length(), 0.1, "it brakes")
	press(KEY_A)
	await seconds(3.0)
	check_near(ship.angular_velocity.length(), deg_to_rad(45.0), 0.02, "maxturnrate")


func test_the_flat_form_flies_under_gravity_on_bare_engines():
	var ship = _launch(FLAT)
	var drive = ship.get_node("ThrusterDrive")
	await seconds(1.0)
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 20.0, 0.5)
	drive.linear_input = Vector3.FORWARD
	await seconds(8.0)
	check_near(ship.linear_velocity, Vector3.FORWARD * drive.max_speed, 0.01 * drive.max_speed)
	check_near(ship.position.y, 0.0, 0.5, "it holds its height")


func test_a_nested_part_takes_its_children_and_fires_its_events():
	set_gravity(Vector3.ZERO)
	var ship = _launch(NESTED)
	var hull = ship.get_node("ModularShip")
	var messages = []
	hull.announced.connect(messages.append)
	await ticks(2)
	check_eq([ship.mass, hull.health, hull.max_health, hull.shield], [1000.0, 300.0, 400.0, 50.0])

	_shoot(Vector3(4, 0, 0), 90.0)
	check_near(ship.get_node("wing").health, 30.0, 0.001, "75% of what passed the shield")
	check_near(hull.health, 290.0, 0.001)
	_shoot(Vector3(4, 0, 0), 40.0)
	await ticks(3)
	check(ship.get_node("wing/tip").is_destroyed())
	check(not ship.get_node("wing/tip/gun").is_active())
	check_eq(messages, ["Shield coil lost"])
	check_near(hull.shield_recharge_rate, 1.0, 0.001)
	check_near(ship.mass, 800.0, 0.001)
	var acceleration = ship.get_node("ThrusterDrive").get_max_acceleration(Vector3.FORWARD)
	check_near(acceleration, 6000.0 / 800.0, 0.1)


func test_each_entity_passes_its_hits_to_the_part_of_its_name():
	set_gravity(Vector3.ZERO)
	var ship = _launch(FLAT)
	var hull = ship.get_node("ModularShip")
	var messages = []
	hull.announced.connect(messages.append)
	await ticks(2)
	_shoot(Vector3(0, 0, -4), 100.0)
	check_near(hull.health, 400.0, 0.001, "the nose is no part")
	_shoot(Vector3(-3, 0, 0), 40.0)
	check_near(ship.get_node("wing").health, 20.0, 0.001)
	_shoot(Vector3(3, 0, 0), 40.0)
	await ticks(3)
	check(ship.get_node("wing").is_destroyed() and ship.get_node("tail").is_destroyed())
	check(not ship.get_node("spare").is_active() and ship.get_node("Engine").is_active())
	check_eq([ship.get_node("laser").damage, hull.boost_recharge_rate], [6.0, 0.5])
	check_eq(messages, ["[b]Flügel[/b] & tail lost"])
	check_eq(_ray(Vector3(3, 0, 0)), {}, "the wing is gone")
	var meshes = ship.get_node("wing").find_children("*", "MeshInstance3D")
	check_eq(meshes.map(func(mesh): return mesh.is_visible_in_tree()), [false, false])


func test_weapons_and_turrets_hit_another_team():
	set_gravity(Vector3.ZERO)
	var heron = _launch(NESTED, Vector3(0, 0, -40))
	var gull = _launch(FLAT)
	gull.get_node("laser").firing = true
	await seconds(3.0)
	check_below(heron.get_node("ModularShip").health, 300.0, "the laser")
	var losses = gull.get_node("ModularShip").health < 500.0
	check(losses and heron.get_node("top").get_current_target() == gull, "the turret")


func test_a_saved_scene_of_the_ship_works_alone():
	set_gravity(Vector3.ZERO)
	var original = _build(FLAT)
	var scene = PackedScene.new()
	check_eq(scene.pack(original), OK)
	check_eq(ResourceSaver.save(scene, "user://gull.tscn"), OK)
	var ship = load("user://gull.tscn").instantiate()
	check_eq(ship.get_tree_string(), original.get_tree_string())
	original.free()
	add_child(ship)
	await ticks(2)
	check_eq([ship.mass, ship.get_node("wing").health], [1250.0, 40.0])
	_shoot(Vector3(3, 0, 0), 80.0)
	check_eq(ship.get_node("laser").damage, 6.0)


func test_two_ships_of_one_template_share_no_damage():
	var template = ShipTemplate.new()
	template.load_file(FLAT)
	var ships = [template.instantiate(), template.instantiate()]
	ships[1].position.x = 50.0
	for ship in ships:
		add_child(ship)
	await ticks(1)
	ships[0].get_node("wing").destroy()
	check_eq(ships.map(func(ship): return ship.get_node("laser").damage), [6.0, 12.0])


func _build(path):
	var template = ShipTemplate.new()
	check_eq(template.load_file(path), OK, template.get_error_message())
	return template.instantiate()


func _launch(path, at = Vector3.ZERO):
	var ship = _build(path)
	ship.position = at
	add_child(ship)
	return ship


func _ray(through):
	var query = PhysicsRayQueryParameters3D.create(through + Vector3.UP * 9.0, through)
	return get_world_3d().direct_space_state.intersect_ray(query)


func _shoot(at, amount):
	var hit = _ray(at)
	check(ModularShip.apply_hit(hit.collider, hit.shape, amount, null))
