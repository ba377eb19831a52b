extends Node3D
## The player's hands: turns the view, and bolts fittings on and off with the mouse.

const Fittings := preload("fittings.gd")
const Slipway := preload("slipway.gd")
## In radians a second, and in radians a pixel.
const KEY_RATE: float = 1.8
const DRAG_RATE: float = 0.008

@export var slipway: Slipway

var kind: Fittings.Kind = Fittings.Kind.THRUSTER
## Whether all is done on both sides of the ship.
var is_mirrored: bool = true

var _pointer: Vector2 = -Vector2.INF

@onready var camera: Camera3D = $Boom/Camera
@onready var _boom: Node3D = $Boom
@onready var _ghost: Node3D = $Ghost


func _process(delta: float) -> void:
	_turn(Vector2(_axis(KEY_D, KEY_A), _axis(KEY_S, KEY_W)) * KEY_RATE * delta)
	var face: Array[Vector3i] = _pick()
	_ghost.visible = not face.is_empty() and slipway.can_bolt(face[0], face[1])
	if _ghost.visible:
		_ghost.position = slipway.position + Vector3(face[0] + face[1])


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null:
		return
	_pointer = mouse.position
	var motion := event as InputEventMouseMotion
	if motion != null and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		_turn(motion.relative * DRAG_RATE)
	var click := event as InputEventMouseButton
	if click == null or not click.pressed:
		return
	match click.button_index:
		MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT:
			_work(click.button_index == MOUSE_BUTTON_LEFT)
		MOUSE_BUTTON_WHEEL_UP:
			camera.position.z = maxf(camera.position.z - 1.0, 6.0)
		MOUSE_BUTTON_WHEEL_DOWN:
			camera.position.z = minf(camera.position.z + 1.0, 24.0)


func _work(adds: bool) -> void:
	var face: Array[Vector3i] = _pick()
	if face.is_empty():
		return
	for side: int in [1, -1] if is_mirrored else [1]:
		var flip := Vector3i(side, 1, 1)
		if adds:
			slipway.bolt(kind, face[0] * flip, face[1] * flip)
		else:
			slipway.unbolt(face[0] * flip)


func _pick() -> Array[Vector3i]:
	if not _pointer.is_finite():
		return []
	return slipway.pick(camera.project_ray_origin(_pointer), camera.project_ray_normal(_pointer))


func _turn(angles: Vector2) -> void:
	_boom.rotation.y -= angles.x
	_boom.rotation.x = clampf(_boom.rotation.x - angles.y, -1.4, 1.4)


func _axis(negative: Key, positive: Key) -> float:
	var pressed: Callable = Input.is_physical_key_pressed
	return (1.0 if pressed.call(positive) else 0.0) - (1.0 if pressed.call(negative) else 0.0)
