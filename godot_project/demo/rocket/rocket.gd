extends Node3D
## Judges the flight, and gives the autopilot its orders. The rocket itself flies with no script.

const Frame := preload("../kit/frame/frame.gd")
const ChaseCamera := preload("res://addons/pintle/starter/chase_camera.gd")
const Explosion := preload("res://addons/pintle/effects/explosion.gd")
const GOAL_HEIGHT: float = 40.0
const CRASH_SPEED: float = 8.0
const LOW_VIEW: Vector3 = Vector3(0.0, 9.0, 21.0)
const HIGH_VIEW: Vector3 = Vector3(0.0, 26.0, 14.0)

var _has_climbed: bool = false
var _last_velocity: Vector3

@onready var _frame: Frame = $Frame
@onready var _camera: ChaseCamera = $ChaseCamera
@onready var _autopilot: ShipAutopilot = $Rocket/ShipAutopilot
@onready var _rocket: RigidBody3D = $Rocket
@onready var _engine: RocketEngine = $Rocket/RocketEngine
@onready var _pad: Node3D = $LandingPad


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_P:
		if _is_on_autopilot():
			_autopilot.cancel()
		else:
			_autopilot.go_to(_pad.position + Vector3.UP * (GOAL_HEIGHT + 10.0))


func _process(_delta: float) -> void:
	# From high up, the camera has to look down to keep the pad in the picture.
	var height: float = _rocket.get_global_transform_interpolated().origin.y
	_camera.offset = LOW_VIEW.lerp(HIGH_VIEW, smoothstep(0.0, 50.0, height))


func _physics_process(_delta: float) -> void:
	var velocity: Vector3 = _rocket.linear_velocity
	if _rocket.get_contact_count() > 0 and velocity.distance_to(_last_velocity) > CRASH_SPEED:
		_crash()
		return
	_last_velocity = velocity
	_has_climbed = _has_climbed or _rocket.position.y > GOAL_HEIGHT
	if _has_climbed and _autopilot.order == ShipAutopilot.ORDER_GO_TO:
		_autopilot.land(_pad.position)
	($GroundMark as Node3D).position = Vector3(_rocket.position.x, 0.5, _rocket.position.z)
	_show_progress()
	var is_standing: bool = _rocket.basis.y.y > 0.95 and velocity.length() < 0.2
	if _has_climbed and is_standing and _pad in _rocket.get_colliding_bodies():
		_land()


func _is_on_autopilot() -> bool:
	return _autopilot.order != ShipAutopilot.ORDER_NONE


func _show_progress() -> void:
	var task: String = "Climb to %.0f m" % GOAL_HEIGHT
	if _has_climbed:
		task = "Pad %.0f m away" % (_pad.position - _rocket.position).slide(Vector3.UP).length()
	var pilot: String = "Autopilot: " if _is_on_autopilot() else ""
	_frame.status = "%s%s\nHeight %.0f m" % [pilot, task, _rocket.position.y]


func _land() -> void:
	if _is_on_autopilot() or not _frame.is_goal_reached:
		_autopilot.cancel()
		_engine.throttle = 0.0
	_frame.reach_goal("Landed with %.0f%% of the fuel left." % (100.0 * _engine.fuel))


func _crash() -> void:
	set_physics_process(false)
	_frame.status = "Crashed at %.0f m/s. Press R to try again" % _last_velocity.length()
	_engine.enabled = false
	($Rocket/Explosion as Explosion).explode()
