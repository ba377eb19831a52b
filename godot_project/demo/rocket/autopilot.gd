extends Node
## Flies a rocket up, across and down onto a target, with the throttle and steer_toward alone.

const GRAVITY: float = 9.8
## Faster than about 12 m/s, the fins start to turn a falling rocket nose down.
const MAX_SPEED: float = 10.0

@export var engine: RocketEngine
@export var seat: PilotSeat
@export var target: Node3D
@export_range(10.0, 200.0, 1.0, "suffix:m") var cruise_height: float = 50.0

var engaged: bool = false:
	set(value):
		engaged = value
		seat.enabled = not engaged
		engine.control(0.0, 0.0, 0.0)
		engine.steer_toward(Vector3.ZERO)
## Whether to come down once over the target.
var cleared_to_land: bool = false


func _physics_process(_delta: float) -> void:
	if not engaged:
		return
	var body := engine.get_body() as RigidBody3D
	var offset: Vector3 = target.global_position - body.global_position
	var across: Vector3 = offset.slide(Vector3.UP)
	var climb: float = 0.5 * (offset.y + cruise_height)
	if cleared_to_land and across.length() < 6.0:
		climb = minf(0.4 * offset.y, -1.0)
	var velocity: Vector3 = (0.2 * across).limit_length(MAX_SPEED)
	velocity.y = clampf(climb, -MAX_SPEED, MAX_SPEED)

	var error: Vector3 = velocity - body.linear_velocity
	var lean: Vector3 = (0.6 * error.slide(Vector3.UP)).limit_length(2.5)
	engine.steer_toward(lean + Vector3.UP * GRAVITY)
	engine.throttle = (GRAVITY + 2.0 * error.y) / maxf(engine.thrust * GRAVITY, 0.01)
