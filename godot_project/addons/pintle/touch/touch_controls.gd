extends Control
## Buttons that fly a ship on a touch screen, through its seat's actions. It shows those that the
## ship has a use for, and none where there is no touch screen.

const TouchButton := preload("touch_button.gd")

## Whose actions the buttons press. If empty, it is the occupied seat that this player has.
@export var seat: PilotSeat

var _served: PilotSeat
## Every seat that has been in the tree, until it is freed.
var _seats: Array[PilotSeat] = []

@onready var _buttons: Array[Node] = find_children("*", "TouchScreenButton")


func _ready() -> void:
	_serve(null)
	visible = visible and DisplayServer.is_touchscreen_available()
	set_process(DisplayServer.is_touchscreen_available())
	if is_processing():
		get_tree().node_added.connect(_note)
		for node: Node in get_tree().root.find_children("*", "PilotSeat", true, false):
			_note(node)


func _process(_delta: float) -> void:
	var wanted: PilotSeat = _find_seat()
	if not is_same(wanted, _served):
		_serve(wanted)


func _exit_tree() -> void:
	_serve(null)


func _note(node: Node) -> void:
	if node is PilotSeat and node not in _seats:
		_seats.append(node)


func _find_seat() -> PilotSeat:
	if is_instance_valid(seat):
		return seat if _is_flown(seat) else null
	_seats.assign(_seats.filter(is_instance_valid))
	var index: int = _seats.find_custom(_is_flown)
	return _seats[index] if index >= 0 else null


func _is_flown(candidate: PilotSeat) -> bool:
	if not (candidate.is_inside_tree() and candidate.occupied and candidate.enabled):
		return false
	for replicator: ShipReplicator in _aboard(candidate, "ShipReplicator"):
		if replicator.pilot_peer != 0:
			return replicator.pilot_peer == multiplayer.get_unique_id()
	return candidate.is_multiplayer_authority()


func _serve(wanted: PilotSeat) -> void:
	_served = wanted
	for button: TouchButton in _buttons:
		var is_aboard := func(type: String) -> bool: return not _aboard(wanted, type).is_empty()
		button.serve(wanted if wanted and Array(button.needs).any(is_aboard) else null)


## The nodes of a class on the body that a seat is on.
func _aboard(on: Node, type: String) -> Array[Node]:
	while on is not PhysicsBody3D and on.get_parent() != null:
		on = on.get_parent()
	return on.find_children("*", type, true, false)
