extends Node
## Flies a staged rocket into a circular orbit toward +X, for as long as it is processing.

const Planet := preload("planet.gd")

## How long it allows for mending an error of speed, in s.
const RESPONSE: float = 1.5
## It stops once the orbit dips no further than this beneath its height, in m.
const SLACK: float = 15.0

@export var planet: Planet
@export var ship: ModularShip
@export_range(50.0, 1000.0, 1.0, "suffix:m") var height: float = 200.0

@onready var _body: RigidBody3D = ship.get_body()


func _ready() -> void:
	set_physics_process(false)


func _physics_process(_delta: float) -> void:
	if planet.get_extremes(_body).x > height - SLACK:
		_command(0.0, Vector3.ZERO)
		set_physics_process(false)
		return
	if ship.get_stage_delta_v() == 0.0:
		ship.next_stage()
	var most: float = 0.001
	for engine: RocketEngine in _get_engines():
		most += engine.get_max_acceleration()
	var push: Vector3 = _get_push(most)
	_command(push.dot(_body.basis.y) / most, push)


## Takes the controls, or gives them back with the throttle as it is.
func toggle() -> void:
	set_physics_process(not is_physics_processing())
	for engine: RocketEngine in _get_engines():
		engine.steer_toward(Vector3.ZERO)


## The acceleration to ask of engines that give [param most]. Height comes first, and then speed.
func _get_push(most: float) -> Vector3:
	var up: Vector3 = planet.get_up(_body)
	var east: Vector3 = Vector3.FORWARD.cross(up)
	var above: float = planet.get_height(_body)
	var speed: float = _body.linear_velocity.dot(east)
	var orbital: float = planet.get_orbital_speed(_body)
	var climb: float = clampf((height - above) / 6.0, -10.0, 20.0)
	var weight: float = planet.get_pull(_body) * (1.0 - pow(speed / orbital, 2.0))
	var lift: float = clampf(
		weight + (climb - _body.linear_velocity.dot(up)) / RESPONSE, -most, most
	)
	var spare: float = sqrt(most * most - lift * lift) * smoothstep(5.0, 60.0, above)
	return up * lift + east * clampf((orbital - speed) / RESPONSE, 0.0, spare)


func _command(throttle: float, direction: Vector3) -> void:
	for engine: RocketEngine in _get_engines():
		engine.throttle = throttle
		engine.steer_toward(direction)


func _get_engines() -> Array[Node]:
	return _body.find_children("*", "RocketEngine")
