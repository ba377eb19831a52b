extends Node3D
## An exhaust flame for the nearest ForceNode, RocketEngine or HoverDrive above it.

const Ancestry := preload("parts/ancestry.gd")
const PLUME: PackedScene = preload("parts/plume.tscn")
## Leaves room for a boost, without a force_scale of 1000 making a flame 1000 times as long.
const MAX_STRENGTH: float = 1.5
## How quickly the flame follows the engine, in 1/s.
const RESPONSE: float = 14.0

## The length at full throttle.
@export_range(0.1, 20.0, 0.1, "or_greater", "suffix:m") var length: float = 3.0
## The radius at the nozzle.
@export_range(0.02, 5.0, 0.01, "or_greater", "suffix:m") var radius: float = 0.3
## The colour around the white core.
@export_color_no_alpha var color: Color = Color(1.0, 0.42, 0.08)

## The size now shown: 0 when out and 1 at full throttle.
var strength: float = 0.0

var _engine: Node3D
var _plume: MeshInstance3D = PLUME.instantiate()
var _phase: float = 0.0


func _init() -> void:
	# Internal, so that neither copies of this node nor debris made from a part's meshes get it.
	add_child(_plume, false, Node.INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	_engine = Ancestry.find_engine(self)
	if _engine == null:
		push_warning("%s needs a ForceNode, RocketEngine or HoverDrive above it." % get_path())


func _physics_process(delta: float) -> void:
	var effort: float = minf(Ancestry.get_effort(_engine), MAX_STRENGTH)
	strength = lerpf(strength, effort, 1.0 - exp(-RESPONSE * delta))
	var was_lit: bool = _plume.visible
	var push: Vector3 = _get_push() if strength > 0.01 else Vector3.ZERO
	_plume.visible = not push.is_zero_approx() and global_basis.determinant() != 0.0
	if not _plume.visible:
		return
	var turn := Basis(Quaternion(Vector3.UP, (global_basis.inverse() * push).normalized()))
	var width: float = maxf(radius, 0.001) * lerpf(0.7, 1.0, strength)
	var size := Vector3(width, maxf(length, 0.001) * strength, width)
	_plume.transform = Transform3D(turn * Basis.from_scale(size), to_local(_get_nozzle()))
	if not was_lit:
		_plume.reset_physics_interpolation()
	_phase = fmod(_phase + delta, TAU)
	var material: ShaderMaterial = _plume.material_override
	material.set_shader_parameter(&"phase", _phase)
	material.set_shader_parameter(&"color", color)


## Which way the engine pushes, in world axes.
func _get_push() -> Vector3:
	if _engine == null:
		return Vector3.ZERO
	var force := _engine as ForceNode
	if force == null:
		return _engine.global_basis.y if _engine is RocketEngine else -_engine.global_basis.z
	var push: Vector3 = -force.force if force.get_output() < 0.0 else force.force
	if force.space == ForceNode.SPACE_WORLD:
		return push
	return force.global_basis.orthonormalized() * push


func _get_nozzle() -> Vector3:
	var force := _engine as ForceNode
	if force == null:
		return global_position
	var is_local: bool = force.point_space == ForceNode.SPACE_LOCAL
	var point: Vector3 = force.to_global(force.point) if is_local else force.point
	return point + global_position - force.global_position
