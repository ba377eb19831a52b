extends "mission.gd"
## The player flies a fighter against the cruiser.

## How fast the blast that cuts the cruiser in two drives the halves apart, in metres a second.
const BLAST_SPEED: float = 6.0

@onready var _parts: Array[Node] = $HeavyCruiser.find_children("*", "ShipPart")
@onready var _midship: ShipPart = $HeavyCruiser/midship
@onready var _bow: ShipPart = $HeavyCruiser/midship/bow


func _ready() -> void:
	_midship.destroyed.connect(_on_midship_destroyed)


func _physics_process(_delta: float) -> void:
	keep_score(_parts, "parts", "You have taken the cruiser apart.")


func _on_midship_destroyed(_source: Variant) -> void:
	if not _bow.is_destroyed():
		_bow.separate(BLAST_SPEED)
