extends Node3D
## Judges the flight, and sends the booster home. The rocket flies and stages with no script.

const Frame := preload("../kit/frame/frame.gd")
const Ascent := preload("ascent.gd")
const Planet := preload("planet.gd")
const Recovery := preload("recovery.gd")

## An orbit has to stay between these heights.
const LOWEST: float = 50.0
const HIGHEST: float = 2000.0

var _booster_news: String = ""
## What the camera looks at. It trails the centre of mass, which jumps as a stage leaves.
var _focus: Vector3 = Vector3.UP * 5.0

@onready var _frame: Frame = $Frame
@onready var _planet: Planet = $Planet/Gravity
@onready var _rocket: RigidBody3D = $Rocket
@onready var _ship: ModularShip = $Rocket/ModularShip
@onready var _upper_engine: RocketEngine = $Rocket/RocketEngine
@onready var _booster: ShipPart = $Rocket/Booster
@onready var _autopilot: ShipAutopilot = $Rocket/Booster/ShipAutopilot


func _ready() -> void:
	_ship.separated.connect(_on_separated)
	_autopilot.arrived.connect(_report.bind("Booster landed"))
	_autopilot.failed.connect(func(reason: String) -> void: _report("Booster: " + reason))
	_booster.destroyed.connect(_report.bind("Booster lost").unbind(1))


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_P:
		($Ascent as Ascent).toggle()


func _physics_process(delta: float) -> void:
	if _ship.is_destroyed():
		_rocket.hide()
		_frame.status = "Crashed. Press R to try again"
		return
	_focus = _focus.lerp(_rocket.center_of_mass, 1.0 - exp(-2.0 * delta))
	_keep_level($RocketView as Node3D, _rocket.to_global(_focus))
	_keep_level($BoosterView as Node3D, _booster.to_global(Vector3.UP * 3.5))
	var extremes: Vector2 = _planet.get_extremes(_rocket)
	var figures: Array[float] = [_planet.get_height(_rocket), maxf(extremes.x, 0.0), extremes.y]
	_frame.status = "Height %.0f m\nOrbit from %.0f to %.0f m" % figures + _booster_news
	var is_in_orbit: bool = extremes.x > LOWEST and extremes.y < HIGHEST
	if is_in_orbit and not _upper_engine.is_burning() and _is_booster_down():
		_frame.reach_goal("In orbit, with %.0f m/s to spare." % _ship.get_delta_v())


## A camera follows [param view], which stands on the planet's vertical.
func _keep_level(view: Node3D, place: Vector3) -> void:
	view.position = place
	var turn := Quaternion(view.basis.y, _planet.get_up(view))
	view.basis = (Basis(turn) * view.basis).orthonormalized()


func _on_separated(piece: RigidBody3D) -> void:
	# A wreck has no shape to rest on.
	var hull: ModularShip = piece.get_node("ModularShip")
	hull.destroyed.connect(piece.set_deferred.bind(&"freeze", true).unbind(1))
	if piece == _booster.get_body():
		($Recovery as Recovery).begin()
		_report("Booster coming down")
		($Inset as Control).show()


func _is_booster_down() -> bool:
	return _autopilot.has_arrived() or _booster.is_destroyed()


func _report(news: String) -> void:
	_booster_news = "\n" + news
