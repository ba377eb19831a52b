extends RayCast3D
## One of four smooth pads over still ground, with no sheets, parking or joint solution.
##
## A RayCast3D is faster than `intersect_ray`, which builds a dictionary.

var hover_height := 1.0
var share := 0.25

@onready var _body: RigidBody3D = get_parent()
@onready var _rid := _body.get_rid()


func _ready() -> void:
	target_position = Vector3.DOWN * (1.5 * hover_height)


func _physics_process(_delta: float) -> void:
	if not is_colliding():
		return
	var origin := global_position
	var normal := get_collision_normal()
	var distance := origin.distance_to(get_collision_point())
	var state := PhysicsServer3D.body_get_direct_state(_rid)
	var lever := origin - state.transform.origin
	var closing := -state.get_velocity_at_local_position(lever).dot(normal)
	var gravity := state.total_gravity
	var frequency := sqrt(2.0 * gravity.length() / hover_height)
	var lift := -gravity.dot(normal) * clampf(3.0 - 2.0 * distance / hover_height, 0.0, 1.0)
	var push := lift + frequency * (frequency * (hover_height - distance) + 2.0 * closing)
	state.apply_force(normal * (maxf(push, 0.0) * share * _body.mass), lever)
