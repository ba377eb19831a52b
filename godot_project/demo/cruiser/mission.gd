extends Node3D
## What both sides of the battle share: the fire button, power, saving, changing sides and losing.

const Frame := preload("../kit/frame/frame.gd")
const QuickSave := preload("quick_save.gd")
## Weights for engines, shields and weapons.
const POWER_BY_KEY: Dictionary[Key, Vector3] = {
	KEY_1: Vector3(4.0, 1.0, 1.0),
	KEY_2: Vector3(1.0, 4.0, 1.0),
	KEY_3: Vector3(1.0, 1.0, 4.0),
	KEY_4: Vector3.ONE,
}
## The seat's `fire_action`. A game would have it in its Input Map, which the demo does without.
const FIRE: StringName = &"mission_fire"

@export var player: ModularShip
@export_file("*.tscn") var other_side: String

@onready var frame: Frame = $Frame
@onready var _hud: ShipHud = frame.find_child("ShipHud")


func _enter_tree() -> void:
	var key := InputEventKey.new()
	key.physical_keycode = KEY_F
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_A
	InputMap.add_action(FIRE)
	for event: InputEvent in [key, click, button]:
		InputMap.action_add_event(FIRE, event)


func _exit_tree() -> void:
	Input.action_release(FIRE)
	InputMap.erase_action(FIRE)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.physical_keycode in POWER_BY_KEY:
		var power: Vector3 = POWER_BY_KEY[key.physical_keycode]
		player.set_power(power.x, power.y, power.z)
	elif key.physical_keycode == KEY_C:
		get_tree().change_scene_to_file(other_side)
	elif key.physical_keycode == KEY_K:
		_hud.show_message(QuickSave.save_ships(self))
	elif key.physical_keycode == KEY_L:
		_hud.show_message(QuickSave.load_ships(self))


## Shows how many of the [param targets] are left, and [param victory] once none is.
func keep_score(targets: Array[Node], plural: String, victory: String) -> void:
	var left: int = targets.filter(is_alive).size()
	if player.is_destroyed():
		frame.status = "Your ship is lost. Press R to try again, or L to load"
	elif left > 0:
		frame.status = "%d of %d %s left" % [left, targets.size(), plural]
	else:
		frame.reach_goal(victory)


func is_alive(target: Node) -> bool:
	return not target.call(&"is_destroyed")
