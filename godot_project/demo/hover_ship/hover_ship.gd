extends Node3D
## Keeps the score. The ship itself flies with no script: see its HoverDrive and PilotSeat.

const Frame := preload("../kit/frame/frame.gd")
const RingCourse := preload("../kit/rings/ring_course.gd")
const PARKING_HEIGHT: float = 3.0

@onready var _frame: Frame = $Frame
@onready var _course: RingCourse = $Course
@onready var _ship: RigidBody3D = $Ship
@onready var _seat: PilotSeat = $Ship/PilotSeat


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_F:
		_seat.occupied = not _seat.occupied
		($Ship/Pilot as Node3D).visible = not _seat.occupied


func _physics_process(_delta: float) -> void:
	if _course.get_next_ring() != null:
		var distance: float = _ship.position.distance_to(_course.get_next_ring().global_position)
		var progress: Array = [_course.passed + 1, _course.rings.size(), distance]
		_frame.status = "Ring %d of %d, %.0f m away" % progress
		if not _seat.occupied:
			_frame.status = "Parked. Press F to get back in"
	elif _seat.occupied:
		_frame.status = "Now press F to get out"
	elif _ship.position.y < PARKING_HEIGHT:
		_frame.status = "Get back in and park higher up"
	elif _ship.linear_velocity.length() > 0.05:
		_frame.status = "Parking"
	else:
		_frame.reach_goal("The empty ship stays where you left it, %.0f m up." % _ship.position.y)
