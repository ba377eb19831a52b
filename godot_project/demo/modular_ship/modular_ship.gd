extends Node3D
## Turns clicks into hits. What a lost part does to the ship is set on the parts, as effects.

const Frame := preload("../kit/frame/frame.gd")
const ChaseCamera := preload("res://addons/pintle/starter/chase_camera.gd")
const SHOT_DAMAGE: float = 25.0
const SHOT_RANGE: float = 500.0
## In rad/s.
const ORBIT_RATE: float = 1.6

var _clicks: Array[Vector2] = []

@onready var _frame: Frame = $Frame
@onready var _hud: ShipHud = $Frame/ShipHud
@onready var _camera: ChaseCamera = $ChaseCamera
@onready var _body: RigidBody3D = $Freighter
@onready var _ship: ModularShip = $Freighter/ModularShip
@onready var _spark: Node3D = $Freighter/Spark


func _ready() -> void:
	_hud.show_message("The dome on top makes the shield")


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_clicks.append(click.position)
	var key := event as InputEventKey
	if key != null and key.pressed and key.physical_keycode == KEY_F:
		_repair()


func _physics_process(delta: float) -> void:
	for click: Vector2 in _clicks:
		_shoot(click)
	_clicks.clear()
	_spark.scale = _spark.scale.move_toward(Vector3.ONE * 0.01, 8.0 * delta)
	_ship.boosting = Input.is_physical_key_pressed(KEY_W)
	var orbit := float(Input.is_physical_key_pressed(KEY_D))
	orbit -= float(Input.is_physical_key_pressed(KEY_A))
	_camera.offset = _camera.offset.rotated(Vector3.UP, orbit * ORBIT_RATE * delta)
	_report()


func _shoot(screen_point: Vector2) -> void:
	var from: Vector3 = _camera.project_ray_origin(screen_point)
	var to: Vector3 = from + _camera.project_ray_normal(screen_point) * SHOT_RANGE
	var query := PhysicsRayQueryParameters3D.create(from, to)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(query)
	if hit and ModularShip.apply_hit(hit.collider, hit.shape, SHOT_DAMAGE, self):
		_spark.global_position = hit.position
		_spark.scale = Vector3.ONE
		_spark.reset_physics_interpolation()


func _repair() -> void:
	_ship.repair(_ship.max_health)
	for part: ShipPart in _ship.get_parts():
		part.repair(part.max_health)
	_hud.show_message("Repaired")


func _report() -> void:
	var left: int = 0
	for part: ShipPart in _ship.get_parts():
		left += int(not part.is_destroyed())
	if _ship.is_destroyed():
		_frame.status = "The hull is gone. Press F to repair it"
	elif left > 0:
		_frame.status = "%d parts left, %.0f kg" % [left, _body.mass]
	else:
		_frame.reach_goal("Stripped bare, with %.0f hull to spare." % _ship.health)
