extends Node
## Flies the ship above after its quarry, and fires the fixed guns when they bear.

@export var quarry: Node3D
## The share of the drive's speed and turn rate that it uses.
@export_range(0.0, 1.0, 0.01) var zeal: float = 0.2
@export_range(0.0, 500.0, 1.0, "suffix:m") var standoff: float = 100.0
@export_range(0.0, 45.0, 0.1, "radians_as_degrees") var firing_angle: float = 0.12

@onready var _ship: RigidBody3D = get_parent()
@onready var _drive: ThrusterDrive = $"../ThrusterDrive"
@onready var _weapons: Array[Node] = _ship.find_children("*", "ShipWeapon").filter(_is_fixed)


func _physics_process(_delta: float) -> void:
	var place: Vector3 = _ship.to_local(quarry.global_position)
	var angle: float = Vector3.FORWARD.angle_to(place)
	var turn: Vector3 = Vector3.FORWARD.cross(place).normalized() * minf(angle * 4.0, zeal)
	_drive.control(Vector3.FORWARD * zeal if place.length() > standoff else Vector3.ZERO, turn)
	for weapon: ShipWeapon in _weapons:
		weapon.firing = angle < firing_angle


func _is_fixed(weapon: Node) -> bool:
	return not weapon.get_parent() is ShipTurret
