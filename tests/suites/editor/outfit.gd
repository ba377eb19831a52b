@tool
# timeout: 300
extends "res://tests/support/editor_suite.gd"
## The Ship menu: parts from an imported model, and thrusters.

const Models = preload("res://tests/support/models.gd")


func menu():
	return editor_controls("PintleMenu")[0]


func choose(node, title):
	await select(node)
	check(menu().visible, "the menu shows")
	var popup = menu().get_popup()
	var titles = range(popup.item_count).map(popup.get_item_text)
	popup.index_pressed.emit(titles.find(title))
	await frames(2)


func history():
	var manager = EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene))


## Presses Ctrl+Z, or with `shift` redoes.
func undo(shift = false):
	var key = InputEventKey.new()
	key.keycode = KEY_Z
	key.command_or_control_autoremap = true
	key.shift_pressed = shift
	key.pressed = true
	get_tree().root.push_input(key)
	await frames(2)


func import(model, path):
	Models.write(model, path)
	var files = EditorInterface.get_resource_filesystem()
	await until(func(): return not files.is_scanning())
	files.update_file(path)
	files.reimport_files([path])
	await frames(3)


## Opens a scene whose root is a body, with an instance of the file at `path`.
func open_ship(path):
	await open_scene(RigidBody3D.new())
	scene.mass = 3400.0
	var model = load(path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	model.name = "Model"
	scene.add_child(model)
	model.owner = scene
	return model


func count(root, type):
	return root.find_children("*", type).size()


func save():
	EditorInterface.save_scene_as(scene.scene_file_path, false)
	return FileAccess.get_file_as_string(scene.scene_file_path)


func test_both_actions_are_undone_and_redone_whole():
	await import(Models.plane(), "res://undone.glb")
	var model = await open_ship("res://undone.glb")
	add(scene, ModularShip)
	var drive = add(scene, ThrusterDrive)
	var texts = [save()]
	await choose(model, "Make Parts from Model")
	texts.append(save())
	await choose(model, "Fit Thrusters")
	texts.append(save())
	check_eq([count(scene, "ShipPart"), count(scene, "ForceNode")], [4, 16])
	await settle()
	for node in [scene, drive] + scene.find_children("*", "ShipPart"):
		check_eq(warning(node), "", node.name)
	await choose(model, "Make Parts from Model")
	await choose(model, "Fit Thrusters")
	check_eq(history().get_history_count(), 2, "nothing had changed")
	for step in [1, 0]:
		await undo()
		check_eq(save(), texts[step], "undone")
	await check_warns(scene, "has no shape")
	await undo(true)
	await undo(true)
	check_eq(save(), texts[2], "redone")


func test_parts_survive_saving_and_a_new_import():
	await import(Models.plane(), "res://changing.glb")
	await choose(await open_ship("res://changing.glb"), "Make Parts from Model")
	scene.get_node("Parts/Fuselage/WingLeft").max_health = 7.0
	save()
	var changed = Models.plane(8.0)
	changed.get_node("Fuselage/WingRight/Engine").name = "Pod"
	await import(changed, "res://changing.glb")
	scene = EditorInterface.get_edited_scene_root()
	await check_warns(scene.find_child("Parts").find_child("Engine"), 'none called "Engine"')
	await choose(scene.get_node("Model"), "Make Parts from Model")
	save()
	var path = scene.scene_file_path
	var copy = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	var wing = copy.get_node("Parts/Fuselage/WingLeft")
	check_eq(wing.max_health, 7.0)
	check_near(wing.position.x, -5.0, 1e-3)
	check_near(absf(wing.shape.points[0].x), 4.0, 1e-3)
	check(copy.has_node("Parts/Fuselage/WingRight/Pod"))
	copy.free()


func test_a_new_mass_is_warned_of_until_it_is_shared_out():
	await import(Models.plane(), "res://heavier.glb")
	var model = await open_ship("res://heavier.glb")
	await choose(model, "Make Parts from Model")
	var hull = scene.get_node("ModularShip")
	scene.mass = 6800.0
	await check_warns(hull, "Mass has changed")
	await choose(model, "Make Parts from Model")
	await settle()
	check_eq(warning(hull), "")
	check_near(ShipFlightCheck.of(scene).get_mass(), 6800.0, 0.01)


func test_a_design_keeps_each_mesh_when_the_model_gains_one():
	await import(Models.plane(), "res://growing.glb")
	await open_ship("res://growing.glb")
	var sizes = func(ship):
		var meshes = ship.find_children("*", "MeshInstance3D", true, false)
		return meshes.map(func(it): return [it.name, it.mesh.get_aabb().size])
	var before = sizes.call(scene)
	var text = ShipTemplate.write(scene)
	var changed = Models.plane()
	Models.add_mesh(changed, "Antenna", Vector3(0.1, 3, 0.1), Vector3.UP)
	changed.move_child(changed.get_node("Antenna"), 0)
	await import(changed, "res://growing.glb")
	var template = ShipTemplate.new()
	template.allowed_paths = ["res://growing.glb"]
	check_eq([template.parse(text), template.get_warnings()], [OK, PackedStringArray()])
	var copy = template.instantiate()
	check_eq(sizes.call(copy), before)
	copy.free()


func test_a_convcol_import_is_warned_of_until_its_suffixes_are_ignored():
	var source = Models.plane()
	source.get_node("Fuselage").name = "Fuselage-convcol"
	await import(source, "res://solid.glb")
	await open_ship("res://solid.glb")
	add(scene, HoverDrive)
	await check_warns(scene.get_node("HoverDrive"), "Use Name Suffixes")
	save()
	var settings = ConfigFile.new()
	settings.load("res://solid.glb.import")
	check(settings.has_section_key("params", "nodes/use_name_suffixes"))
	settings.set_value("params", "nodes/use_name_suffixes", false)
	settings.save("res://solid.glb.import")
	EditorInterface.get_resource_filesystem().reimport_files(["res://solid.glb"])
	await frames(3)
	scene = EditorInterface.get_edited_scene_root()
	await check_clears(scene.get_node("HoverDrive"))


func test_the_menu_shows_only_for_ships_and_leaves_an_instanced_one_alone():
	await open_scene()
	await select(scene)
	check(not menu().visible)
	var ship = load("res://addons/pintle/starter/fighter.tscn").instantiate()
	scene.add_child(ship)
	ship.owner = scene
	await choose(ship, "Make Parts from Model")
	await choose(add_hull(), "Fit Thrusters")
	check_eq(history().get_history_count(), 0)


func test_a_ship_that_is_locked_at_its_height_needs_no_lift():
	await open_scene()
	var body = add_hull()
	var drive = add(body, ThrusterDrive)
	await check_warns(drive, "Ship > Fit Thrusters")
	add_thruster(body, "Main", Vector3.FORWARD)
	await check_warns(drive, "cannot rise")
	body.axis_lock_linear_y = true
	await check_clears(drive)


func test_a_2d_body_is_named_and_no_starter_ship_has_a_warning():
	await open_scene()
	await check_warns(add(add(scene, RigidBody2D), HoverDrive), "is a 2D body")
	var nodes = []
	for title in ["hover_ship", "racer", "rocket", "lander", "fighter", "drone"]:
		var ship = load("res://addons/pintle/starter/%s.tscn" % title).instantiate()
		scene.add_child(ship)
		ship.owner = scene
		scene.set_editable_instance(ship, true)
		nodes += ship.find_children("*")
	await settle()
	for node in nodes.filter(func(it): return it.has_method("get_body") and it is Node3D):
		check(row(node) and warning(node) == "", "%s: %s" % [node.name, warning(node)])
