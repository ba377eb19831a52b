extends TouchScreenButton
## A round button that presses one of a seat's actions.

const RADIUS: float = 34.0

## The seat's control, such as "forward" for its `forward_action`.
@export var control: String
## It shows on a ship that has a node of any of these classes.
@export var needs: PackedStringArray
## Shown on it, unless it has an arrow.
@export var label: String
@export var arrow: Vector2

## It has added its action to the Input Map.
var _has_defined: bool = false


func _ready() -> void:
	pressed.connect(queue_redraw)
	released.connect(queue_redraw)


func _draw() -> void:
	var ink := Color(1.0, 1.0, 1.0, 0.9)
	draw_circle(Vector2.ZERO, RADIUS, Color(ink, 0.4) if is_pressed() else Color(0, 0, 0, 0.35))
	draw_circle(Vector2.ZERO, RADIUS, Color(ink, 0.6), false, 1.5, true)
	if arrow:
		var side: Vector2 = arrow.orthogonal() * 12.0
		draw_colored_polygon([arrow * 13.0, side - arrow * 8.0, -side - arrow * 8.0], ink)
	else:
		var start := Vector2(-RADIUS, 6.0)
		var font: Font = ThemeDB.fallback_font
		# Set at the size at which it shows, the text stays sharp on a fine screen.
		var zoom: float = global_scale.x
		draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE / zoom)
		var width: float = 2.0 * RADIUS * zoom
		var height: int = ceili(15.0 * zoom)
		draw_string(font, start * zoom, tr(label), HORIZONTAL_ALIGNMENT_CENTER, width, height, ink)


func is_of_use_to(ship: Node) -> bool:
	for type: String in needs:
		for node: Node in ship.find_children("*", type, true, false):
			var hover := node as HoverDrive
			if hover == null or hover.strafe_speed > 0.0 or not control.begins_with("strafe"):
				return true
	return false


## Shows it for [param seat], or hides it for null.
func serve(seat: PilotSeat) -> void:
	# Hiding lets go of the action.
	hide()
	if _has_defined:
		InputMap.erase_action(action)
	action = seat.get(control + "_action") if seat else ""
	_has_defined = not action.is_empty() and not InputMap.has_action(action)
	if _has_defined:
		# A touch button needs a real action. This one leaves the key and the gamepad working.
		InputMap.add_action(action)
		for event: InputEvent in seat.get_default_events(action):
			InputMap.action_add_event(action, event)
	visible = not action.is_empty()
