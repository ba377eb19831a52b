extends "res://tests/support/design_suite.gd"
## A design uses the game's files only where the game allows it.

const FLAME = "res://addons/pintle/effects/flame.tscn"
const FOLDER = "res://tests/fixtures/templates"
const SKIFF = "res://demo/kit/models/skiff.tscn"
const PLATING = "res://demo/kit/materials/hull_dark.tres"


func test_scenes_meshes_and_materials_go_by_their_paths():
	var ship = _fancy_ship()
	template.allowed_paths = [FLAME, "res://demo/kit/", FOLDER]
	var copy = copy_of(ship)
	var flame = copy.get_node("Engine/Flame")
	check_eq([flame.scene_file_path, flame.length, flame.color], [FLAME, 7.5, Color.CYAN])
	check_eq(flame.position, Vector3.BACK)
	check_eq(copy.get_node("Wedge").mesh, load(FOLDER + "/wedge.obj"))
	check_eq(copy.get_node("Wedge").material_override, load(PLATING))
	copy.free()


func test_the_addons_effects_lose_nothing_as_they_play():
	var ship = load("res://demo/hover_race/racer.tscn").instantiate()
	var text = ShipTemplate.write(ship)
	add_child(ship)
	await ticks(10)
	check_eq(ShipTemplate.write(ship), text)
	check_eq(ShipTemplate.get_write_warnings(), PackedStringArray())


func test_a_resource_inside_a_scene_is_found_when_that_is_not_loaded():
	var skiff = load(SKIFF).instantiate()
	var meshes = skiff.find_children("*", "MeshInstance3D").map(func(it): return it.mesh)
	var loft = meshes.filter(func(it): return it.get_script())[0]
	var faces = loft.get_faces()
	var ship = make("RigidBody3D")
	make("MeshInstance3D", {mesh = loft}, ship)
	var text = ShipTemplate.write(ship)
	ship.free()
	skiff.free()
	meshes = null
	loft = null
	check(not ResourceLoader.has_cached(SKIFF))
	template.allowed_paths = [SKIFF]
	ship = build(text)
	check_eq(ship.get_child(0).mesh.get_faces(), faces)
	check_eq(ShipTemplate.write(ship), text)
	ship.free()


func test_nothing_is_loaded_unless_it_is_allowed():
	var ship = _fancy_ship()
	var text = ShipTemplate.write(ship)
	ship.free()
	for paths in [[], [""], ["res://demo/ki", "res://addons/pintle/effects/flame"]]:
		template.allowed_paths = paths
		ship = build(text)
		check_warnings(template.get_warnings(), ["flame.tscn", "wedge.obj", "hull_dark.tres"])
		check("allowed_paths" in template.get_warnings()[0])
		check(
			(
				not ResourceLoader.has_cached(PLATING)
				and not ship.get_node("Engine/Flame").get_script()
			)
		)
		ship.free()
	template.allowed_paths = ["res://"]
	check_eq(template.get_warnings(), PackedStringArray(), "allowed after parsing")


func test_a_file_that_is_missing_or_of_another_kind_is_a_warning():
	template.allowed_paths = ["res://demo"]
	var nodes = "<Scene file='%s'/><Scene file='res://demo/no.tscn'/><ShipPart shape='%s::No'/>"
	build("<RigidBody3D>%s</RigidBody3D>" % (nodes % [PLATING, SKIFF])).free()
	check_warnings(template.get_warnings(), ["not a PackedScene", "no.tscn", "::No"])


func test_only_a_scenes_plain_exports_are_set_and_only_as_the_inspector_could():
	template.allowed_paths = [FLAME]
	var entries = ""
	for entry in [["length", "-5"], ["strength", "9"], ["process_mode", "3"], ["color", "true"]]:
		entries += "<Entry key='%s' value='%s'/>" % entry
	var scene = "<Scene file='%s'><exports>%s</exports></Scene>" % [FLAME, entries]
	var ship = build("<RigidBody3D>%s</RigidBody3D>" % scene)
	var flame = ship.get_child(0)
	check_eq([flame.length, flame.strength, flame.process_mode], [0.1, 0.0, 0])
	check_eq(flame.color, Color(1.0, 0.42, 0.08))
	ship.free()


func test_the_models_of_the_short_form_are_kept():
	DirAccess.make_dir_absolute("user://models")
	DirAccess.copy_absolute(FOLDER + "/wedge.obj", "user://models/wedge.obj")
	for folder in [FOLDER, "user://models"]:
		template.model_folder = folder
		var model = "<attached><Model mesh='wedge.obj' color='#ff0000'/></attached>"
		var ship = build("<BigShip>%s</BigShip>" % model)
		var copy = copy_of(ship)
		check_eq(copy.get_node("Model").mesh.get_faces(), ship.get_node("Model").mesh.get_faces())
		ship.free()
		copy.free()


func _fancy_ship():
	var ship = make("RigidBody3D", {}, self)
	var flame = load(FLAME).instantiate()
	flame.position = Vector3.BACK
	flame.length = 7.5
	flame.color = Color.CYAN
	make("ForceNode", {name = "Engine"}, ship).add_child(flame)
	var wedge = make("MeshInstance3D", {name = "Wedge", mesh = load(FOLDER + "/wedge.obj")}, ship)
	wedge.material_override = load(PLATING)
	return ship
