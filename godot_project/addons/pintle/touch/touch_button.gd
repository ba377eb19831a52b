extends TouchScreenButton
## A round button that presses one of a seat's actions.

const RADIUS: float = 34.0
## What a seat follows while the project has no action for a control: its key, and its button of a
## gamepad or one half of an axis.
const FALLBACKS: Dictionary[String, Array] = {
	"up": [KEY_SPACE, JOY_AXIS_TRIGGER_RIGHT, 1.0],
	"down": [KEY_V, JOY_AXIS_TRIGGER_LEFT, 1.0],
	"forward": [KEY_W, JOY_AXIS_LEFT_Y, -1.0],
	"back": [KEY_S, JOY_AXIS_LEFT_Y, 1.0],
	"left": [KEY_A, JOY_AXIS_LEFT_X, -1.0],
	"right": [KEY_D, JOY_AXIS_LEFT_X, 1.0],
	"strafe_left": [KEY_Q, JOY_BUTTON_LEFT_SHOULDER],
	"strafe_right": [KEY_E, JOY_BUTTON_RIGHT_SHOULDER],
	"pitch_up": [KEY_UP, JOY_AXIS_RIGHT_Y, 1.0],
	"pitch_down": [KEY_DOWN, JOY_AXIS_RIGHT_Y, -1.0],
	"roll_left": [KEY_LEFT, JOY_AXIS_RIGHT_X, -1.0],
	"roll_right": [KEY_RIGHT, JOY_AXIS_RIGHT_X, 1.0],
	"brake": [KEY_B, JOY_BUTTON_X],
	"boost": [KEY_SHIFT, JOY_BUTTON_LEFT_STICK],
	"fire": [KEY_F, JOY_BUTTON_A],
	"stage": [KEY_G, JOY_BUTTON_Y],
}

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


func is_of_use_to(node: Node) -> bool:
	var hover := node as HoverDrive
	if hover != null and control.begins_with("strafe"):
		return hover.strafe_speed > 0.0
	return Array(needs).any(node.is_class)


## Shows it for [param seat], or hides it for null.
func serve(seat: PilotSeat) -> void:
	# Hiding lets go of the action.
	hide()
	if _has_defined:
		InputMap.erase_action(action)
	action = seat.get(control + "_action") if seat else ""
	_has_defined = not action.is_empty() and not InputMap.has_action(action)
	if _has_defined:
		_define_action(seat.device)
	visible = not action.is_empty()


## A touch button needs a real action. This one leaves the key and the gamepad working.
func _define_action(gamepad: int) -> void:
	var fallback: Array = FALLBACKS[control]
	var key := InputEventKey.new()
	key.physical_keycode = fallback[0]
	InputMap.add_action(action)
	InputMap.action_add_event(action, key)
	var axis := InputEventJoypadMotion.new()
	var button := InputEventJoypadButton.new()
	if fallback.size() > 2:
		axis.axis = fallback[1]
		axis.axis_value = fallback[2]
	else:
		button.button_index = fallback[1]
	var event: InputEvent = axis if fallback.size() > 2 else (button as InputEvent)
	event.device = gamepad
	if gamepad >= 0:
		InputMap.action_add_event(action, event)
