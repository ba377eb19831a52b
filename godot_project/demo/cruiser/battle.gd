extends "mission.gd"
## The player flies the cruiser against the drones.

@onready var _drones: Array[Node] = $Drones.find_children("*", "ModularShip")


func _physics_process(_delta: float) -> void:
	keep_score(_drones, "drones", "The last drone is down.")
