extends Node3D
## Has any number of hover ships wheel about a point. Each has a ShipAutopilot, which follows a slot
## on one of several turning nodes. In a battle they are armed, and two teams wheel side by side.

## Ships are added and removed over several ticks, so that the picture does not stall.
const MOST_CHANGES_PER_TICK: int = 100
## Of the flock's middle, so that its lowest ships clear the ground.
const LOWEST_HEIGHT: float = 22.0
## From the lure to the middle of each team, in metres.
const TEAM_OFFSET: float = 45.0
const TEAM_PAINTS: Array[Material] = [
	preload("../kit/materials/paint_blue.tres"), preload("../kit/materials/paint_red.tres")
]
const TEAM_COLORS: Array[Color] = [Color.DEEP_SKY_BLUE, Color.ORANGE_RED]

@export var ship_scene: PackedScene
@export var armed_ship_scene: PackedScene
## The point that the ships wheel about.
@export var lure: Node3D
## It is kept at the lure, and each of its children turns about its own Y axis.
@export var whirls: Node3D
@export_range(1, 5000) var ships: int = 1000
@export_range(0.0, 90.0, 1.0, "radians_as_degrees") var whirl_rate: float = 0.45

var is_fighting: bool = false:
	set = _set_fighting
## The ships that each team has lost in this battle. New ones take their places.
var losses: Array[int] = [0, 0]

var _launched: int = 0


func _physics_process(delta: float) -> void:
	whirls.position = lure.global_position.max(Vector3(-INF, LOWEST_HEIGHT, -INF))
	for whirl: Node3D in whirls.get_children():
		whirl.rotate_object_local(Vector3.UP, whirl_rate * delta)
	for change: int in mini(absi(ships - get_child_count()), MOST_CHANGES_PER_TICK):
		if get_child_count() < ships:
			_add_ship(_launched % (2 if is_fighting else whirls.get_child_count()))
		else:
			get_child(-1).free()


func _add_ship(group: int) -> void:
	_launched += 1
	var whirl: Node3D = whirls.get_child(group)
	var slot := Vector3(randf_range(10.0, 36.0), randf_range(-10.0, 10.0), 0.0)
	slot = slot.rotated(Vector3.UP, randf() * TAU)
	var ship: RigidBody3D = (armed_ship_scene if is_fighting else ship_scene).instantiate()
	if is_fighting:
		_enlist(ship, group)
	ship.position = to_local(whirl.to_global(slot))
	add_child(ship)
	(ship.get_node(^"ShipAutopilot") as ShipAutopilot).follow(whirl, slot)


func _enlist(ship: RigidBody3D, team: int) -> void:
	(ship.get_node(^"Model") as MeshInstance3D).material_override = TEAM_PAINTS[team]
	(ship.get_node(^"ShipTurret/ShipWeapon") as ShipWeapon).shot_color = TEAM_COLORS[team]
	var hull: ModularShip = ship.get_node(^"ModularShip")
	hull.team = team
	hull.destroyed.connect(_on_ship_destroyed.bind(ship, team))


func _on_ship_destroyed(_source: Variant, ship: RigidBody3D, team: int) -> void:
	losses[team] += 1
	ship.queue_free()


func _set_fighting(value: bool) -> void:
	is_fighting = value
	losses = [0, 0]
	for ship: Node in get_children():
		ship.queue_free()
	for team: int in 2:
		var offset: float = TEAM_OFFSET * (2 * team - 1) if is_fighting else 0.0
		(whirls.get_child(team) as Node3D).position.x = offset
