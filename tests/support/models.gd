@tool
extends RefCounted
## Makes models out of boxes, and glTF files of them.

## The volumes of the plane's meshes, in m³.
const VOLUMES = {Fuselage = 24.0, WingLeft = 4.0, WingRight = 4.0, Engine = 2.0}


static func add_mesh(parent, title, size, at := Vector3.ZERO):
	var node = MeshInstance3D.new()
	node.name = title
	if size is Vector3:
		node.mesh = BoxMesh.new()
		node.mesh.size = size
	else:
		node.mesh = size
	node.position = at
	parent.add_child(node)
	return node


## A fuselage with two wings, and an engine beneath the right one.
static func plane(span := 4.0):
	var root = Node3D.new()
	root.name = "Plane"
	var fuselage = add_mesh(root, "Fuselage", Vector3(2, 2, 6))
	var size = Vector3(span, 0.5, 2)
	add_mesh(fuselage, "WingLeft", size, Vector3.LEFT * (1 + span / 2))
	var wing = add_mesh(fuselage, "WingRight", size, Vector3.RIGHT * (1 + span / 2))
	add_mesh(wing, "Engine", Vector3(1, 1, 2), Vector3(1, -0.75, 0))
	return root


## Writes `model` to a glTF file, and frees it.
static func write(model, path):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	for node in model.find_children("*", "", true, false):
		node.owner = model
	document.root_node_mode = GLTFDocument.ROOT_NODE_MODE_MULTI_ROOT
	document.append_from_scene(model, state)
	document.write_to_filesystem(state, path)
	model.free()


## The scene that `model` becomes by way of a glTF file.
static func through_gltf(model) -> PackedScene:
	write(model, "user://model.glb")
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_file("user://model.glb", state)
	var root = document.generate_scene(state)
	root.name = "Model"
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
