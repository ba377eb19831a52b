extends Node3D
## What both sides of the battle share: routing power, saving, changing sides and losing.

const Frame := preload("../kit/frame/frame.gd")
const QuickSave := preload("quick_save.gd")
## Weights for engines, shields and weapons.
const POWER_BY_KEY: Dictionary[Key, Vector3] = {
	KEY_1: Vector3(4.0, 1.0, 1.0),
	KEY_2: Vector3(1.0, 4.0, 1.0),
	KEY_3: Vector3(1.0, 1.0, 4.0),
	KEY_4: Vector3.ONE,
}

@export var player: ModularShip
@export_file("*.tscn") var other_side: String

@onready var frame: Frame = $Frame
@onready var _hud: ShipHud = frame.find_child("ShipHud")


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
	var left: int = targets.filter(_is_alive).size()
	if player.is_destroyed():
		frame.status = "Your ship is lost. Press R to try again, or L to load"
	elif left > 0:
		frame.status = "%d of %d %s left" % [left, targets.size(), plural]
	else:
		frame.reach_goal(victory)


func _is_alive(target: Node) -> bool:
	return not target.call(&"is_destroyed")
