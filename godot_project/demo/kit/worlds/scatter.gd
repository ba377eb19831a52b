@tool
extends Node3D
## Strews copies of a mesh around itself in one draw call, the same way on every run.

@export var mesh: Mesh
@export var count: int = 100
@export var random_seed: int = 1
## The nearest and the farthest that a copy stands from this node, in metres.
@export var distance_range: Vector2 = Vector2(50.0, 500.0)
## The smallest and the largest scale of a copy.
@export var size_range: Vector2 = Vector2(1.0, 2.0)
## Fills a ball with tumbled copies instead of standing them on the ground.
@export var floating: bool = false
## Gives each copy a convex collision shape.
@export var solid: bool = false
@export var casts_shadows: bool = true
## Areas of the ground, in X and Z, that are left bare.
@export var clearings: Array[Rect2] = []


func _ready() -> void:
	if mesh == null:
		return
	var random := RandomNumberGenerator.new()
	random.seed = random_seed
	var poses: Array[Transform3D] = []
	for index: int in count:
		var pose: Transform3D = _pick_pose(random)
		var spot := Vector2(pose.origin.x, pose.origin.z)
		if not clearings.any(func(area: Rect2) -> bool: return area.has_point(spot)):
			poses.append(pose)
	_add_copies(poses)
	if solid and not Engine.is_editor_hint():
		_add_shapes(poses)


func _pick_pose(random: RandomNumberGenerator) -> Transform3D:
	var direction: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU)
	var turn := Basis(Vector3.UP, random.randf() * TAU)
	if floating:
		direction = Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()
		turn = Basis(direction, random.randf() * TAU)
	var distance: float = random.randf_range(distance_range.x, distance_range.y)
	var size: float = lerpf(size_range.x, size_range.y, pow(random.randf(), 2.0))
	var stretch := Vector3(random.randf_range(0.8, 1.3), random.randf_range(0.7, 1.3), 1.0)
	return Transform3D(turn * Basis.from_scale(stretch * size), direction * distance)


func _add_copies(poses: Array[Transform3D]) -> void:
	var copies := MultiMeshInstance3D.new()
	copies.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = poses.size()
	for index: int in poses.size():
		copies.multimesh.set_instance_transform(index, poses[index])
	if not casts_shadows:
		copies.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(copies, false, Node.INTERNAL_MODE_BACK)


func _add_shapes(poses: Array[Transform3D]) -> void:
	var corners: PackedVector3Array = mesh.create_convex_shape().points
	var body := StaticBody3D.new()
	for pose: Transform3D in poses:
		# Physics engines dislike scaled shapes, so the scale goes into the points.
		var shape := ConvexPolygonShape3D.new()
		shape.points = Transform3D(pose.basis) * corners
		var collider := CollisionShape3D.new()
		collider.shape = shape
		collider.position = pose.origin
		body.add_child(collider)
	add_child(body, false, Node.INTERNAL_MODE_BACK)
