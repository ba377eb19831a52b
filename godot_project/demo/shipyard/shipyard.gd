extends Node3D
## Joins the workshop to the flying. The ship's design is one template, which is what is saved, and
## what each flight is built from.

const Frame := preload("../kit/frame/frame.gd")
const ChaseCamera := preload("res://addons/pintle/starter/chase_camera.gd")
const CheckPanel := preload("check_panel.gd")
const Fittings := preload("fittings.gd")
const Slipway := preload("slipway.gd")
const Workshop := preload("workshop.gd")
const FLAME: PackedScene = preload("res://addons/pintle/effects/flame.tscn")
const RETICLE: PackedScene = preload("res://addons/pintle/sights/reticle.tscn")

@export var design_path: String = "user://pintle_shipyard.xml"

## The copy of the ship that is out on its trial, if one is.
var flown: RigidBody3D

@onready var _frame: Frame = $Frame
@onready var _slipway: Slipway = $Slipway
@onready var _workshop: Workshop = $Workshop
@onready var _camera: ChaseCamera = $ChaseCamera
@onready var _hud: ShipHud = $Frame/ShipHud
@onready var _check: CheckPanel = $Frame/Check
@onready var _fly: Button = %Fly
@onready var _buoys: Array[Node] = $Buoys.find_children("*", "ModularShip")


func _ready() -> void:
	_slipway.changed.connect(_review)
	_slipway.ship = Fittings.make_hull()
	_slipway.bolt(Fittings.Kind.THRUSTER, Vector3i(0, 0, 1), Vector3i(0, 0, 1))
	for button: Button in %Kinds.get_children():
		button.pressed.connect(_workshop.set.bind(&"kind", button.get_index()))
	(%Mirror as Button).toggled.connect(func(on: bool) -> void: _workshop.is_mirrored = on)
	(%Save as Button).pressed.connect(save_design)
	(%Load as Button).pressed.connect(load_design)
	_fly.toggled.connect(_set_flying)
	for buoy: ModularShip in _buoys:
		buoy.destroyed.connect(_count_buoys.unbind(1))


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_ENTER:
		_fly.button_pressed = not _fly.button_pressed


func save_design() -> void:
	var error: Error = ShipTemplate.save_file(_slipway.ship, design_path)
	_frame.status = "Saved" if error == OK else "Not saved: " + error_string(error)


func load_design() -> void:
	var template := ShipTemplate.new()
	if template.load_file(design_path) == OK:
		_slipway.ship = template.instantiate()
		_frame.status = "Loaded"
	else:
		_frame.status = "Not loaded: " + template.get_error_message()


func _review() -> void:
	var check := ShipFlightCheck.of(_slipway.ship)
	_check.show_check(check)
	($Workshop/Center as Node3D).position = check.get_center_of_mass()


func _set_flying(is_flying: bool) -> void:
	if is_flying:
		_launch()
	elif is_instance_valid(flown):
		flown.queue_free()
	for node: Node in [_slipway, _workshop, _check, %Tools]:
		node.set(&"visible", not is_flying)
	_workshop.process_mode = PROCESS_MODE_DISABLED if is_flying else PROCESS_MODE_INHERIT
	_hud.visible = is_flying
	(_camera if is_flying else _workshop.camera).make_current()


func _launch() -> void:
	var template := ShipTemplate.new()
	template.parse(ShipTemplate.write(_slipway.ship))
	flown = template.instantiate()
	for engine: Node in flown.find_children("*", "ForceNode", true, false):
		var flame: Node3D = FLAME.instantiate()
		flame.set(&"radius", 0.35)
		engine.add_child(flame)
	flown.add_child(RETICLE.instantiate())
	add_child(flown, true)
	_camera.target = flown
	_hud.body = flown
	_count_buoys()


func _count_buoys() -> void:
	var left: int = 0
	for buoy: ModularShip in _buoys:
		if buoy.is_destroyed():
			buoy.get_body().collision_layer = 0
			(buoy.get_node(^"../Model") as Node3D).hide()
		else:
			left += 1
	_frame.status = "Buoys left: %d" % left
	if left == 0:
		_frame.reach_goal("Built, flown and proven.")
