extends "res://tests/support/handlers/handler_suite.gd"
## A handler of any signal may take ships out of the tree, and they work as before once back.


func test_removing_and_adding_every_ship_at_once():
	var pool = func(_emitter):
		for ship in skirmish.ships():
			skirmish.level.remove_child(ship)
			skirmish.level.add_child(ship)
	await for_every_signal(pool, _bring_back_and_check)


func test_removing_every_ship_and_adding_it_later():
	var remove = func(_emitter):
		for ship in skirmish.ships():
			if ship.get_parent():
				skirmish.level.remove_child(ship)
	await for_every_signal(remove, _bring_back_and_check)


func test_removing_and_adding_the_level():
	var pool = func(_emitter):
		get_tree().root.remove_child(skirmish.level)
		get_tree().root.add_child(skirmish.level)
	await for_every_signal(pool, _bring_back_and_check)


func _bring_back_and_check():
	for ship in skirmish.ships():
		if not ship.get_parent():
			skirmish.level.add_child(ship)
	await check_in_order(skirmish.ships())
