extends Node3D
## The rocket law in flight, with none of the engine's checks or signals.

var thrust := 2.0
var burn_time := 60.0
var terminal_speed := 90.0
var steer_rate := 0.8
var rcs_rate := 0.3
var stability := 1.5
var fin_speed := 40.0
var upright := 0.5
var attitude_response := 4.0
var throttle_rate := 0.5
var stick_rate := 3.0
var throttle := 0.0
var fuel := 1.0
var throttle_input := 0.0
var pitch_input := 0.0
var roll_input := 0.0
var _stick := Vector2.ZERO

@onready var _body: RigidBody3D = get_parent()
@onready var _state := PhysicsServer3D.body_get_direct_state(_body.get_rid())


func _physics_process(delta: float) -> void:
	var state := _state
	var axes := state.transform.basis
	var nose := axes.y
	var velocity := state.linear_velocity
	var spin := state.angular_velocity
	throttle = clampf(throttle + throttle_input * throttle_rate * delta, 0.0, 1.0)
	_stick.x = move_toward(_stick.x, roll_input, stick_rate * delta)
	_stick.y = move_toward(_stick.y, pitch_input, stick_rate * delta)
	var burn := throttle if fuel > 0.0 else 0.0
	fuel = maxf(fuel - burn * delta / burn_time, 0.0)

	var speed := velocity.length()
	var linear := nose * (thrust * 9.81 * burn) + velocity * state.total_linear_damp
	if speed >= 0.5:
		linear -= velocity * minf(9.81 * speed / (terminal_speed * terminal_speed), 1.0 / delta)
	state.apply_central_force(linear * _body.mass)

	var rate := steer_rate * burn + rcs_rate
	var fins := minf(speed * speed / (fin_speed * fin_speed), 1.0)
	var wanted := nose.cross(velocity).normalized() * (nose.angle_to(velocity) * stability * fins)
	if _stick:
		wanted += nose.cross(axes.x * _stick.x - axes.z * _stick.y) * rate
	else:
		var up := -state.total_gravity
		var error := nose.cross(up).normalized() * nose.angle_to(up)
		wanted += (error * attitude_response).limit_length(minf(upright, rate))
	var control := minf(burn + signf(rcs_rate) + fins, 1.0)
	var angular := (wanted - spin) * ((1.0 - exp(-attitude_response * control * delta)) / delta)
	angular += spin * state.total_angular_damp
	state.apply_torque(state.inverse_inertia_tensor.inverse() * angular)
