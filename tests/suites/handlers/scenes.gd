extends "res://tests/support/handlers/handler_suite.gd"
## A handler of any signal may unload the level or change scene.


func test_changing_scene():
	var menu = Node.new()
	menu.name = "Menu"
	var scene = PackedScene.new()
	scene.pack(menu)
	menu.free()
	var verify = func():
		check(not is_instance_valid(skirmish.level), row + ": the level is gone")
		check_eq(get_tree().current_scene.name, "Menu", row)
	await for_every_signal(func(_emitter): get_tree().change_scene_to_packed(scene), verify)


func test_unloading_the_level():
	var verify = func(): check(not is_instance_valid(skirmish.level), row + ": the level is gone")
	await for_every_signal(func(_emitter): get_tree().unload_current_scene(), verify, true)
