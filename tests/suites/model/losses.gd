extends "res://tests/support/model_suite.gd"
## The meshes of a model go with the parts that were made from them.


func test_a_lost_wing_flies_off_with_its_engine_and_a_repair_brings_it_back():
	var model = add_model()
	var parts = parts_of(model)
	var debris = record(parts.WingRight.detached)
	parts.Engine.destroy_mode = ShipPart.DESTROY_HIDE
	await ticks(2)
	parts.WingRight.destroy()
	await ticks(2)
	check_eq(shown(model), ["Fuselage", "WingLeft"])
	check_eq(meshes_in(debris[0]).size(), 2, "each mesh once")
	check_near(model.get_parent().mass, 3400 - 6 * 99.9, 0.01)
	parts.WingRight.repair(100.0)
	await ticks(2)
	check_eq(shown(model), ["Fuselage", "WingLeft", "WingRight"])


func test_debris_has_no_mesh_of_a_part_that_went_before():
	var parts = parts_of(add_model())
	var debris = record(parts.WingRight.detached)
	await ticks(2)
	parts.Engine.destroy()
	await ticks(2)
	parts.WingRight.destroy()
	await ticks(2)
	check_eq(meshes_in(debris[0]).size(), 1)


func test_a_wrecked_ship_leaves_each_mesh_once_and_where_it_was():
	var model = add_model()
	model.scale = Vector3(-2, 1, 1)
	var places = meshes_in(model).map(func(it): return it.global_transform)
	var copies = []
	for part in ModularShip.make_parts(model):
		part.detached.connect(
			func(it): copies.append_array(meshes_in(it).map(func(m): return m.global_transform))
		)
	await ticks(2)
	model.get_node("../ModularShip").destroy()
	await ticks(2)
	check_eq([shown(model), copies.size()], [[], 4])
	for place in places:
		check(copies.any(func(it): return it.is_equal_approx(place)), place)


func test_a_severed_engine_takes_its_mesh_and_a_save_puts_it_back():
	var model = add_model()
	var body = model.get_parent()
	var parts = parts_of(model)
	var pieces = record(body.get_node("ModularShip").separated)
	parts.WingRight.destroy_mode = ShipPart.DESTROY_SEVER
	await ticks(2)
	var whole = ShipState.capture(body)
	parts.WingRight.destroy()
	await ticks(3)
	check_eq([shown(body), shown(pieces[0])], [["Fuselage", "WingLeft"], ["Engine_"]])
	var broken = ShipState.capture(body)
	parts.Engine.destroy()
	await ticks(2)
	check_eq(shown(pieces[0]), [], "it is still that part's")
	check_eq(ShipState.restore(body, whole), OK)
	await ticks(2)
	check_eq(shown(model), ["Engine", "Fuselage", "WingLeft", "WingRight"])

	var fresh = add_model()
	var engine = parts_of(fresh).Engine
	await ticks(2)
	check_eq(ShipState.restore(fresh.get_parent(), broken), OK)
	await ticks(2)
	check_eq([shown(fresh), shown(engine.get_body())], [["Fuselage", "WingLeft"], ["Engine_"]])


func test_a_numbered_mesh_stays_its_parts_on_a_piece():
	var model = add_model(new_model())
	Models.add_mesh(model, "Hull", Vector3.ONE)
	var first = Models.add_mesh(model, "Cube_001", Vector3.ONE, Vector3.UP)
	var second = Models.add_mesh(first, "Cube_002", Vector3.ONE, Vector3.UP)
	var parts = parts_of(model)
	parts.Cube_001.separate()
	await ticks(3)
	parts.Cube_002.destroy()
	await ticks(2)
	check_eq([first.visible, second.visible], [true, false])


func test_a_root_that_is_named_after_a_mesh_does_not_go_with_it():
	var model = add_model(new_model())
	model.name = "Ship2"
	Models.add_mesh(model, "Ship", Vector3.ONE)
	Models.add_mesh(model, "Ship_tail", Vector3.ONE, Vector3.BACK)
	parts_of(model).Ship.destroy()
	await ticks(2)
	check_eq(shown(model), ["Ship_tail"])


func test_two_copies_of_a_model_keep_apart():
	var left = add_model()
	var right = left.duplicate()
	left.position.x = -10.0
	right.position.x = 10.0
	left.add_sibling(right)
	var sets = [parts_of(left), parts_of(right)]
	await ticks(2)
	check_near(sets[1].Engine.mass, sets[0].Engine.mass, 0.01)
	sets[1].WingRight.destroy()
	await ticks(2)
	sets[1].WingRight.free()
	await ticks(2)
	check_eq([shown(left).size(), shown(right)], [4, ["Fuselage", "WingLeft"]])


func test_meshes_with_no_name_are_given_one():
	var model = add_model(new_model())
	for place in 2:
		add_to(model, MeshInstance3D, {mesh = BoxMesh.new(), position = Vector3.RIGHT * place})
	ModularShip.make_parts(model)[1].destroy()
	await ticks(2)
	check_eq(model.get_children().map(func(it): return it.visible), [true, false])
