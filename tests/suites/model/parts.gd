extends "res://tests/support/model_suite.gd"
## What `make_parts` makes of a model.


func test_parts_are_nested_as_the_meshes_and_share_the_mass_by_volume():
	var model = add_model()
	var body = model.get_parent()
	var parts = parts_of(model)
	check_eq(parts.keys(), ["Fuselage", "WingLeft", "WingRight", "Engine"])
	check_eq(body.get_node("Parts/Fuselage/WingRight/Engine"), parts.Engine)
	await ticks(2)
	for title in parts:
		check_near(parts[title].mass, 99.9 * Models.VOLUMES[title], 0.01, title)
	check_near(body.mass, 3400.0, 0.01)
	check_near(body.center_of_mass, Vector3(4, -0.75, 0) * 2 / 34, 0.001)
	check_eq(part_under(Vector3(-4, 0, 0)), parts.WingLeft)
	check_near(top_at(-4.9), 0.25, 0.01)
	check(is_nan(top_at(-5.1)), "beyond the tip")


func test_a_hull_with_a_shape_keeps_its_share():
	var model = add_model()
	var ship = add_to(model.get_parent(), ModularShip, {hull_mass = 420.0})
	var cube = BoxShape3D.new()
	cube.size = Vector3.ONE * 2
	add_to(model.get_parent(), CollisionShape3D, {shape = cube, position = Vector3.BACK * 4})
	check_near(parts_of(model).Fuselage.mass, 240.0, 0.01)
	check_near(ship.hull_mass, 80.0, 0.01)


func test_scale_and_mirroring_are_worked_into_the_shapes():
	var model = add_model(new_model())
	model.scale = Vector3(0.01, 0.02, 0.01)
	var wedge = PrismMesh.new()
	wedge.left_to_right = 0.0
	wedge.size = Vector3(200, 50, 100)
	Models.add_mesh(model, "Right", wedge, Vector3.RIGHT * 300)
	Models.add_mesh(model, "Left", wedge, Vector3.LEFT * 300).scale = Vector3(-1, 1, 3)
	var parts = parts_of(model)
	await ticks(2)
	check_near(parts.Left.mass / parts.Right.mass, 3.0, 1e-3)
	for side in [-1, 1]:
		check_near(top_at(side * 2.5), 0.25, 0.02, "the high end is inboard")
		check_near(top_at(side * 3.5), -0.25, 0.02)
	check(parts.Left.global_basis.is_equal_approx(Basis.IDENTITY))


func test_a_flat_mesh_is_solid_and_an_empty_one_gets_no_part():
	var model = add_model(new_model())
	var empty = Models.add_mesh(model, "Empty", ArrayMesh.new())
	Models.add_mesh(empty, "Sail", PlaneMesh.new())
	Models.add_mesh(model, "Null", null)
	Models.add_mesh(model, "Hidden", Vector3.ONE).hide()
	Models.add_mesh(model, "Line", Vector3.RIGHT)
	var parts = parts_of(model)
	check_eq(parts.keys(), ["Sail"])
	add_ground(Vector3(20, 1, 20), Transform3D(Basis.IDENTITY, Vector3.DOWN))
	model.get_parent().gravity_scale = 1.0
	await seconds(1.5)
	check_near(model.global_position.y, -0.49, 0.025, "lying on the ground")


func test_a_dense_mesh_gets_a_small_shape():
	var model = add_model(new_model())
	Models.add_mesh(model, "Ball", SphereMesh.new())
	Models.add_mesh(model, "Cube", Vector3.ONE, Vector3.RIGHT * 2)
	var parts = parts_of(model)
	check_eq(parts.Ball.shape.points.size(), 64)
	check_eq(parts.Cube.shape.points.size(), 8)
	check_near(parts.Ball.mass / parts.Cube.mass, PI / 6, 0.012)


func test_a_second_call_follows_the_model_and_keeps_the_settings():
	var model = add_model()
	var before = parts_of(model)
	var shape = before.Fuselage.shape
	before.WingLeft.max_health = 7.0
	check_eq(parts_of(model), before)
	check_eq(before.Fuselage.shape, shape, "nothing had changed")
	model.position.y = 1.0
	Models.add_mesh(model, "Fuselage_001", Vector3.ONE, Vector3.BACK * 4)
	var after = parts_of(model)
	await ticks(2)
	check_eq([after.size(), after.WingLeft, after.WingLeft.max_health], [5, before.WingLeft, 7.0])
	check_near(after.Fuselage_001.mass, 99.9, 0.01)
	check_near(top_at(-4.0), 1.25, 0.01)
	check_near(after.Engine.global_position, Vector3(4, 0.25, 0), 1e-4)


