extends Suite
## The first release's scenes and templates give the nodes that they gave then.
## The `.json` beside each file lists those.

const Inventory = preload("res://tests/support/pinned/inventory.gd")
const Plain = preload("res://tests/support/pinned/plain.gd")

const RELEASED = "res://tests/fixtures/released/"


func test_a_scene_with_every_stored_property_changed_opens_whole():
	var level = load(RELEASED + "scenes/every_property.tscn").instantiate()
	_check_inventory(level, "scenes/every_property.json")
	level.free()


func test_that_scene_survives_being_saved_again():
	var level = load(RELEASED + "scenes/every_property.tscn").instantiate()
	var scene = PackedScene.new()
	scene.pack(level)
	level.free()
	check_eq(ResourceSaver.save(scene, "user://again.tscn"), OK)
	level = load("user://again.tscn").instantiate()
	_check_inventory(level, "scenes/every_property.json")
	level.free()


func test_a_ship_that_was_packed_in_ruins_starts_whole():
	var ship = load(RELEASED + "scenes/packed_in_ruins.tscn").instantiate()
	add_child(ship)
	await ticks(2)
	_check_inventory(ship, "scenes/packed_in_ruins.json")
	check_eq(ship.get_node("Wing").health, ship.get_node("Wing").max_health)


func test_a_template_with_every_attribute_builds_the_same_ship():
	await _check_template(RELEASED + "templates/every_attribute.xml")


func test_a_template_in_the_flat_form_builds_the_same_ship():
	await _check_template("res://tests/fixtures/templates/flat_v1.xml")


func _check_template(path):
	var template = ShipTemplate.new()
	template.model_folder = "res://tests/fixtures/templates"
	check_eq(template.load_file(path), OK, template.get_error_message())
	var ship = template.instantiate()
	check_eq(template.get_warnings(), PackedStringArray())
	_check_inventory(ship, "templates/%s.json" % path.get_file().get_basename())
	add_child(ship)
	await ticks(2)


func _check_inventory(root, file):
	var inventory = Inventory.of(root)
	var released = Plain.read(RELEASED + file)
	check_eq(inventory.keys(), released.keys(), "the nodes, in order")
	check_eq(Plain.differences(inventory, released), [])
