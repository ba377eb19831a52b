extends Node3D
## Starts the race, and keeps the time and the places. No racer needs a script: the player's has a
## PilotSeat, and each opponent has a ShipAutopilot whose target is the RacingLine.

const Frame := preload("../kit/frame/frame.gd")
const RingCourse := preload("../kit/rings/ring_course.gd")
const PLACES: Array[String] = ["1st", "2nd", "3rd", "4th", "5th", "6th"]

var _time: float = 0.0
## How far the player has come along the racing line, in metres.
var _progress: float = 0.0
var _on_sheets: bool = false

@onready var _frame: Frame = $Frame
@onready var _course: RingCourse = $Course
@onready var _line: Path3D = $RacingLine
@onready var _ship: RigidBody3D = $Ship
@onready var _drive: HoverDrive = $Ship/HoverDrive
@onready var _opponents: Array[Node] = $Opponents.find_children("*", "ShipAutopilot")


func _ready() -> void:
	_let_opponents_go(false)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_C:
		_drive.coasting = not _drive.coasting
	elif key.physical_keycode == KEY_M:
		_on_sheets = not _on_sheets
		for pad: HoverPad in _ship.find_children("*", "HoverPad"):
			pad.mode = HoverPad.MODE_SHEETS if _on_sheets else HoverPad.MODE_SMOOTH


func _physics_process(delta: float) -> void:
	if _time == 0.0 and _drive.forward_input != 0.0:
		_let_opponents_go(true)
	if _time > 0.0 or _drive.forward_input != 0.0:
		_time += delta
	var lap: float = _line.curve.get_baked_length()
	var offset: float = _line.curve.get_closest_offset(_line.to_local(_ship.global_position))
	_progress += wrapf(offset - _progress, -0.5 * lap, 0.5 * lap)
	if _course.get_next_ring() == null:
		_frame.reach_goal("%s, with a lap in %.2f s." % [_place(), _time])
		return
	var figures: Array = [
		"%s of %d" % [_place(), _opponents.size() + 1] if _time > 0.0 else "Press W to start",
		_course.passed + 1,
		_course.rings.size(),
		_time,
		"on" if _drive.coasting else "off",
		"sheets" if _on_sheets else "smooth",
	]
	_frame.status = "%s. Ring %d of %d, %.1f s\nCoasting: %s. Pads: %s" % figures


func _let_opponents_go(go: bool) -> void:
	for pilot: ShipAutopilot in _opponents:
		pilot.enabled = go


func _place() -> String:
	var ahead: int = 0
	for pilot: ShipAutopilot in _opponents:
		ahead += int(pilot.get_path_progress() > _progress)
	return PLACES[ahead] if ahead < PLACES.size() else "%dth" % (ahead + 1)
