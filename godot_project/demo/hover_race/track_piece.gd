@tool
extends StaticBody3D
## A stretch of road that is entered at its origin, along −Z.

enum Kind {
	STRAIGHT,
	JUMP,  ## Curves up to a ninth of its length.
	BANK,  ## A half turn to the right.
	LOOP,  ## Comes out [constant LOOP_SHIFT] to the right of the way in.
}

const STEPS: int = 72
const HALF_WIDTH: float = 9.0
const LOOP_SHIFT: float = 20.0
const STEEPEST_BANK: float = deg_to_rad(30.0)
const FRAME := preload("../kit/materials/hull_light.tres")
const LIGHT := preload("../kit/materials/glow_cyan.tres")
const PILLAR := preload("../kit/materials/concrete.tres")

@export var kind: Kind = Kind.STRAIGHT
## The length of a straight or a jump, or the radius of a bank or a loop.
@export_range(4.0, 200.0, 0.1, "suffix:m") var size: float = 50.0
@export var road: Material = preload("road.tres")


func _ready() -> void:
	_add_strip(Vector2(-HALF_WIDTH, 0.0), Vector2(HALF_WIDTH, 0.0), road, true)
	_add_strip(Vector2(HALF_WIDTH, -0.8), Vector2(-HALF_WIDTH, -0.8), FRAME, true)
	for edge: float in [-HALF_WIDTH, HALF_WIDTH]:
		_add_strip(Vector2(edge - 0.3, -0.8), Vector2(edge - 0.15, 0.35), FRAME, false)
		_add_strip(Vector2(edge - 0.15, 0.35), Vector2(edge + 0.15, 0.35), LIGHT, false)
		_add_strip(Vector2(edge + 0.15, 0.35), Vector2(edge + 0.3, -0.8), FRAME, false)
	var spans: int = ceili(_length() / 9.0)
	for span: int in spans:
		for side: float in [-6.0, 6.0]:
			_add_pillar((span + 0.9) / spans, side)


func _length() -> float:
	match kind:
		Kind.BANK:
			return PI * size
		Kind.LOOP:
			return TAU * size / cos(_loop_skew())
	return size


func _loop_skew() -> float:
	return asin(LOOP_SHIFT / (TAU * size))


## [param along] runs from 0 to 1, and [param side] is in metres to the right of the middle.
func _point(along: float, side: float) -> Vector3:
	var flat := Vector3(side, 0.0, -_length() * along)
	match kind:
		Kind.JUMP:
			return flat + Vector3.UP * size / 9.0 * along * along
		Kind.BANK:
			var lean: float = STEEPEST_BANK * sin(PI * along) ** 2
			var out: float = HALF_WIDTH - side
			var spoke := Vector3(HALF_WIDTH - size - out * cos(lean), out * sin(lean), 0.0)
			return Vector3.RIGHT * size + spoke.rotated(Vector3.DOWN, PI * along)
		Kind.LOOP:
			# A straight road rolled round a drum that lies askew, so it takes no steering.
			flat = flat.rotated(Vector3.DOWN, _loop_skew())
			var angle: float = clampf(-flat.z / size, 0.0, TAU)
			var rolled := Vector3(0.0, 1.0 - cos(angle), angle - sin(angle)) * size
			return (flat + rolled).rotated(Vector3.UP, _loop_skew())
	return flat


func _normal(along: float, side: float) -> Vector3:
	var here: Vector3 = _point(along, side)
	var ahead: Vector3 = _point(along + 0.001, side) - here
	return (_point(along, side + 1.0) - here).cross(ahead).normalized()


## Sweeps a line of the cross-section along the road. Its UVs are in metres.
func _add_strip(left: Vector2, right: Vector2, material: Material, solid: bool) -> void:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var steps: int = 1 if kind == Kind.STRAIGHT else STEPS
	# A bank twists, so one quad across it would be creased.
	var lanes: int = 6 if solid and kind == Kind.BANK else 1
	for step: int in steps + 1:
		var along: float = float(step) / steps
		for lane: int in lanes + 1:
			var at: Vector2 = left.lerp(right, float(lane) / lanes)
			surface.set_uv(Vector2(at.x, along * _length()))
			surface.add_vertex(_point(along, at.x) + _normal(along, at.x) * at.y)
			if step < steps and lane < lanes:
				for corner: int in [0, lanes + 1, 1, 1, lanes + 1, lanes + 2]:
					surface.add_index(step * (lanes + 1) + lane + corner)
	surface.generate_normals()
	var mesh: ArrayMesh = surface.commit()
	_add_part(mesh, material, mesh.create_trimesh_shape() if solid else null, Vector3.ZERO)


func _add_pillar(along: float, side: float) -> void:
	var normal: Vector3 = _normal(along, side)
	var top: Vector3 = _point(along, side) - normal * 0.7
	if top.y < 0.5 or normal.y < 0.1:
		return
	var mesh := BoxMesh.new()
	mesh.size = Vector3(0.8, top.y, 0.8)
	var shape := BoxShape3D.new()
	shape.size = mesh.size
	_add_part(mesh, PILLAR, shape, top * Vector3(1.0, 0.5, 1.0))


func _add_part(mesh: Mesh, material: Material, shape: Shape3D, at: Vector3) -> void:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	part.position = at
	add_child(part, false, Node.INTERNAL_MODE_BACK)
	if shape != null:
		var collision := CollisionShape3D.new()
		collision.shape = shape
		collision.position = at
		add_child(collision, false, Node.INTERNAL_MODE_BACK)
