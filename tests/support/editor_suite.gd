@tool
extends Suite
## Works the real editor as a user would: through its scene dock, inspector and 3D view.

const Api := preload("api.gd")

## How long the editor may take to show something, in frames, so that a busy machine has as long.
const PATIENCE := 600

var scene: Node3D


## Makes an empty scene and opens it. It is closed when the test ends.
func open_scene(root: Node3D = Node3D.new()) -> void:
	var path := "res://scratch_%d.tscn" % get_instance_id()
	var packed := PackedScene.new()
	root.name = "Scene"
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, path)
	await open(path)


func open(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	await frames(2)
	scene = EditorInterface.get_edited_scene_root()


func _exit_tree() -> void:
	EditorInterface.close_scene.call_deferred()


## Adds a new node of a class, named after it unless `properties` says otherwise.
func add(parent: Node, type, properties := {}):
	var node: Node = ClassDB.instantiate(type) if type is String else type.new()
	node.name = node.get_class()
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node, true)
	node.owner = scene
	return node


func box(size := Vector3.ONE) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


## A body with a 2 m cube for a hull.
func add_hull(properties := {}) -> RigidBody3D:
	var body = add(scene, RigidBody3D, properties)
	add(body, CollisionShape3D, {shape = box(Vector3.ONE * 2.0)})
	return body


func add_thruster(parent: Node, title: String, force: Vector3, at := Vector3.ZERO) -> ForceNode:
	return add(parent, ForceNode, {name = title, allocated = true, force = force, position = at})


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	if node:
		EditorInterface.get_selection().add_node(node)
		EditorInterface.edit_node(node)
	await frames(2)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


## Waits for `condition` to hold, and returns whether it does.
func until(condition: Callable) -> bool:
	for frame in PATIENCE:
		if condition.call():
			return true
		await frames(1)
	return false


## Waits until the editor has gone over the whole scene as it is now. To tell when, it adds a turret
## with no weapon, twice, and waits for that node's warning.
func settle() -> void:
	for lap in 2:
		# Rows are found by path, and the row of a node that has gone lingers for a frame.
		var stray = add(scene, ShipTurret, {name = "Stray%d" % Engine.get_process_frames()})
		check(await until(func(): return warning(stray) != ""), "the stray node's warning")
		scene.remove_child(stray)
		stray.free()
	await frames(2)


## The node's row in the scene dock.
func row(node: Node) -> TreeItem:
	var dock := editor_controls("SceneTreeDock")[0]
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root() if tree.is_visible_in_tree() else null
		while item:
			if item.get_metadata(0) is NodePath and item.get_metadata(0) == node.get_path():
				return item
			item = item.get_next_in_tree()
	return null


## The text of the warning sign beside the node in the scene dock.
func warning(node: Node) -> String:
	var item := row(node)
	for button in item.get_button_count(0) if item else 0:
		var tip := item.get_button_tooltip_text(0, button)
		if tip.begins_with("Node configuration warning"):
			return " ".join(tip.replace("\n", " ").split(" ", false))
	return ""


func check_warns(node: Node, fragment: String) -> void:
	await until(func(): return fragment in warning(node))
	check(fragment in warning(node), '"%s" in "%s"' % [fragment, warning(node)])


func check_clears(node: Node) -> void:
	await until(func(): return warning(node) == "")
	check_eq(warning(node), "", node.name)


func editor_controls(type: String) -> Array[Node]:
	if not has_meta(type):
		set_meta(type, EditorInterface.get_base_control().find_children("*", type, true, false))
	return get_meta(type)


## The classes that belong on a body.
func ship_classes() -> Array:
	return Api.classes().filter(
		func(type):
			return (
				ClassDB.is_parent_class(type, "Node3D")
				and ClassDB.class_has_method(type, "get_body")
			)
	)
