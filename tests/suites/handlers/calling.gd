extends "res://tests/support/handlers/handler_suite.gd"
## A handler of any signal may call any method, and the call has its effect.


func test_calling_every_method_of_every_node():
	await for_every_signal(_call_everything, func(): await check_in_order(skirmish.ships()))


func test_ceasing_fire():
	var cease = func(_emitter):
		for gun in skirmish.level.find_children("*", "ShipWeapon", true, false):
			gun.firing = false
			check(not gun.firing, "%s: %s has stopped" % [row, gun.name])
	await for_every_signal(cease, func(): await check_in_order(skirmish.ships()))


func test_saving_and_restoring_the_ships():
	var save = func(_emitter):
		for ship in [skirmish.raider, skirmish.victim]:
			var outcome = ShipState.restore(ship, ShipState.capture(ship))
			check_eq(outcome, OK, "%s: %s" % [row, ShipState.get_error_message()])
	await for_every_signal(save, func(): await check_in_order(skirmish.ships()))


func _call_everything(_emitter):
	for ship in skirmish.ships():
		for type in Api.classes():
			for node in ship.find_children("*", type, true, false):
				for method in Api.methods(type):
					if _is_allowed(method, node):
						Arguments.invoke(type, node, method, _arguments(node, method, ship))


## An order needs a target of its kind. Sixteen flames on every ship would only take time.
func _arguments(node, method, ship):
	if method.name == "fit_thrusters":
		return [1.0, false]
	if node is ShipAutopilot and method.args and method.args[0].name in ["target", "path", "port"]:
		var type = {follow_path = Path3D, dock = ShipDock}.get(method.name, Node3D)
		var target = type.new()
		target.queue_free()
		return [target]
	return Arguments.sound(node, method, ship)


## A part refuses to separate if it is destroyed or another peer's, and such a ship to stage.
func _is_allowed(method, node):
	if method.name == "next_stage":
		return node.get_body().is_multiplayer_authority()
	if method.name == "make_parts":
		return not node.get_body().find_children("*", "MeshInstance3D", true, false).is_empty()
	if method.name != "separate":
		return true
	return not node.is_destroyed() and node.get_body().is_multiplayer_authority()
