extends Node3D
## Sends the leader to where the player clicks. The wingmen's orders are set in the scene: each
## ShipAutopilot follows the leader, with its slot as its destination.

const Frame := preload("../kit/frame/frame.gd")
## Of the beacon's ring, in metres.
const BEACON_RADIUS: float = 30.0
## A click near the horizon goes no further than this many metres.
const LONGEST_TRIP: float = 500.0

@onready var _frame: Frame = $Frame
@onready var _camera: Camera3D = $ChaseCamera
@onready var _marker: Node3D = $Marker
@onready var _beacon: Node3D = $Beacon
@onready var _leader: ShipAutopilot = $Ships/Leader/ShipAutopilot
@onready var _pilots: Array[Node] = $Ships.find_children("*", "ShipAutopilot")


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var eye: Vector3 = _camera.project_ray_origin(click.position)
	var hit: Variant = Plane.PLANE_XZ.intersects_ray(
		eye, _camera.project_ray_normal(click.position)
	)
	if hit != null:
		var point: Vector3 = hit
		_marker.position = _leader.global_position.move_toward(point, LONGEST_TRIP)
		_marker.reset_physics_interpolation()
		_marker.show()
		_leader.go_to(_marker.position)


func _physics_process(_delta: float) -> void:
	var distance: float = _leader.global_position.distance_to(_beacon.position)
	var in_place: int = _pilots.filter(_has_arrived).size()
	_frame.status = "Beacon %.0f m away. %d of %d in place" % [distance, in_place, _pilots.size()]
	if distance < BEACON_RADIUS and in_place == _pilots.size():
		_frame.reach_goal("The fleet is at the beacon, in formation.")


func _has_arrived(pilot: ShipAutopilot) -> bool:
	return pilot.has_arrived()
