extends RefCounted
## Builds the scenes that the tutorial draws as trees, as a reader would.

const FOLDERS = ["res://addons/pintle/starter/", "res://addons/pintle/effects/"]


## The first tree beneath a heading of the tutorial.
static func beneath(heading) -> String:
	var page = FileAccess.get_file_as_string("res://examples/first-ship.md")
	return page.get_slice("# " + heading + "\n", 1).get_slice("```", 1).trim_prefix("text\n")


## Adds a tree's nodes to `parent`, which is outside the scene tree.
static func build(tree, parent):
	var line_form = RegEx.create_from_string(r"^([│├└─ ]*)(\S+) *(.*)$")
	var above = [parent]
	for line in tree.split("\n", false):
		var found = line_form.search(line)
		var node = _make(found.get_string(2))
		above.resize(found.get_string(1).length() / 3 + 1)
		above[-1].add_child(node, true)
		above.append(node)
		for step in found.get_string(3).split("; ", false):
			if step == "Ship > Fit Thrusters":
				node.fit_thrusters()
			else:
				var property = step.get_slice(": ", 0)
				node.set(property, _value(node, property, step.get_slice(": ", 1)))


static func _make(title):
	for folder in FOLDERS:
		if ResourceLoader.exists(folder + title):
			return load(folder + title).instantiate()
	return ClassDB.instantiate(title)


static func _value(node, property, text):
	var info = node.get_property_list().filter(func(it): return it.name == property)[0]
	if info.hint == PROPERTY_HINT_ENUM:
		return Array(info.hint_string.split(",")).find_custom(func(it): return it.begins_with(text))
	if info.type == TYPE_OBJECT:
		return ClassDB.instantiate(text)
	return str_to_var("Vector3" + text if info.type == TYPE_VECTOR3 else text)
