extends Node3D
## Launches the fighters and calls them back. Ports that touch start docked, as theirs do.

const Frame := preload("../kit/frame/frame.gd")
## In metres a second.
const LAUNCH_SPEED: float = 8.0
## Where each fighter flies, as the cruiser sees it.
const SLOTS: Array[Vector3] = [Vector3(-26, 12, -24), Vector3(26, 12, -24)]

var _has_launched: bool = false

@onready var _frame: Frame = $Frame
@onready var _cruiser: RigidBody3D = $HeavyCruiser
@onready var _ports: Array[ShipDock] = [$HeavyCruiser/PortLeft, $HeavyCruiser/PortRight]
@onready var _pilots: Array[ShipAutopilot] = [$Left/ShipAutopilot, $Right/ShipAutopilot]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	for index: int in _ports.size():
		if key.physical_keycode == KEY_1:
			_has_launched = true
			_ports[index].release(LAUNCH_SPEED)
			_pilots[index].follow(_cruiser, SLOTS[index])
		elif key.physical_keycode == KEY_2:
			_pilots[index].dock(_ports[index])


func _physics_process(_delta: float) -> void:
	var docked: int = _ports.filter(_is_taken).size()
	_frame.status = "%d of %d fighters docked" % [docked, _ports.size()]
	if _has_launched and docked == _ports.size():
		_frame.reach_goal("Both fighters are back aboard.")


func _is_taken(port: ShipDock) -> bool:
	return port.get_partner() != null
