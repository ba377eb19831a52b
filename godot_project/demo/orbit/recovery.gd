extends Node
## Brings a spent booster down on a pad. A ShipAutopilot brakes gently over the level, so this
## first burns off the downrange speed.

const Planet := preload("planet.gd")

## The error of speed at which the autopilot takes over, in m/s.
const SLACK: float = 6.0

@export var planet: Planet
@export var pad: Node3D
@export var reserve: PropellantTank
@export var engine: RocketEngine
@export var autopilot: ShipAutopilot


func _ready() -> void:
	set_physics_process(false)


func _physics_process(_delta: float) -> void:
	var body: RigidBody3D = engine.get_body()
	var up: Vector3 = planet.get_up(body)
	var wanted: Vector3 = (pad.position - body.position).slide(up) / 12.0
	var error: Vector3 = wanted.limit_length(20.0) - body.linear_velocity.slide(up)
	if error.length() < SLACK:
		set_physics_process(false)
		autopilot.land(pad.position)
		return
	var lift: float = planet.get_pull(body) - body.linear_velocity.dot(up) / 2.0
	var push: Vector3 = error.limit_length(14.0) + up * clampf(lift, 3.0, 10.0)
	engine.steer_toward(push)
	engine.throttle = maxf(push.dot(body.basis.y) / maxf(engine.get_max_acceleration(), 0.001), 0.2)


func begin() -> void:
	reserve.enabled = true
	set_physics_process(true)
