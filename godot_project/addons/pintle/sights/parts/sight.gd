@abstract
extends Control
## What the reticle and the brackets share: finding the player's ship and what is around it, and
## putting points of the world on the screen.

const Ancestry := preload("../../effects/parts/ancestry.gd")
const Contact := preload("contact.gd")
## From one look around to the next, in s. What was found is followed in every frame.
const SURVEY_PERIOD: float = 0.2
const SHADOW: Color = Color(0.0, 0.0, 0.0, 0.45)

## The player's ship. With none, it is the body above this node, or else the one that the player
## sits in.
@export var body: PhysicsBody3D:
	set(value):
		body = value
		_is_assigned = value != null
		_wait = 0.0
## Ships further away than this are ignored.
@export_range(10.0, 10000.0, 1.0, "or_greater", "suffix:m") var max_distance: float = 2000.0
## No more than this many are followed: the nearest enemies, and then the nearest friends.
@export_range(1, 128) var max_targets: int = 32
## A group of further Node3Ds that count as enemies.
@export var target_group: StringName

var _camera: Camera3D
var _ship: PhysicsBody3D
var _seat: PilotSeat
var _contacts: Array[Contact] = []
var _team: int = 0
var _is_assigned: bool = false
## The body above is one that another player or nobody flies.
var _is_dormant: bool = false
## The seats on the body above. One that separates takes the sight along.
var _own_seats: Array[Node] = []
var _wait: float = 0.0


func _enter_tree() -> void:
	_own_seats = []
	_wait = 0.0


func _process(delta: float) -> void:
	_camera = get_viewport().get_camera_3d()
	_wait -= delta
	if _camera == null or not is_visible_in_tree():
		_wait = 0.0
		_ship = null
		_contacts.clear()
	elif _wait <= 0.0:
		_wait = SURVEY_PERIOD
		_survey()
	if not is_instance_valid(_ship) or not _ship.is_inside_tree():
		_ship = null
	_contacts.assign(_contacts.filter(func(it: Contact) -> bool: return it.is_there()))
	_update(delta)
	queue_redraw()


## The ship whose view this is, or null.
func get_ship() -> PhysicsBody3D:
	return _ship if is_instance_valid(_ship) else null


## Works out what to draw in this frame.
@abstract func _update(delta: float) -> void


func _survey() -> void:
	_find_ship()
	_contacts.clear()
	if _is_dormant:
		return
	var observer: Node3D = _camera
	if _ship != null:
		observer = _ship
	var hulls: Array[ModularShip] = ModularShip.find_ships(observer, max_distance)
	for hull: ModularShip in hulls:
		if hull.get_body() == _ship:
			_team = hull.team
			break
	var friends: Array[ModularShip] = []
	var listed: Dictionary[Node3D, bool] = {observer: true}
	for hull: ModularShip in hulls:
		var other: PhysicsBody3D = hull.get_body()
		if other in listed or not other.is_visible_in_tree():
			continue
		listed[other] = true
		if hull.team == _team:
			friends.append(hull)
		elif _contacts.size() < max_targets:
			_contacts.append(Contact.new(other, hull))
	_add_group(observer, listed)
	for hull: ModularShip in friends.slice(0, maxi(max_targets - _contacts.size(), 0)):
		_contacts.append(Contact.new(hull.get_body(), hull))
		_contacts[-1].is_friend = true


func _find_ship() -> void:
	var above: PhysicsBody3D = Ancestry.find_body(self)
	_seat = PilotSeat.find_player(_camera)
	_is_dormant = false
	if _is_assigned:
		_ship = body if is_instance_valid(body) and body.is_inside_tree() else null
		_seat = PilotSeat.find_player(_ship) if _ship != null else null
	elif above == null:
		_ship = _seat.get_body() if _seat != null else null
	else:
		var seats: Array[Node] = above.find_children("*", "PilotSeat", true, false)
		_own_seats = _own_seats if seats.is_empty() else seats
		_is_dormant = not _own_seats.is_empty() and (_seat == null or _seat not in _own_seats)
		_ship = null if _is_dormant else above if _own_seats.is_empty() else _seat.get_body()
	if _seat != null and _seat.get_body() != _ship:
		_seat = null


## Adds the group's members that are not [param listed], and keeps the nearest of all.
func _add_group(observer: Node3D, listed: Dictionary[Node3D, bool]) -> void:
	if target_group.is_empty():
		return
	var from: Vector3 = observer.global_position
	var ranked: Array[Array] = []
	for contact: Contact in _contacts:
		ranked.append([contact.node.global_position.distance_to(from), ranked.size(), contact])
	for member: Node in get_tree().get_nodes_in_group(target_group):
		var node := member as Node3D
		if node == null or node in listed or node.get_world_3d() != observer.get_world_3d():
			continue
		var distance: float = node.global_position.distance_to(from)
		if distance <= max_distance and node.is_visible_in_tree():
			ranked.append([distance, ranked.size(), Contact.new(node, null)])
	ranked.sort()
	_contacts.assign(ranked.slice(0, max_targets).map(func(it: Array) -> Contact: return it[2]))


## Where a point of the world is on the screen, or Vector2.INF if it is not.
func _project(point: Vector3) -> Vector2:
	if not point.is_finite() or _camera.is_position_behind(point):
		return Vector2.INF
	var place: Vector2 = _camera.unproject_position(point)
	return place if get_viewport_rect().has_point(place) else Vector2.INF


## The way across the screen in which to turn to see a point. Straight behind counts as down.
func _bearing(point: Vector3) -> Vector2:
	var local: Vector3 = point * _camera.get_camera_transform()
	var way: Vector2 = Vector2(local.x, -local.y)
	return way.normalized() if way.length() > 1e-4 * absf(local.z) else Vector2.DOWN


## Where a line from the middle of the screen meets an ellipse that fills [param share] of it.
func _on_ring(way: Vector2, share: float) -> Vector2:
	var half: Vector2 = get_viewport_rect().size / 2.0
	return half + way * share / (way / half.max(Vector2.ONE)).length()


## Has what follows drawn in the viewport's own pixels, wherever this node has been put.
func _draw_on_screen() -> void:
	var placement: Transform2D = get_global_transform_with_canvas()
	if placement.determinant() != 0.0:
		draw_set_transform_matrix(placement.affine_inverse())


## Draws a line with a dark edge, which shows against any sky.
func _stroke(points: PackedVector2Array, tint: Color, width: float = 1.5) -> void:
	draw_polyline(points, SHADOW * tint.a, width + 2.0, true)
	draw_polyline(points, tint, width, true)


## The outline of a regular figure with a corner to the right.
func _figure(center: Vector2, radius: float, corners: int) -> PackedVector2Array:
	var points: PackedVector2Array = []
	for corner: int in corners + 1:
		points.append(center + Vector2.from_angle(TAU * corner / corners) * radius)
	return points
