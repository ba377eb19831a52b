extends "parts/sight.gd"
## A cross where the player's guns point, a marker where they must point to hit the enemy ahead,
## and a ring where the mouse aims.

## The result of [method get_target] has changed.
signal target_changed(target: Node3D)

const Battery := preload("parts/battery.gd")
## How far out the cross lies while there is no target, in m, if the guns reach that far.
const IDLE_DISTANCE: float = 200.0
## How quickly it moves to another distance, in 1/s.
const FOCUS_RATE: float = 12.0
## A new target must be this much nearer to the line of fire than the present one.
const LOYALTY: float = 0.6

## The gun to aim. With none, it is those that the player fires.
@export var weapon: ShipWeapon
## What to lead. With none, it is the enemy nearest to the mouse's aim or the line of fire.
@export var target: Node3D
## How far from the line of fire that enemy may be.
@export_range(0.0, 180.0, 1.0, "radians_as_degrees") var search_angle: float = PI / 6.0
@export var color: Color = Color(0.6, 1.0, 0.7)
## The colour while a shot would hit.
@export var hit_color: Color = Color(1.0, 0.85, 0.3)

## Where each is drawn in this frame, in the viewport's pixels, or Vector2.INF.
var cross_position: Vector2 = Vector2.INF
var lead_position: Vector2 = Vector2.INF
var aim_position: Vector2 = Vector2.INF
## The lead marker is within the guns' range.
var is_in_range: bool = false
## The guns also point at it.
var is_on_target: bool = false

var _battery: Battery = Battery.new()
var _chosen: Contact
var _chosen_id: int = 0
var _target_position: Vector2 = Vector2.INF
var _distance: float = 0.0


func _draw() -> void:
	_draw_on_screen()
	var tint: Color = hit_color if is_on_target else color
	if aim_position.is_finite():
		# It makes way for the target once the ship has caught up.
		var gap: float = minf(aim_position.distance_to(cross_position) / 30.0, 1.0)
		_stroke(_figure(aim_position, 20.0, 32), Color(color, lerpf(0.15, 0.8, gap) * color.a), 1.0)
	if lead_position.is_finite():
		var faded: Color = tint if is_in_range else Color(tint, 0.4 * tint.a)
		if _target_position.is_finite() and _target_position.distance_to(lead_position) > 12.0:
			var end: Vector2 = lead_position.move_toward(_target_position, 6.0)
			draw_dashed_line(_target_position, end, Color(faded, 0.6 * faded.a), 1.0, 3.0)
		_stroke(_figure(lead_position, 5.5, 4), faded)
	if cross_position.is_finite():
		for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
			_stroke([cross_position + way * 8.0, cross_position + way * 15.0], tint)
		draw_circle(cross_position, 1.2, tint, true, -1.0, true)


## What the marker leads, or null. A ship is given as its body.
func get_target() -> Node3D:
	return _chosen.node if _chosen != null and _chosen.is_there() else null


func _survey() -> void:
	super()
	if is_instance_valid(weapon):
		_battery.take(weapon)
	elif _ship != null:
		_battery.choose(_ship)


func _update(delta: float) -> void:
	cross_position = Vector2.INF
	lead_position = Vector2.INF
	aim_position = Vector2.INF
	is_in_range = false
	is_on_target = false
	var is_armed: bool = _ship != null and _battery.is_armed()
	var has_aim: bool = _ship != null and is_instance_valid(_seat) and _seat.mouse_aim
	has_aim = has_aim and _seat.is_active()
	var chosen: Contact = null
	if is_armed or has_aim:
		var muzzle: Transform3D = (
			_battery.get_muzzle() if is_armed else _seat.get_global_transform_interpolated()
		)
		var bore: Vector3 = -muzzle.basis.z.normalized()
		var gaze: Vector3 = _seat.get_aim_direction() if has_aim else bore
		chosen = _choose(muzzle.origin, gaze) if is_armed else null
		var wanted: float = _lead(chosen, muzzle.origin, bore) if is_armed else IDLE_DISTANCE
		_distance = lerpf(wanted, _distance, exp(-FOCUS_RATE * delta) if _distance else 0.0)
		cross_position = _project(muzzle.origin + bore * _distance)
		if has_aim:
			var aim: Vector3 = muzzle.origin + gaze * _distance
			aim_position = _project(aim)
			if not aim_position.is_finite():
				aim_position = _on_ring(_bearing(aim), 0.95)
	_chosen = chosen
	var id: int = 0 if chosen == null else chosen.node.get_instance_id()
	if id != _chosen_id:
		_chosen_id = id
		_announce.call_deferred()


## Deferred, so that a handler may free the ship and this node with it.
func _announce() -> void:
	target_changed.emit(get_target())


func _choose(from: Vector3, gaze: Vector3) -> Contact:
	if is_instance_valid(target) and target.is_inside_tree():
		var known: int = _contacts.find_custom(func(it: Contact) -> bool: return it.node == target)
		if known >= 0:
			return _contacts[known]
		if not _is_wreck(target):
			return Contact.new(target, null)
	var best: Contact = null
	var least: float = search_angle
	for contact: Contact in _contacts:
		if contact.is_friend or contact.is_missile:
			continue
		var angle: float = gaze.angle_to(contact.get_center() - from)
		if contact.node.get_instance_id() == _chosen_id:
			# A player who aims at the marker is looking away from the target itself.
			var point: Vector3 = _battery.get_lead_point(contact.node)
			angle = (
				LOYALTY * (minf(angle, gaze.angle_to(point - from)) if point.is_finite() else angle)
			)
		if angle < least:
			best = contact
			least = angle
	return best


## Places the lead marker, and returns the distance at which the cross belongs, in m. At the
## marker's, the two meet exactly when the guns point right, wherever the camera stands.
func _lead(chosen: Contact, from: Vector3, bore: Vector3) -> float:
	var reach: float = _battery.guns[0].max_range
	var distance: float = minf(reach, IDLE_DISTANCE)
	var point: Vector3 = Vector3.INF if chosen == null else _battery.get_lead_point(chosen.node)
	if point.is_finite():
		var extents: Vector3 = chosen.get_extents()
		distance = from.distance_to(point)
		lead_position = _project(point)
		_target_position = _project(chosen.get_center())
		is_in_range = distance <= reach
		var miss: float = point.distance_to(from + bore * distance)
		is_on_target = is_in_range and miss <= (extents.x + extents.y + extents.z) / 3.0
	if is_instance_valid(_battery.turret) and _battery.turret.aiming:
		# The cursor is on what the turret points at, and so the cross must be.
		return from.distance_to(_battery.turret.aim_point)
	return distance


func _is_wreck(node: Node3D) -> bool:
	if node is ShipPart or node is ModularShip:
		return node.call(&"is_destroyed")
	return node.get_children().any(
		func(it: Node) -> bool: return it is ModularShip and (it as ModularShip).is_destroyed()
	)
