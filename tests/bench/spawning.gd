extends Node3D
## Spawns the demo's cruiser, or the same scene with a plain node in place of each of Pintle's.

const Fleet := preload("fleet.gd")
const CRUISER := preload("res://demo/cruiser/heavy_cruiser.tscn")

const COUNT := 10

var _scene := PackedScene.new()


func _init(native: bool) -> void:
	var ship := CRUISER.instantiate()
	for node in ship.find_children("*"):
		if node.get_script():
			node.set_script(null)
		if not native and node.has_method(&"get_body"):
			_make_plain(node)
	_scene.pack(ship)
	ship.free()


## The median µs from instancing a ship to the end of its first tick.
func measure() -> Dictionary:
	var times := []
	for index in COUNT:
		await get_tree().physics_frame
		var start := Time.get_ticks_usec()
		var ship := _scene.instantiate()
		add_child(ship)
		await get_tree().physics_frame
		times.append(Time.get_ticks_usec() - start)
		ship.free()
	return {spawn = Fleet.median(times)}


func _make_plain(node: Node3D) -> void:
	var plain := Node3D.new()
	plain.name = node.name
	plain.transform = node.transform
	node.replace_by(plain)
	node.free()
