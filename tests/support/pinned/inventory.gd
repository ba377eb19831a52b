extends RefCounted
## What a tree of nodes is made of, in a form that a file can hold.

const Api = preload("../api.gd")
const Plain = preload("plain.gd")

## What counts on Godot's own classes. On Pintle's, every stored property does.
const ENGINE_PROPERTIES = {
	BoxShape3D = ["size"],
	CapsuleShape3D = ["radius", "height"],
	CollisionShape3D = ["shape"],
	CylinderShape3D = ["radius", "height"],
	Node3D = ["position", "rotation", "scale", "visible"],
	RigidBody3D = ["mass"],
	SphereShape3D = ["radius"],
}


## By path from `root`, each node's class and properties.
static func of(root) -> Dictionary:
	var nodes = {}
	for node in [root] + root.find_children("*"):
		nodes[String(root.get_path_to(node))] = _describe(node, root)
	return nodes


static func _describe(value, root):
	if value is Array:
		return range(value.size()).map(func(index): return _describe(value[index], root))
	if not value is Object:
		return Plain.of(value, root)
	var description = {"class": value.get_class()}
	for property in _properties(value):
		var held = value.get(property)
		description[property] = Plain.of(held, root) if held is Node else _describe(held, root)
	return description


static func _properties(object):
	var names = []
	for type in ENGINE_PROPERTIES:
		if object.is_class(type):
			names += ENGINE_PROPERTIES[type]
	if object.get_class() in Api.classes():
		for property in Api.properties(object.get_class()):
			if property.usage & PROPERTY_USAGE_STORAGE:
				names.append(property.name)
	return names
