extends Button
## Holds a key down while it is pressed, for a player who has no keyboard.


func _init(key: Key, effect: String) -> void:
	text = effect
	focus_mode = FOCUS_NONE
	button_down.connect(_send.bind(key, true))
	button_up.connect(_send.bind(key, false))


func _send(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
