extends MarginContainer
## What every demo scene shows around its game: title, goal, key help and sliders.
## A Control added as a child, such as a ShipHud, takes the bottom right corner.

## Emitted once, when [member is_goal_reached] turns true.
signal goal_reached

const MENU: String = "res://demo/menu/menu.tscn"
const PropertySlider := preload("property_slider.gd")
const SLIDER: PackedScene = preload("property_slider.tscn")
const TOUCH_CONTROLS: String = "res://addons/pintle/touch/touch_controls.tscn"
const KeyButton := preload("key_button.gd")
const COMMON_KEYS: Array[String] = ["R: Restart", "Esc: Menu"]
const FOLD_KEY: String = "Tab: Key help"

@export var title: String
@export_multiline var goal: String
## One line of key help each, such as "W S: Forward, back".
@export var keys: PackedStringArray
## The key help folds away this long after the player's first key. Tab brings it back.
@export_range(0.0, 60.0, 1.0, "suffix:s") var fold_after: float = 8.0
## A click on the game captures the mouse, and Esc frees it.
@export var captures_mouse: bool = false
## The node whose properties the sliders change.
@export var tuned_node: Node
## Property names, each with its slider's lowest and highest value.
@export var sliders: Dictionary[String, Vector2]

## Progress towards the goal, shown beneath it. Stays as it is once the goal is reached.
var status: String:
	set = _set_status
var is_goal_reached: bool = false
## Of the key help, only the line that says how to unfold it shows.
var is_folded: bool = false:
	set = _set_folded

var _folding: Tween


func _ready() -> void:
	(%Title as Label).text = title
	(%Goal as Label).text = goal
	_set_status(status)
	for line: String in keys + PackedStringArray(COMMON_KEYS + [FOLD_KEY]):
		_add_key_help(line)
	_set_folded(is_folded)
	for property: String in sliders:
		var slider: PropertySlider = SLIDER.instantiate()
		%Sliders.add_child(slider)
		slider.tune(tuned_node, property, sliders[property])
	(%Tuning as Control).visible = not sliders.is_empty()
	for child: Node in get_children():
		var hud := child as Control
		if hud != null and hud.owner != self:
			hud.size_flags_horizontal = Control.SIZE_SHRINK_END
			hud.size_flags_vertical = Control.SIZE_SHRINK_END
	if DisplayServer.is_touchscreen_available():
		_suit_touch()


func _exit_tree() -> void:
	if captures_mouse:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _unhandled_input(event: InputEvent) -> void:
	var is_click: bool = event is InputEventMouseButton and event.is_pressed()
	if captures_mouse and is_click and event.device != InputEvent.DEVICE_ID_EMULATION:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if _folding == null:
		_folding = create_tween()
		_folding.tween_callback(_set_folded.bind(true)).set_delay(fold_after)
	if key.physical_keycode == KEY_TAB:
		_folding.kill()
		is_folded = not is_folded
	elif key.physical_keycode == KEY_R:
		restart()
	elif key.physical_keycode == KEY_ESCAPE and _holds_mouse():
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif key.physical_keycode == KEY_ESCAPE:
		leave()


## Marks the goal as reached and shows [param message]. Later calls do nothing.
func reach_goal(message: String) -> void:
	if is_goal_reached:
		return
	status = "Goal reached"
	is_goal_reached = true
	(%Status as Label).theme_type_variation = &"SuccessLabel"
	(%Message as Label).text = message
	var banner: Control = %Banner
	banner.show()
	var fade: Tween = create_tween()
	fade.tween_property(banner, ^"modulate:a", 1.0, 0.25).from(0.0)
	fade.tween_property(banner, ^"modulate:a", 0.0, 1.0).set_delay(5.0)
	goal_reached.emit()


func restart() -> void:
	get_tree().reload_current_scene()


func leave() -> void:
	get_tree().change_scene_to_file(MENU)


func _set_status(text: String) -> void:
	if is_goal_reached:
		return
	status = text
	if is_node_ready():
		var label: Label = %Status
		label.text = text
		label.visible = not text.is_empty()


func _holds_mouse() -> bool:
	return captures_mouse and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func _set_folded(value: bool) -> void:
	is_folded = value
	if is_node_ready():
		for cell: Control in %Keys.get_children().slice(0, -2):
			cell.visible = not is_folded


## Thumbs take the lower corners, and a button stands in for each key of the scene's own.
func _suit_touch() -> void:
	($Help as Control).hide()
	for hud: Control in find_children("*", "ShipHud", false, false):
		hud.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	for line: String in keys:
		var key: Key = OS.find_keycode_from_string(line.get_slice(":", 0))
		var effect: String = line.get_slice(":", 1).strip_edges()
		if key != KEY_NONE and effect not in ["Boost", "Brake", "Fire", "Next stage"]:
			$Brief/Lines.add_child(KeyButton.new(key, effect))
	add_child((load(TOUCH_CONTROLS) as PackedScene).instantiate())


func _add_key_help(line: String) -> void:
	var caps := HBoxContainer.new()
	caps.alignment = BoxContainer.ALIGNMENT_END
	for key_name: String in line.get_slice(":", 0).split(" ", false):
		var cap := Label.new()
		cap.text = key_name
		cap.theme_type_variation = &"KeyCap"
		cap.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		cap.custom_minimum_size.x = 24.0
		caps.add_child(cap)
	var effect := Label.new()
	effect.text = line.substr(line.find(":") + 1).strip_edges()
	%Keys.add_child(caps)
	%Keys.add_child(effect)
