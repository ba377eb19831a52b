extends "parts/sight.gd"
## Brackets around the ships in view, with their health, and arrows toward the enemies that are not.

## The least and the greatest half width of a pair of brackets, in pixels.
const SMALLEST: float = 9.0
const LARGEST: float = 150.0
const FONT_SIZE: int = 12
const SHIELD_COLOR: Color = Color(0.31, 0.765, 1.0)

@export var enemy_color: Color = Color(1.0, 0.36, 0.3)
## Make it transparent to leave friends unmarked.
@export var friend_color: Color = Color(0.35, 0.75, 1.0, 0.6)
@export var missile_color: Color = Color(1.0, 0.8, 0.25)
## The share of the screen that the ring of arrows spans.
@export_range(0.1, 1.0, 0.01) var arrow_ring: float = 0.7

## What is drawn in this frame: enemies first, and the nearest of them first.
var marks: Array[Mark] = []


## One pair of brackets, or one arrow.
class Mark:
	var target: Node3D
	## In the viewport's pixels.
	var position: Vector2
	## The way that an arrow points. It is zero for brackets.
	var direction: Vector2
	## The half width of brackets, in pixels.
	var radius: float
	var color: Color
	var is_missile: bool
	var is_friend: bool
	## From the player's ship, or else from the camera, in m.
	var distance: float
	## From 0 to 1. The shield is -1 on a target that has none.
	var health: float = 1.0
	var shield: float = -1.0


func _draw() -> void:
	_draw_on_screen()
	var middle: Vector2 = get_viewport_rect().get_center()
	var foremost: Mark = null
	for mark: Mark in marks:
		if mark.direction != Vector2.ZERO:
			_draw_arrow(mark)
		elif mark.is_missile:
			_stroke(_figure(mark.position, 6.0, 12), mark.color)
		else:
			_draw_brackets(mark)
			var gap: float = mark.position.distance_to(middle)
			if not mark.is_friend and (not foremost or gap < foremost.position.distance_to(middle)):
				foremost = mark
	if foremost != null:
		_draw_distance(foremost)


func _update(_delta: float) -> void:
	marks.clear()
	for contact: Contact in _contacts:
		var center: Vector3 = contact.get_center()
		var place: Vector2 = _project(center)
		var is_wanted: bool = not contact.is_friend or place.is_finite() and not contact.is_missile
		if not is_wanted or not center.is_finite():
			continue
		var mark: Mark = _describe(contact)
		var eye: Transform3D = _camera.get_camera_transform()
		mark.distance = center.distance_to(eye.origin if _ship == null else _ship.global_position)
		if place.is_finite():
			var extents: Vector3 = contact.get_extents()
			var edge: Vector3 = center + eye.basis.x * extents[extents.max_axis_index()]
			var radius: float = _camera.unproject_position(edge).distance_to(place)
			mark.position = place
			mark.radius = clampf(radius + 3.0, SMALLEST, LARGEST)
		else:
			mark.direction = _bearing(center)
			mark.position = _on_ring(mark.direction, arrow_ring)
		marks.append(mark)


func _describe(contact: Contact) -> Mark:
	var mark := Mark.new()
	mark.target = contact.node
	mark.is_friend = contact.is_friend
	mark.is_missile = contact.is_missile
	mark.color = missile_color if contact.is_missile else enemy_color
	if contact.is_friend:
		mark.color = friend_color
	if contact.hull != null:
		mark.health = contact.hull.health / contact.hull.max_health
		if contact.hull.max_shield > 0.0:
			mark.shield = contact.hull.shield / contact.hull.max_shield
	return mark


func _draw_brackets(mark: Mark) -> void:
	var arm: float = clampf(mark.radius * 0.45, 4.0, 14.0)
	var ends: PackedVector2Array = []
	for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		var tip: Vector2 = mark.position + corner * mark.radius
		ends.append_array([tip + corner * Vector2(0.75, 0.0), tip - corner * Vector2(arm, 0.0)])
		ends.append_array([tip, tip - corner * Vector2(0.0, arm)])
	draw_multiline(ends, SHADOW * mark.color.a, 3.5)
	draw_multiline(ends, mark.color, 1.5)
	if mark.health < 1.0 or mark.shield >= 0.0 and mark.shield < 1.0:
		_draw_bar(mark, 6.0, mark.health, mark.color)
		if mark.shield >= 0.0:
			_draw_bar(mark, 10.0, mark.shield, Color(SHIELD_COLOR, mark.color.a))


func _draw_bar(mark: Mark, rise: float, share: float, tint: Color) -> void:
	var corner: Vector2 = mark.position - Vector2(mark.radius, mark.radius + rise)
	var bar := Rect2(corner, Vector2(2.0 * mark.radius, 2.0))
	draw_rect(bar.grow(1.0), SHADOW * tint.a)
	bar.size.x *= clampf(share, 0.0, 1.0)
	draw_rect(bar, tint)


func _draw_arrow(mark: Mark) -> void:
	var along: Vector2 = mark.direction * 7.0
	var across: Vector2 = along.orthogonal()
	var back: Vector2 = mark.position - along * 0.4
	_stroke([back + across, mark.position + along * 0.6, back - across], mark.color, 2.0)


func _draw_distance(mark: Mark) -> void:
	var text: String = "%.0f m" % mark.distance
	if mark.distance >= 999.5:
		text = "%.1f km" % (mark.distance / 1000.0)
	var font: Font = get_theme_default_font()
	var corner: Vector2 = mark.position + Vector2(-50.0, maxf(mark.radius, 20.0) + FONT_SIZE + 3.0)
	var middle: HorizontalAlignment = HORIZONTAL_ALIGNMENT_CENTER
	var tint: Color = mark.color.lightened(0.5)
	draw_string_outline(font, corner, text, middle, 100.0, FONT_SIZE, 4, SHADOW * mark.color.a)
	draw_string(font, corner, text, middle, 100.0, FONT_SIZE, tint)
