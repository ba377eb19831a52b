extends RigidBody3D
## A ship that returns to its start a moment after it is shot down.

const WRECK_TIME: float = 4.0

## Whether its seat is occupied at first.
@export var is_piloted: bool = true

var _at_start: String
var _time_down: float = 0.0

@onready var hull: ModularShip = $ModularShip
@onready var replicator: ShipReplicator = $ShipReplicator
@onready var _seat: PilotSeat = $PilotSeat


func _ready() -> void:
	_seat.occupied = is_piloted
	_at_start = ShipState.capture(self)


func _physics_process(delta: float) -> void:
	_time_down = _time_down + delta if hull.is_destroyed() else 0.0
	if _time_down > WRECK_TIME and not replicator.is_replica():
		start_over(_seat.occupied)


## Only the authority may call this. The replica follows.
func start_over(is_occupied: bool) -> void:
	ShipState.restore(self, _at_start)
	_seat.occupied = is_occupied
