extends "res://tests/support/modular_suite.gd"
## Puts models on weightless bodies that have no shape of their own.

const Models = preload("models.gd")


## Returns the model, which by default is the plane, read back from a glTF file. The body has
## 100 kg for each of the plane's 34 m³.
func add_model(model = null):
	var body = add_floating_body()
	body.get_child(0).free()
	body.mass = 3400.0
	if model == null:
		model = Models.through_gltf(Models.plane()).instantiate()
	body.add_child(model)
	return model


func new_model():
	var model = Node3D.new()
	model.name = "Model"
	return model


func parts_of(model):
	var named = {}
	for part in ModularShip.make_parts(model):
		named[String(part.name)] = part
	return named


func meshes_in(node):
	return node.find_children("*", "MeshInstance3D", true, false)


## The names of the meshes that show beneath `node`, sorted.
func shown(node):
	var visible_ones = meshes_in(node).filter(func(it): return it.is_visible_in_tree())
	var names = visible_ones.map(func(it): return String(it.name))
	names.sort()
	return names


## The height at which a ray from above meets a shape, or NAN.
func top_at(x, z = 0.0):
	var query = PhysicsRayQueryParameters3D.create(Vector3(x, 50, z), Vector3(x, -50, z))
	var hit = get_world_3d().direct_space_state.intersect_ray(query)
	return hit.position.y if hit else NAN
