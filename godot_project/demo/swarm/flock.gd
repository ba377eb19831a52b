extends Node3D
## Has any number of hover ships wheel about a point. Each is a RigidBody3D with a HoverDrive.

## A drive holds its input, so each ship is steered on only one tick in so many.
const STEERING_INTERVAL: int = 6
## Ships are added and removed over several ticks, so that the picture does not stall.
const MOST_CHANGES_PER_TICK: int = 100
const LOWEST_HEIGHT: float = 4.0

@export var ship_scene: PackedScene
## The point that the ships follow.
@export var lure: Node3D
@export_range(1, 5000) var ships: int = 1000
## How far the flock reaches from the lure, along each axis.
@export var spread: Vector3 = Vector3(38.0, 16.0, 30.0)

var _drives: Array[HoverDrive] = []
var _places: PackedVector3Array = []
var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 1


func _physics_process(_delta: float) -> void:
	for change: int in mini(absi(ships - _drives.size()), MOST_CHANGES_PER_TICK):
		if _drives.size() < ships:
			_add_ship()
		else:
			_remove_ship()
	var first: int = Engine.get_physics_frames() % STEERING_INTERVAL
	for index: int in range(first, _drives.size(), STEERING_INTERVAL):
		_steer(_drives[index], _target(index))


func _steer(drive: HoverDrive, target: Vector3) -> void:
	var pose: Transform3D = drive.global_transform
	var gap: Vector3 = target - pose.origin
	var bearing: float = atan2(gap.dot(pose.basis.x), -gap.dot(pose.basis.z))
	drive.control(gap.y * 0.1, 0.3 + gap.length() * 0.015, bearing)


func _target(index: int) -> Vector3:
	var target: Vector3 = lure.global_position + _places[index] * spread
	target.y = maxf(target.y, LOWEST_HEIGHT)
	return target


func _add_ship() -> void:
	var direction := Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
	_places.append(direction * sqrt(_random.randf()))
	var ship: RigidBody3D = ship_scene.instantiate()
	ship.position = to_local(_target(_drives.size()))
	ship.rotation.y = _random.randf() * TAU
	add_child(ship)
	_drives.append(ship.get_node(^"HoverDrive") as HoverDrive)


func _remove_ship() -> void:
	_drives[-1].get_body().queue_free()
	_drives.pop_back()
	_places.resize(_drives.size())
