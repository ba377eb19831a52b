extends Node3D
## Keeps the time. The racer needs no script: see its HoverPads, HoverDrive and PilotSeat.

const Frame := preload("../kit/frame/frame.gd")
const RingCourse := preload("../kit/rings/ring_course.gd")

var _time: float = 0.0
var _on_sheets: bool = false

@onready var _frame: Frame = $Frame
@onready var _course: RingCourse = $Course
@onready var _ship: RigidBody3D = $Ship
@onready var _drive: HoverDrive = $Ship/HoverDrive


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_M:
		_on_sheets = not _on_sheets
		for pad: HoverPad in _ship.find_children("*", "HoverPad"):
			pad.mode = HoverPad.MODE_SHEETS if _on_sheets else HoverPad.MODE_SMOOTH


func _physics_process(delta: float) -> void:
	if _course.get_next_ring() == null:
		_frame.reach_goal("A lap in %.2f s." % _time)
		return
	if _time > 0.0 or _drive.forward_input != 0.0:
		_time += delta
	var mode: String = "sheets" if _on_sheets else "smooth"
	var progress: Array = [_course.passed + 1, _course.rings.size(), _time, mode]
	_frame.status = "Ring %d of %d, %.1f s. Pads: %s" % progress
