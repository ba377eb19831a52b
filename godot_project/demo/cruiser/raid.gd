extends "mission.gd"
## The player flies a fighter against the cruiser.

@onready var _parts: Array[Node] = $HeavyCruiser.find_children("*", "ShipPart")


func _physics_process(_delta: float) -> void:
	keep_score(_parts, "parts", "You have taken the cruiser apart.")
