extends Node3D
## Has any number of hover ships wheel about a point. Each has a ShipAutopilot, which follows a slot
## on one of several turning nodes.

## Ships are added and removed over several ticks, so that the picture does not stall.
const MOST_CHANGES_PER_TICK: int = 100
## Of the flock's middle, so that its lowest ships clear the ground.
const LOWEST_HEIGHT: float = 22.0

@export var ship_scene: PackedScene
## The point that the ships wheel about.
@export var lure: Node3D
## It is kept at the lure, and each of its children turns about its own Y axis.
@export var whirls: Node3D
@export_range(1, 5000) var ships: int = 1000
@export_range(0.0, 90.0, 1.0, "radians_as_degrees") var whirl_rate: float = 0.45


func _physics_process(delta: float) -> void:
	whirls.position = lure.global_position.max(Vector3(-INF, LOWEST_HEIGHT, -INF))
	for whirl: Node3D in whirls.get_children():
		whirl.rotate_object_local(Vector3.UP, whirl_rate * delta)
	for change: int in mini(absi(ships - get_child_count()), MOST_CHANGES_PER_TICK):
		if get_child_count() < ships:
			_add_ship(whirls.get_child(get_child_count() % whirls.get_child_count()) as Node3D)
		else:
			get_child(-1).free()


func _add_ship(whirl: Node3D) -> void:
	var slot := Vector3(randf_range(10.0, 36.0), randf_range(-10.0, 10.0), 0.0)
	slot = slot.rotated(Vector3.UP, randf() * TAU)
	var ship: RigidBody3D = ship_scene.instantiate()
	ship.position = to_local(whirl.to_global(slot))
	add_child(ship)
	(ship.get_node(^"ShipAutopilot") as ShipAutopilot).follow(whirl, slot)
