extends Node3D
## Keeps the score, and shows what a physics tick costs.

const Frame := preload("../kit/frame/frame.gd")
const Flock := preload("flock.gd")

var _through: Dictionary[Node, bool] = {}

@onready var _frame: Frame = $Frame
@onready var _flock: Flock = $Flock


func _process(_delta: float) -> void:
	var cost: float = Performance.get_monitor(Performance.TIME_PHYSICS_PROCESS) * 1000.0
	var count: int = _flock.get_child_count()
	var through: int = _through.size()
	var score: String = "%d of %d through" % [through, count]
	if _flock.is_fighting:
		score = "%d ships. Blue has lost %d, and red %d" % ([count] + _flock.losses)
	_frame.status = "%s\nSlowest physics tick: %.1f ms" % [score, cost]
	if through * 2 > count and not _flock.is_fighting:
		_frame.reach_goal("%d ships have followed you through the gate." % through)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key != null and key.pressed and not key.echo and key.physical_keycode == KEY_X:
		_flock.is_fighting = not _flock.is_fighting


func _on_gate_body_entered(body: Node3D) -> void:
	_through[body] = true


func _on_flock_child_exiting_tree(ship: Node) -> void:
	_through.erase(ship)
