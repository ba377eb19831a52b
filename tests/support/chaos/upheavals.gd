extends RefCounted
## The drastic things that a game does when a ship is hit or dies. Each takes the signal's emitter.

const NAMES = [
	"change_scene",
	"free_level",
	"free_ship",
	"pool_level",
	"pool_ships",
	"save_ships",
	"unload_level",
]


## An empty level, with a physics world of its own, so that a replay starts alike.
static func new_level():
	var level = SubViewport.new()
	level.name = "Level"
	level.own_world_3d = true
	return level


static func change_scene(emitter):
	var level = new_level()
	var scene = PackedScene.new()
	scene.pack(level)
	level.free()
	emitter.get_tree().change_scene_to_packed(scene)


static func free_level(emitter):
	emitter.get_viewport().free()


static func free_ship(emitter):
	if emitter.get_body():
		emitter.get_body().free()


static func pool_level(emitter):
	var tree = emitter.get_tree()
	var level = emitter.get_viewport()
	_take_out_and_put_back(level)
	tree.current_scene = level


static func pool_ships(emitter):
	for ship in _ships_beside(emitter):
		_take_out_and_put_back(ship)


static func save_ships(emitter):
	for ship in _ships_beside(emitter):
		ShipState.restore(ship, ShipState.capture(ship))


static func unload_level(emitter):
	emitter.get_tree().unload_current_scene()


static func _ships_beside(emitter):
	return emitter.get_viewport().find_children("*", "RigidBody3D", true, false)


static func _take_out_and_put_back(node):
	var parent = node.get_parent()
	parent.remove_child(node)
	parent.add_child(node)
