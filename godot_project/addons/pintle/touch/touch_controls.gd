extends Control
## Buttons that fly a ship on a touch screen, through its seat's actions. It shows those that the
## ship has a use for, and none where there is no touch screen.

const TouchButton := preload("touch_button.gd")
## The smallest room in which the buttons keep their size. They grow and shrink with the screen.
const ROOM := Vector2(680.0, 580.0)

## Whose actions the buttons press. If empty, it is the occupied seat that this player has.
@export var seat: PilotSeat

var _served: PilotSeat
## Every seat that has been in the tree, until it is freed.
var _seats: Array[PilotSeat] = []
## The finger that landed on the arrows, or -1.
var _thumb: int = -1

@onready var _buttons: Array[Node] = find_children("*", "TouchScreenButton")
@onready var _arrows: Array[Node] = _buttons.filter(
	func(it: TouchButton) -> bool: return it.arrow != Vector2.ZERO
)


func _ready() -> void:
	_serve(null)
	visible = visible and DisplayServer.is_touchscreen_available()
	set_process(DisplayServer.is_touchscreen_available())
	if is_processing():
		resized.connect(_fit)
		_fit()
		get_tree().node_added.connect(_note)
		for node: Node in get_tree().root.find_children("*", "PilotSeat", true, false):
			_note(node)


func _process(_delta: float) -> void:
	var wanted: PilotSeat = _find_seat()
	if not is_same(wanted, _served):
		_serve(wanted)
	elif wanted != null:
		# A ship gains and loses equipment. Each frame looks at one button.
		var button: TouchButton = _buttons[Engine.get_process_frames() % _buttons.size()]
		var is_of_use: bool = button.is_of_use_to(_ship_of(wanted))
		if is_of_use != button.visible:
			button.serve(wanted if is_of_use else null)


## A thumb that has landed on an arrow slides to the others. A finger that aims passes over them.
func _input(event: InputEvent) -> void:
	var touch := event as InputEventScreenTouch
	if touch == null or _thumb not in [-1, touch.index]:
		return
	var is_held: bool = _arrows.any(func(it: TouchButton) -> bool: return it.is_pressed())
	_thumb = touch.index if touch.pressed and is_held else -1
	for button: TouchButton in _arrows:
		button.passby_press = _thumb >= 0


func _exit_tree() -> void:
	_serve(null)


func _fit() -> void:
	var zoom: float = minf(size.x / ROOM.x, size.y / ROOM.y)
	for corner: Control in [$LeftThumb, $RightThumb]:
		corner.scale = Vector2.ONE * (zoom if zoom > 0.0 else 1.0)
	propagate_call(&"queue_redraw")


func _note(node: Node) -> void:
	if node is PilotSeat and node not in _seats:
		_seats.append(node)


func _find_seat() -> PilotSeat:
	if is_instance_valid(seat):
		return seat if seat.has_controls() else null
	_seats.assign(_seats.filter(is_instance_valid))
	var index: int = _seats.find_custom(func(it: PilotSeat) -> bool: return it.has_controls())
	return _seats[index] if index >= 0 else null


func _serve(wanted: PilotSeat) -> void:
	_served = wanted
	var ship: Node = _ship_of(wanted) if wanted else null
	for button: TouchButton in _buttons:
		button.serve(wanted if ship and button.is_of_use_to(ship) else null)
	if ship:
		for hud: ShipHud in ship.find_children("*", "ShipHud", true, false):
			_lift(hud)


## The thumbs would cover a HUD at the bottom of the screen.
func _lift(hud: ShipHud) -> void:
	if hud.anchor_top == 1.0 and hud.anchor_left != 0.5:
		var margin: float = -hud.offset_bottom
		hud.grow_vertical = GROW_DIRECTION_END
		hud.set_anchor_and_offset(SIDE_TOP, 0.0, margin)
		hud.set_anchor_and_offset(SIDE_BOTTOM, 0.0, margin)


## The body that a seat is on.
func _ship_of(on: Node) -> Node:
	while on is not PhysicsBody3D and on.get_parent() != null:
		on = on.get_parent()
	return on
