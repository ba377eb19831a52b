@tool
extends PrimitiveMesh
## A faceted skin over a row of cross-sections: a hull, a wing, a nozzle or a rock.

## Each is (place along Z, width, height, shift along Y) in metres, from -Z to +Z.
@export var sections: PackedVector4Array = [Vector4(-1, 1, 1, 0), Vector4(1, 1, 1, 0)]:
	set(value):
		sections = value
		request_update()
@export_range(3, 32) var sides: int = 8:
	set(value):
		sides = value
		request_update()
## Stands the mesh up, so that the sections run from bottom to top.
@export var upright: bool = false:
	set(value):
		upright = value
		request_update()
## How far corners stray, as a share of the section's size.
@export_range(0.0, 0.5, 0.01) var roughness: float = 0.0:
	set(value):
		roughness = value
		request_update()


func _create_mesh_array() -> Array:
	var rings: Array[PackedVector3Array] = get_rings()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for row: int in rings.size() - 1:
		var near: PackedVector3Array = rings[row]
		var far: PackedVector3Array = rings[row + 1]
		for side: int in sides:
			surface.add_triangle_fan([near[side - 1], far[side - 1], far[side], near[side]])
	if not rings.is_empty():
		surface.add_triangle_fan(rings[0])
		rings[-1].reverse()
		surface.add_triangle_fan(rings[-1])
	surface.generate_normals()
	return surface.commit_to_arrays()


## The corners of each section.
func get_rings() -> Array[PackedVector3Array]:
	var random := RandomNumberGenerator.new()
	random.seed = sides
	var ribs: PackedFloat32Array = []
	for side: int in sides:
		ribs.append(random.randf_range(-roughness, roughness))
	var rings: Array[PackedVector3Array] = []
	for section: Vector4 in sections:
		var ring: PackedVector3Array = []
		for side: int in sides:
			var stray: float = ribs[side] + random.randf_range(-roughness, roughness) * 0.5
			var reach: float = (0.5 + stray * 0.5) / cos(PI / sides)
			var around: Vector2 = Vector2.UP.rotated(TAU * (side + 0.5) / sides) * reach
			var corner := Vector3(around.x * section.y, around.y * section.z + section.w, section.x)
			ring.append(Vector3(corner.x, corner.z, -corner.y) if upright else corner)
		rings.append(ring)
	return rings
