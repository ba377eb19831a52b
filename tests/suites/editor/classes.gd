@tool
# engine: jolt
# timeout: 300
extends "res://tests/support/editor_suite.gd"
## What every class owes the editor. A new class is found, and held to this, by itself.

## A unit as a help text gives it, and as the inspector has to show it.
const UNITS = {
	"m": "suffix:m",
	"m/s": "suffix:m/s",
	"m/s²": "suffix:m/s²",
	"s": "suffix:s",
	"1/s": "suffix:/s",
	"Hz": "suffix:Hz",
	"kg": "suffix:kg",
	"N": "suffix:N",
	"N·m": "suffix:N·m",
	"rad": "radians_as_degrees",
	"rad/s": "suffix:°/s",
	"rad/s²": "suffix:°/s²",
}

## A class, a property that picks a mode, the mode's two values, and what only the second one uses.
const MODES = [
	["ForceNode", "through_center_of_mass", true, false, ["point", "point_space"]],
	["HoverDrive", "lift_mode", 1, 0, ["climb_speed", "climb_input"]],
	["ShipPart", "destroy_mode", 0, 2, ["debris_lifetime"]],
	["ShipTurret", "auto_target", false, true, ["target_group"]],
	["ThrusterDrive", "flight_assist", false, true, ["max_speed", "max_turn_rate"]],
	["PartEffect", "operation", 4, 0, ["property", "value", "gradual"]],
]


func test_every_class_has_an_icon_of_its_own():
	var config = ConfigFile.new()
	config.load("res://addons/pintle/pintle.gdextension")
	await open_scene()
	var seen = []
	check_above(Api.classes().size(), 10)
	for type in Api.classes():
		var path = "res://addons/pintle/" + config.get_value("icons", type, "")
		check(ResourceLoader.exists(path) and path not in seen, type + " has an icon")
		seen.append(path)
		if ClassDB.is_parent_class(type, "Node"):
			var node = add(scene, type)
			await until(func(): return row(node) != null)
			check_eq(row(node).get_icon(0).resource_path, path, type + " in the scene dock")


func test_every_member_has_help():
	for type in Api.classes():
		var page = await help_page(type)
		check("Inherits:" in page, type + " has a page")
		var gap = page.find("There is currently no description")
		check(gap < 0, type + " lacks help after: " + page.substr(maxi(gap - 100, 0), 100))
		for member in members(type):
			check(member in page, "%s.%s is on the page" % [type, member])
		var markup = RegEx.create_from_string(r"\[(member|method|signal|constant|param) ")
		check(markup.search(page) == null, type + " has no broken link")


func test_numbers_have_ranges_and_show_the_units_of_their_help():
	var stated = RegEx.create_from_string(r"\b[Ii]n (%s)[.,]? " % "|".join(UNITS.keys()))
	var with_units = 0
	for type in Api.classes():
		var page = await help_page(type)
		for property in shown(type):
			var label = type + "." + property.name
			if property.type == TYPE_FLOAT and label != "PartEffect.value":
				check_eq(property.hint, PROPERTY_HINT_RANGE, label + " has a range")
			var unit = stated.search(property_help(page, property.name) + " ")
			var hints = property.hint_string.split(",")
			if unit:
				with_units += 1
				var text = unit.get_string(1)
				check(UNITS[text] in hints, "%s shows %s" % [label, text])
				check_eq("radians_as_degrees" in hints, text.begins_with("rad"), label)
	check_above(with_units, 30, "properties whose help gives a unit")


func test_long_lists_of_properties_are_grouped():
	for type in Api.classes():
		var run = 0
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
				run = 0
			elif property.usage & PROPERTY_USAGE_EDITOR:
				run += 1
				check_below(run, 9, "%s.%s's place in its group" % [type, property.name])


func test_the_inspector_hides_what_the_mode_does_not_use_and_keeps_its_value():
	await open_scene()
	for mode in MODES:
		var is_node = ClassDB.is_parent_class(mode[0], "Node")
		var object = add(scene, mode[0]) if is_node else ClassDB.instantiate(mode[0])
		EditorInterface.inspect_object(object)
		for used in [true, false, true]:
			object.set(mode[1], mode[3] if used else mode[2])
			for property in mode[4]:
				var follows = await until(func(): return is_in_inspector(property) == used)
				check(follows, "%s.%s is shown: %s" % [mode[0], property, used])
				var found = object.get_property_list().filter(func(it): return it.name == property)
				check(found[0].usage & PROPERTY_USAGE_STORAGE, property + " is saved")


func is_in_inspector(property):
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return editors.any(func(editor): return editor.get_edited_property() == property)


## The class's own properties that the inspector shows in any mode.
func shown(type):
	if not ClassDB.can_instantiate(type):
		return []
	var object = ClassDB.instantiate(type)
	for mode in MODES.filter(func(it): return it[0] == type):
		object.set(mode[1], mode[3])
	var own = Api.properties(type).map(func(it): return it.name)
	var properties = object.get_property_list()
	if object is Node:
		object.free()
	return properties.filter(func(it): return it.usage & PROPERTY_USAGE_EDITOR and it.name in own)


func members(type):
	var properties = ClassDB.class_get_property_list(type, true).filter(func(it): return it.type)
	var entries = (
		properties
		+ ClassDB.class_get_method_list(type, true)
		+ ClassDB.class_get_signal_list(type, true)
	)
	var names = Array(ClassDB.class_get_integer_constant_list(type, true))
	for entry in entries:
		if not entry.name.begins_with("_"):
			names.append(entry.name)
	return names


## The text that F1 shows.
func help_page(type):
	if not Engine.has_meta("help_is_loaded"):
		# The plugin does this on a first start, but not in a headless editor.
		Engine.set_meta("help_is_loaded", true)
		GDExtensionManager.extensions_reloaded.emit()
		await frames(2)
		await open_help("Node")
	return await open_help(type)


func open_help(type):
	var scripts = EditorInterface.get_script_editor()
	scripts.goto_help("class_name:" + type)
	await frames(2)
	for help in scripts.find_children(type, "EditorHelp", true, false):
		var label = help.find_children("*", "RichTextLabel", true, false)[0]
		# Godot lays a page out on a thread, which can crash if the editor moves on meanwhile.
		label.threaded = false
		return label.get_parsed_text()
	return ""


func property_help(page, property):
	var descriptions = page.get_slice("Property Descriptions", 1).get_slice(
		"Method Descriptions", 0
	)
	for entry in descriptions.split("●"):
		if "set_%s(" % property in entry:
			return entry.replace("\n", " ")
	return ""
