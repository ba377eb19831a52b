extends Suite
## Models come from the game's folder and never run code. Shapes stand in for missing ones.

const SHIPPED = "res://tests/fixtures/templates"
const WEDGE = AABB(Vector3(-1, 0, -3), Vector3(2, 1, 4))
const SHIP = """<BigShip color="#ff0000"><engines><Engine/></engines><attached>
	<Model name="hull" mesh="%s" scale="2"/>
	<ShipPart name="wing">
		<attached><Model mesh="%s"/></attached>
		<collisionShapes><SphereCollisionShape name="ball" radius="1"/></collisionShapes>
	</ShipPart></attached>
	<collisionShapes><BoxCollisionShape name="box" halfExtents="1,1,1"/></collisionShapes>
</BigShip>"""

var template = ShipTemplate.new()


func test_models_load_from_the_game_and_from_a_players_folder():
	DirAccess.copy_absolute(SHIPPED + "/wedge.obj", "user://wedge.obj")
	var faces = []
	for folder in [SHIPPED, "user://"]:
		template.model_folder = folder
		var ship = _build("wedge.obj", "wedge.obj")
		var hull = ship.get_node("hull")
		check_eq(template.get_warnings(), PackedStringArray(), folder)
		check_near(hull.get_aabb().position, WEDGE.position, 0.001, folder)
		check_near(hull.get_aabb().size, WEDGE.size, 0.001, folder)
		check_near(hull.scale, Vector3(2, 2, 2), 0.001)
		check_eq(_shown_shapes(ship), [], folder)
		faces.append(_signed_volume(hull.mesh))
	check_near(faces[1], faces[0], 0.01, "the faces wind as Godot's importer winds them")


func test_the_folder_may_be_named_after_parsing():
	var ship = _build("wedge.obj", "wedge.obj")
	check(template.get_warnings()[0].begins_with('line 2: model "wedge.obj" is left out'))
	check_eq(_shown_shapes(ship), ["ball", "box"])

	template.model_folder = SHIPPED
	ship = template.instantiate()
	add_child(ship)
	check_eq(template.get_warnings(), PackedStringArray())
	check_eq(_shown_shapes(ship), [])


func test_shapes_stand_in_for_one_missing_model():
	template.model_folder = SHIPPED
	var ship = _build("wedge.obj", "absent.obj")
	check(template.get_warnings()[0].contains("no such file"))
	check_eq(_shown_shapes(ship), ["ball"])
	var likeness = ship.get_node("wing/ball").get_child(0)
	check_eq(likeness.get_active_material(0).albedo_color, Color.RED)


func test_each_shape_is_shown_at_its_size():
	var sizes = {
		"BoxCollisionShape halfExtents='1,2,3'": Vector3(2, 4, 6),
		"SphereCollisionShape radius='2'": Vector3(4, 4, 4),
		"CylinderCollisionShape radius='2' height='1'": Vector3(4, 1, 4),
		"CapsuleCollisionShape radius='0.1' height='0.3'": Vector3(0.2, 0.3, 0.2),
		"CapsuleCollisionShape radius='3' height='7'": Vector3(6, 7, 6),
	}
	for shape in sizes:
		template.parse("<BigShip><collisionShapes><%s/></collisionShapes></BigShip>" % shape)
		var ship = template.instantiate()
		var solid = ship.get_node("CollisionShape3D")
		var tolerance = 0.02 * sizes[shape].length()
		check_near(solid.shape.get_debug_mesh().get_aabb().size, sizes[shape], tolerance, shape)
		check_near(solid.get_child(0).get_aabb().size, sizes[shape], tolerance, shape)
		ship.free()


func test_a_concave_face_from_an_untidy_file_covers_its_outline():
	# A 3 m by 2 m plate with a 1 m notch, facing up, from a program that writes Latin-1.
	var text = "usemtl\rv 0 0 0 0.5\rv 0 0 2 1 0 0\rv 1 0 2\rv 1 0 1\rv 2 0 1\rv 2 0 2\r"
	text += "v 3 0 2\rv 3 0 0\rl 1 3 7\rf 1 2 3 4 \\\r5 6 7 8 # top\ro Fl"
	var bytes = text.to_ascii_buffer() + PackedByteArray([0xFC, 0x67])
	FileAccess.open("user://notched.obj", FileAccess.WRITE).store_buffer(bytes)
	template.model_folder = "user://"
	var corners = _build("notched.obj", "notched.obj").get_node("hull").mesh.get_faces()
	check_eq(template.get_warnings(), PackedStringArray())
	var area = 0.0
	for at in range(0, corners.size(), 3):
		var upward = (corners[at + 2] - corners[at]).cross(corners[at + 1] - corners[at]).y
		check_above(upward, -0.001, "no triangle is turned over")
		area += upward / 2.0
	check_near(area, 5.0, 0.001)


func test_floods_of_other_warnings_do_not_hide_a_broken_model():
	_write("user://broken.obj", "v 0 0 0\nv 1,5 0 0\n")
	var models = ""
	for index in 150:
		models += "<Model mesh='absent%d.obj' tag%d='' by='me'/>" % [index, index]
	template.model_folder = "user://"
	template.parse(
		"<BigShip><attached>%s\n<Model mesh='broken.obj'/></attached></BigShip>" % models
	)
	var last = template.get_warnings()[-1]
	check(last.begins_with('line 2: model "broken.obj" is left out: on its line 2'), last)


func test_a_players_resource_never_runs_its_script():
	var script = GDScript.new()
	script.source_code = "extends ArrayMesh\nfunc _init():\n\tEngine.set_meta('ran', true)\n"
	script.reload()
	ResourceSaver.save(script.new(), "user://scripted.mesh")
	Engine.remove_meta("ran")
	_write("user://remapped.obj.remap", '[remap]\npath="user://scripted.mesh"\n')
	_write("user://remapped.obj", "")

	template.model_folder = "user://"
	var ship = _build("scripted.mesh", "remapped.obj")
	check(not Engine.has_meta("ran"))
	check_eq(template.get_warnings().size(), 2)
	check_eq(_shown_shapes(ship), ["ball", "box"])

	load("user://remapped.obj")
	check(Engine.has_meta("ran"), "Godot's own loader does run it")
	Engine.remove_meta("ran")


func test_a_path_out_of_the_folder_or_to_a_scene_is_an_error():
	template.model_folder = SHIPPED
	for path in ["../templates/wedge.obj", SHIPPED + "/wedge.obj", "ship.tscn", "ship.gd"]:
		check_eq(template.parse(SHIP % ["wedge.obj", path]), ERR_PARSE_ERROR, path)
		check_eq(template.get_error_line(), 4, path)


func _build(hull, wing):
	check_eq(template.parse(SHIP % [hull, wing]), OK, template.get_error_message())
	var ship = template.instantiate()
	add_child(ship)
	return ship


func _shown_shapes(ship):
	var shapes = ship.find_children("*", "CollisionShape3D")
	var shown = shapes.filter(func(shape): return shape.get_child_count() > 0)
	return shown.map(func(shape): return str(shape.name))


func _signed_volume(mesh):
	var corners = mesh.get_faces()
	var volume = 0.0
	for at in range(0, corners.size(), 3):
		volume += corners[at].dot(corners[at + 1].cross(corners[at + 2])) / 6.0
	return volume


func _write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
