extends "res://tests/support/handlers/handler_suite.gd"
## A handler of any signal may free its node, its ship or the level.

var _doomed = []


func test_queueing_the_emitter_for_deletion():
	await for_every_signal(func(emitter): _doom(emitter).queue_free(), _check_freed)


func test_freeing_the_emitters_ship():
	await for_every_signal(func(emitter): _doom(emitter.get_body()).free(), _check_freed, true)


func test_freeing_every_other_ship():
	var free_others = func(emitter):
		for ship in skirmish.ships():
			if not ship.is_ancestor_of(emitter):
				_doom(ship).free()
	await for_every_signal(free_others, _check_freed, true)


func test_freeing_the_level():
	await for_every_signal(func(_emitter): _doom(skirmish.level).free(), _check_freed, true)


func _doom(node):
	_doomed.append(node)
	return node


func _check_freed():
	check_eq(_doomed.filter(is_instance_valid), [], row + ": left over")
	_doomed.clear()
	await check_in_order(skirmish.ships().filter(_can_still_fire))


func _can_still_fire(ship):
	return ship.has_node("Hull") and ship.has_node("Flare")
