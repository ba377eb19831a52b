extends RigidBody3D
## A ship that counts its victories, and returns to its start a moment after it is shot down.

const WRECK_TIME: float = 3.0

## The server counts these, and the replicator's `named_values` tells the others.
var victories: int = 0

var _at_start: String
var _time_down: float = 0.0

@onready var hull: ModularShip = $ModularShip
@onready var replicator: ShipReplicator = $ShipReplicator
@onready var autopilot: ShipAutopilot = $ShipAutopilot


func _ready() -> void:
	if multiplayer.is_server():
		_at_start = ShipState.capture(self)
		hull.destroyed.connect(_on_destroyed)


func _physics_process(delta: float) -> void:
	_time_down = _time_down + delta if hull.is_destroyed() else 0.0
	if _time_down > WRECK_TIME and multiplayer.is_server():
		ShipState.restore(self, _at_start)


func _on_destroyed(source: Variant) -> void:
	var victor := source as Node
	if victor != null and &"victories" in victor:
		victor.set(&"victories", victor.get(&"victories") + 1)
