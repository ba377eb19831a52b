extends Node3D
## One of four smooth pads over still ground, with no sheets, parking or joint solution.

var hover_height := 1.0
var share := 0.25
var _query := PhysicsRayQueryParameters3D.new()

@onready var _body: RigidBody3D = get_parent()
@onready var _rid := _body.get_rid()
@onready var _space := get_world_3d().direct_space_state


func _ready() -> void:
	_query.exclude = [_rid]


func _physics_process(_delta: float) -> void:
	var pose := global_transform
	_query.from = pose.origin
	_query.to = pose.origin - pose.basis.y * (1.5 * hover_height)
	var hit := _space.intersect_ray(_query)
	if hit.is_empty():
		return
	var normal: Vector3 = hit[&"normal"]
	var distance := pose.origin.distance_to(hit[&"position"])
	var state := PhysicsServer3D.body_get_direct_state(_rid)
	var lever := pose.origin - state.transform.origin
	var closing := -state.get_velocity_at_local_position(lever).dot(normal)
	var gravity := state.total_gravity
	var frequency := sqrt(2.0 * gravity.length() / hover_height)
	var lift := -gravity.dot(normal) * clampf(3.0 - 2.0 * distance / hover_height, 0.0, 1.0)
	var push := lift + frequency * (frequency * (hover_height - distance) + 2.0 * closing)
	state.apply_force(normal * (maxf(push, 0.0) * share * _body.mass), lever)
