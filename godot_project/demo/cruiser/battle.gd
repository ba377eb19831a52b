extends "mission.gd"
## The player leads two wingmen against the drones, which patrol until the cruiser comes near.
## This script only hands out orders. The ships keep them, so a save holds the whole fight.

const ALERT_DISTANCE: float = 260.0

@onready var _cruiser: RigidBody3D = $HeavyCruiser
@onready var _launcher: ShipWeapon = $HeavyCruiser/Launcher
@onready var _drones: Array[Node] = $Drones.find_children("*", "ModularShip")
@onready var _drone_pilots: Array[Node] = $Drones.find_children("*", "ShipAutopilot")
@onready var _wingmen: Array[Node] = $Wingmen.find_children("*", "ModularShip")
@onready var _wing_pilots: Array[Node] = $Wingmen.find_children("*", "ShipAutopilot")
@onready var _slots: Array = _wing_pilots.map(
	func(pilot: ShipAutopilot) -> Vector3: return pilot.destination
)


func _physics_process(_delta: float) -> void:
	keep_score(_drones, "drones", "The last drone is down.")
	_launcher.firing = (
		Input.is_physical_key_pressed(KEY_X) or Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT)
	)
	var is_alert: bool = _drones.any(_raises_alarm)
	if is_alert:
		var flagship: Array[Node] = [player]
		for index: int in _drone_pilots.size():
			# Every fourth drone takes on the wingmen too.
			_attack(_drone_pilots[index], _wingmen + flagship if index % 4 == 1 else flagship)
	for index: int in _wing_pilots.size():
		var pilot: ShipAutopilot = _wing_pilots[index]
		if is_alert and _drones.any(is_alive):
			_attack(pilot, _drones)
		elif pilot.order != ShipAutopilot.ORDER_FOLLOW and pilot.is_active():
			pilot.follow(_cruiser, _slots[index])


func _raises_alarm(drone: ModularShip) -> bool:
	var distance: float = drone.get_body().global_position.distance_to(_cruiser.position)
	return distance < ALERT_DISTANCE or drone.health < drone.max_health


## Sends a pilot that has nothing to attack after the nearest of the [param hulls] that lives.
func _attack(pilot: ShipAutopilot, hulls: Array[Node]) -> void:
	if pilot.order == ShipAutopilot.ORDER_ATTACK or not pilot.is_active():
		return
	for hull: ModularShip in ModularShip.find_ships(pilot, INF):
		if hull in hulls:
			pilot.attack(hull.get_body())
			return
