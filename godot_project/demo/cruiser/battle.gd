extends "mission.gd"
## The player flies the cruiser against the drones, which patrol until it comes near.

const ALERT_DISTANCE: float = 200.0

@onready var _cruiser: RigidBody3D = $HeavyCruiser
@onready var _drones: Array[Node] = $Drones.find_children("*", "ModularShip")
@onready var _pilots: Array[Node] = $Drones.find_children("*", "ShipAutopilot")


func _physics_process(_delta: float) -> void:
	keep_score(_drones, "drones", "The last drone is down.")
	for pilot: ShipAutopilot in _pilots:
		var is_near: bool = pilot.global_position.distance_to(_cruiser.position) < ALERT_DISTANCE
		if is_near and pilot.order == ShipAutopilot.ORDER_FOLLOW_PATH:
			pilot.attack(_cruiser)
