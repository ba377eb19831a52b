extends Suite
## The largest files open whole, and larger ones are turned away with the cause.

const SHIP = "<BigShip><engines><Engine/></engines>%s</BigShip>"

var template = ShipTemplate.new()


func test_the_last_of_the_most_shapes_is_solid_and_shown():
	check_eq(template.parse(SHIP % _floor_of_tiles(20000)), OK, template.get_error_message())
	var ship = template.instantiate()
	ship.gravity_scale = 0.0
	add_child(ship)
	await ticks(2)
	var ray = PhysicsRayQueryParameters3D.create(Vector3(199, 5, 99), Vector3(199, -5, 99))
	var hit = get_world_3d().direct_space_state.intersect_ray(ray)
	check_near(hit.get("position", Vector3.ZERO), Vector3(199, 0.25, 99), 0.01)
	check_eq(ship.get_node("CollisionShape3D20000/MeshInstance3D").owner, ship)


func test_too_many_shapes_are_refused():
	check_eq(template.parse(SHIP % _floor_of_tiles(20001)), ERR_PARSE_ERROR)
	check(template.get_error_message().contains("limit of 20000 collision shapes"))


func test_every_part_may_have_its_shape_in_one_place_but_no_more():
	var ball = "<SphereCollisionShape radius='1'/>"
	var part = "<ShipPart><collisionShapes>%s</collisionShapes></ShipPart>"
	var parts = "<attached>%s</attached>" % part.repeat(5000)
	check_eq(template.parse(SHIP % parts.replace("%s", ball)), OK)
	check_eq(template.parse(SHIP % parts.replace("%s", ball + ball)), ERR_PARSE_ERROR)
	check(template.get_error_message().contains("lie in one place"))


func test_a_model_of_too_many_triangles_is_left_out():
	_parse_copies_of_a_fan(2000001, 1)
	check(template.get_warnings()[-1].contains("it has 2000001 triangles"))


func test_copies_of_a_model_are_shown_up_to_fifty_million_triangles():
	_parse_copies_of_a_fan(100000, 503)
	check(template.get_warnings()[-1].ends_with("triangles in all (and 2 more like it)"))
	var ship = template.instantiate()
	add_child(ship)
	check_eq(ship.find_children("Model*", "MeshInstance3D").size(), 500)


## Tiles 1 m apart, in rows of 200 along X.
func _floor_of_tiles(count):
	var tile = "<BoxCollisionShape halfExtents='0.25,0.25,0.25' position='%d,0,%d'/>"
	var tiles = range(count).map(func(at): return tile % [at % 200, floori(at / 200.0)])
	return "<collisionShapes>%s</collisionShapes>" % "".join(tiles)


func _parse_copies_of_a_fan(triangles, copies):
	var text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2" + " 3".repeat(triangles)
	FileAccess.open("user://fan.obj", FileAccess.WRITE).store_string(text)
	template.model_folder = "user://"
	var models = "<attached>\n%s</attached>" % "<Model mesh='fan.obj'/>".repeat(copies)
	check_eq(template.parse(SHIP % models), OK)
