extends "res://tests/support/separation_suite.gd"
## Effects whose part and target end up on different bodies.

const MULTIPLY = PartEffect.OPERATION_MULTIPLY
const SUBTRACT = PartEffect.OPERATION_SUBTRACT
const DESTROY = PartEffect.OPERATION_DESTROY


func _pod(ship, list):
	return add_block(ship, Vector3(2, 0, 0), {name = "Pod", mass = 1.0, effects = effects(list)})


func test_a_ship_has_lost_a_part_that_leaves():
	var ship = add_craft(10.0, {max_shield = 40.0})
	var drive = add_to(ship.get_body(), HoverDrive, {name = "Drive", top_speed = 30.0})
	var halve = effect("../Drive", "top_speed", MULTIPLY, 0.5, {message = "Pod lost"})
	var pod = _pod(ship, [halve, effect("", "max_shield", SUBTRACT, 10.0)])
	var messages = record(ship.announced)
	var piece = await part_with(pod)
	check_eq([drive.top_speed, ship.max_shield, messages], [15.0, 30.0, []])
	pod.destroy()
	hull_of(piece).repair(100.0)
	pod.repair(100.0)
	piece.free()
	await ticks(2)
	check_eq([drive.top_speed, ship.max_shield], [15.0, 30.0], "whatever becomes of the piece")
	drive.top_speed = 50.0
	await ticks(2)
	check_eq(drive.top_speed, 25.0, "a new base")


func test_leaving_neither_hurts_nor_destroys_the_ship():
	var ship = add_craft()
	var fin = add_block(ship, Vector3.LEFT, {name = "Fin"})
	var pod = _pod(ship, [effect("", "health", SUBTRACT, 30.0), effect("../Fin", "", DESTROY)])
	var reactor = add_block(pod, Vector3.UP, {effects = effects([effect("", "", DESTROY)])})
	var piece = await part_with(pod)
	reactor.destroy()
	await ticks(1)
	check_eq([ship.health, fin.health, hull_of(piece).health], [100.0, 100.0, 0.0])


func test_a_piece_is_free_of_the_ships_effects_but_gets_nothing_back():
	var ship = add_craft()
	var engine = add_to(_pod(ship, []), RocketEngine, {name = "Engine", thrust = 4.0})
	var list = [
		effect("../Pod/Engine", "thrust", MULTIPLY, 0.5),
		effect("../Pod/Engine", "fuel", SUBTRACT, 0.25),
	]
	engine.burn_time = 10.0
	var pump = add_block(ship, Vector3.LEFT, {effects = effects(list)})
	var mine = add_block(ship, Vector3.UP, {effects = effects([effect("../Pod", "", DESTROY)])})
	pump.destroy()
	check_eq([engine.thrust, engine.fuel], [2.0, 0.75])
	await part_with(engine.get_parent())
	mine.destroy()
	check_eq([engine.thrust, engine.fuel, engine.is_active()], [4.0, 0.75, true])


func test_effects_within_a_piece_and_on_the_level_go_on_working():
	var lamp = add_to(self, OmniLight3D, {name = "Lamp", light_energy = 2.0})
	var pod = _pod(add_craft(), [])
	var drive = add_to(pod, HoverDrive, {name = "Drive", top_speed = 30.0})
	var list = [
		effect("../../Pod/Drive", "top_speed", MULTIPLY, 0.5),
		effect("../../../Lamp", "light_energy", MULTIPLY, 0.25),
	]
	var cell = add_block(pod, Vector3.UP, {effects = effects(list)})
	await part_with(pod)
	check_eq([drive.top_speed, lamp.light_energy], [30.0, 2.0])
	cell.destroy()
	check_eq([drive.top_speed, lamp.light_energy], [15.0, 0.5])
	cell.repair(100.0)
	await part_with(cell)
	check_eq([drive.top_speed, lamp.light_energy], [15.0, 2.0])
