extends Node3D
## Keeps the score and breaks thrusters. The flying is all the ThrusterDrive's.

const Frame := preload("../kit/frame/frame.gd")
const RingCourse := preload("../kit/rings/ring_course.gd")
const SIGHT_DISTANCE: float = 150.0

@onready var _frame: Frame = $Frame
@onready var _course: RingCourse = $Course
@onready var _ship: RigidBody3D = $Ship
@onready var _drive: ThrusterDrive = $Ship/ThrusterDrive
@onready var _left_engine: ForceNode = $Ship/EngineLeft
@onready var _seat: PilotSeat = $Ship/PilotSeat
@onready var _sight: Node3D = $Sight


func _ready() -> void:
	_course.ring_passed.connect(_on_ring_passed)


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_Z:
		_drive.flight_assist = not _drive.flight_assist
	elif key.physical_keycode == KEY_X:
		_left_engine.enabled = not _left_engine.enabled
	elif key.physical_keycode == KEY_M:
		_seat.mouse_aim = not _seat.mouse_aim
		_sight.visible = _seat.mouse_aim
		Input.mouse_mode = (
			Input.MOUSE_MODE_CAPTURED if _seat.mouse_aim else Input.MOUSE_MODE_VISIBLE
		)


func _process(_delta: float) -> void:
	var origin: Vector3 = _ship.get_global_transform_interpolated().origin
	_sight.position = origin + _seat.get_aim_direction() * SIGHT_DISTANCE


func _physics_process(_delta: float) -> void:
	var ring: Node3D = _course.get_next_ring()
	if ring != null:
		var figures: Array = [
			_course.passed + 1,
			_course.rings.size(),
			_ship.position.distance_to(ring.global_position),
			"Both engines" if _left_engine.enabled else "Left engine out",
			_drive.get_max_acceleration(Vector3.FORWARD),
		]
		_frame.status = "Ring %d of %d, %.0f m away. %s: %.1f m/s²" % figures
	elif _ship.linear_velocity.length() > 0.05:
		_frame.status = "Now come to a stop"
	else:
		_frame.reach_goal("Through every ring and stopped, on the thrusters that were left.")


func _on_ring_passed() -> void:
	if _course.passed == 1:
		_left_engine.enabled = false
