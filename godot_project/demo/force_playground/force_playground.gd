extends Node3D
## Four bodies that only ForceNodes move. Each number key works one of them while it is held.

const Frame := preload("../kit/frame/frame.gd")
const RingCourse := preload("../kit/rings/ring_course.gd")
## The lift only cancels the crate's weight, so it takes a toss to get it moving.
const TOSS: Vector3 = Vector3(0.0, 2.4, 0.0)

## The rocket's throttle while its key is held.
@export_range(0.0, 1.0, 0.01) var rocket_throttle: float = 0.8
## The push on the sail.
@export_range(0.0, 30.0, 0.1, "suffix:N") var wind: float = 12.0

## The rocket's thrusters name this in their scale_value, and read it by themselves.
var throttle: float = 0.0

@onready var _frame: Frame = $Frame
@onready var _crate: RigidBody3D = $Crate
@onready var _lift: ForceNode = $Crate/Lift
@onready var _wind: ForceNode = $LandYacht/Wind
@onready var _pads: Array[ForceNode] = [$Hovercraft/PadFront, $Hovercraft/PadBack]
@onready var _hud: ShipHud = $Frame/ShipHud
@onready var _machines: Dictionary[Key, RigidBody3D] = {
	KEY_1: $Crate, KEY_2: $Rocket, KEY_3: $LandYacht, KEY_4: $Hovercraft
}


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and key.physical_keycode in _machines:
		_hud.body = _machines[key.physical_keycode]


func _physics_process(_delta: float) -> void:
	var is_lifting: bool = Input.is_physical_key_pressed(KEY_1)
	if is_lifting and not _lift.enabled:
		_crate.apply_central_impulse(_crate.mass * TOSS)
	_lift.enabled = is_lifting
	throttle = rocket_throttle if Input.is_physical_key_pressed(KEY_2) else 0.0
	_wind.enabled = Input.is_physical_key_pressed(KEY_3)
	_wind.force.x = wind
	for pad: ForceNode in _pads:
		pad.enabled = Input.is_physical_key_pressed(KEY_4)

	var passed: int = 0
	for course: RingCourse in $Goals.get_children():
		passed += course.passed
	_frame.status = "%d of %d rings" % [passed, $Goals.get_child_count()]
	if passed == $Goals.get_child_count():
		_frame.reach_goal("Four machines, and not one call to apply_force.")