func test_a_second_call_shares_out_a_new_mass():
	var model = add_model()
	var wing = parts_of(model).WingLeft
	var before = wing.mass
	await ticks(2)
	model.get_parent().mass = 6800.0
	for call in 2:
		parts_of(model)
		await ticks(2)
		check_near(wing.mass, 2.0 * before, 0.01, "a part")
		check_near(model.get_parent().mass, 6800.0, 0.01, "the ship")


func test_by_default_the_hull_outlasts_half_of_the_parts():
	var model = add_model()
	var parts = parts_of(model)
	for part in [parts.Engine, parts.WingLeft]:
		for hit in 20:
			part.apply_damage(10.0)
		check(part.is_destroyed(), part.name)
	check_near(model.get_parent().get_node("ModularShip").health, 100.0, 1e-6)


func test_a_part_of_the_users_own_keeps_its_meshes():
	var model = add_model()
	var own = add_block(model.get_parent(), Vector3.RIGHT * 3, {name = "WingRight"})
	var parts = parts_of(model)
	check_eq(parts.keys(), ["Fuselage", "WingLeft", "WingRight"])
	check(parts.WingRight == own and own.shape is BoxShape3D)


func test_shapes_inside_the_model_count():
	var model = add_model()
	var ball = {shape = SphereShape3D.new(), position = Vector3.UP}
	add_to(model.find_child("WingLeft"), CollisionShape3D, ball)
	var keel = add_to(model, CollisionShape3D, {shape = BoxShape3D.new()})
	keel.position.z = 5.0
	var parts = parts_of(model)
	await ticks(2)
	check_eq(parts.WingLeft.shape, null, "it has a shape already")
	check_eq(part_under(Vector3(-3, 1, 0)), parts.WingLeft)
	check_near(top_at(-3.0), 1.5, 0.01)
	check(ray_at(Vector3.BACK * 5) and not part_under(Vector3.BACK * 5), "the hull's")
	keel.position.y = 2.0
	var piece = parts.WingLeft.separate()
	await ticks(3)
	check_near(top_at(0.0, 5.0), 2.5, 0.01, "moved")
	check_eq(ray_at(Vector3(-3, 1, 0)).collider, piece)


func test_a_packed_ship_is_the_same_ship():
	var model = add_model()
	var body = model.get_parent()
	model.owner = body
	remove_child(body)
	ModularShip.make_parts(model)
	var scene = PackedScene.new()
	scene.pack(body)
	body.free()
	ResourceSaver.save(scene, "user://ship.tscn")
	var copy = load("user://ship.tscn").instantiate()
	add_child(copy)
	await ticks(2)
	check_near(copy.mass, 3400.0, 0.01)
	check_eq(part_under(Vector3(-4, 0, 0)).name, "WingLeft")


func test_a_written_design_keeps_the_parts_shapes_and_masses():
	var model = add_model()
	parts_of(model)
	await ticks(2)
	var template = ShipTemplate.new()
	check_eq(template.parse(ShipTemplate.write(model.get_parent())), OK)
	model.get_parent().free()
	var copy = template.instantiate()
	add_child(copy)
	await ticks(2)
	check_near(copy.mass, 3400.0, 0.01)
	check_eq(part_under(Vector3(-4, 0, 0)).name, "WingLeft")


func test_a_static_body_in_the_model_is_warned_of():
	var model = add_model()
	var imported = add_to(model.find_child("Engine"), StaticBody3D, {name = "Imported"})
	add_to(imported, CollisionShape3D, {shape = BoxShape3D.new()})
	expect_error('static body "Model/Fuselage/WingRight/Engine/Imported"')
	ModularShip.make_parts(model)
	imported.collision_layer = 2
	ModularShip.make_parts(model)


func test_what_is_no_model_on_a_body_is_refused():
	var empty = add_model(new_model())
	var body = empty.get_parent()
	var held = Models.add_mesh(add_part(body), "Held", Vector3.ONE)
	var vast = Models.add_mesh(body, "Vast", Vector3.ONE * 1e6)
	var causes = {
		null: "the model is null",
		"text": "is not of class Node3D",
		add_to(self, Node3D): "has no physics body above it",
		empty: "has no visible mesh",
		held: "belongs to ShipPart",
		vast: "is too large",
	}
	for model in causes:
		expect_error(causes[model])
		check_eq(ModularShip.make_parts(model), [])
	check_eq(body.get_child_count(), 3)


func test_a_call_while_the_body_is_getting_ready_is_refused():
	var body = RigidBody3D.new()
	var model = Models.plane()
	body.add_child(model)
	model.ready.connect(func(): ModularShip.make_parts(model))
	expect_error("is still setting up its children")
	add_child(body)
	check_eq(body.get_child_count(), 1)


func test_a_handler_may_free_the_model_as_its_parts_arrive():
	var model = add_model()
	model.get_parent().child_entered_tree.connect(func(_child): model.queue_free())
	check_eq(ModularShip.make_parts(model).size(), 4)
	await ticks(2)
