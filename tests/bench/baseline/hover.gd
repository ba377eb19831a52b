extends Node3D
## The hover law in flight, with none of the drive's checks, parking or planets.

var top_speed := 25.0
var reverse_speed := 0.5
var climb_speed := 8.0
var acceleration := 12.0
var grip := 2.0
var yaw_rate := 1.5
var turn_input_rate := 4.0
var level_rate := 4.0
var bank_angle := 0.3
var pitch_angle := 0.1
var attitude_response := 8.0
var climb_input := 0.0
var forward_input := 0.0
var turn_input := 0.0
var _turn := 0.0

@onready var _body: RigidBody3D = get_parent()
@onready var _state := PhysicsServer3D.body_get_direct_state(_body.get_rid())


func _physics_process(delta: float) -> void:
	var state := _state
	var axes := state.transform.basis
	var velocity := state.linear_velocity
	var spin := state.angular_velocity
	var gravity := state.total_gravity
	var up := -gravity.normalized() if gravity else Vector3.UP
	_turn = move_toward(_turn, turn_input, turn_input_rate * delta)

	var heading := (-axes.z).slide(up).normalized()
	var share := forward_input * (reverse_speed if forward_input < 0.0 else 1.0)
	var target := heading * (share * top_speed) + up * (climb_input * climb_speed)
	var pull := (target - velocity) * ((1.0 - exp(-grip * delta)) / delta)
	var linear := pull.limit_length(acceleration) - gravity + velocity * state.total_linear_damp
	state.apply_central_force(linear * _body.mass)

	var fade := minf(velocity.slide(up).length() / (0.5 * top_speed), 1.0)
	var lean := up + heading * tan(forward_input * pitch_angle)
	lean += heading.cross(up) * tan(_turn * bank_angle * fade)
	var tilt := axes.y.cross(lean).normalized() * axes.y.angle_to(lean)
	var wanted := tilt * level_rate - up * (_turn * yaw_rate)
	var angular := (wanted - spin) * ((1.0 - exp(-attitude_response * delta)) / delta)
	angular += spin * state.total_angular_damp
	state.apply_torque(state.inverse_inertia_tensor.inverse() * angular)
