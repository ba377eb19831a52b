extends "res://tests/support/modular_suite.gd"

const ADD = PartEffect.OPERATION_ADD
const SUBTRACT = PartEffect.OPERATION_SUBTRACT
const MULTIPLY = PartEffect.OPERATION_MULTIPLY
const SET = PartEffect.OPERATION_SET
const DESTROY = PartEffect.OPERATION_DESTROY


class Radar:
	extends Node3D
	var reach = 10.1
	var targets = 7
	var label_text = "radar"


func _with_radar():
	var ship = add_hull({max_health = 1e6})
	return [ship, add_to(ship.get_body(), Radar, {name = "Radar"})]


func _carrying(ship, list):
	return add_part(ship, {effects = effects(list), damage_absorption = 1.0})


func test_effects_stack_and_any_order_of_repair_restores_exactly():
	var made = _with_radar()
	var radar = made[1]
	var parts = [[MULTIPLY, 0.3], [ADD, 4.7], [SUBTRACT, 1.9], [SET, 3.0], [SET, 5.0]].map(
		func(it): return _carrying(made[0], [effect("../Radar", "reach", it[0], it[1])])
	)
	for index in 3:
		parts[index].destroy()
	check_near(radar.reach, (10.1 + 4.7 - 1.9) * 0.3, 1e-12)
	parts[4].destroy()
	parts[3].destroy()
	check_eq(radar.reach, 5.0, "the last set in the tree wins")
	seed(5)
	for trial in 40:
		parts.shuffle()
		for part in parts:
			part.repair(100.0)
		check_eq(radar.reach, 10.1)
		parts.shuffle()
		for part in parts:
			part.destroy()
	for part in parts:
		part.repair(100.0)
	check_eq(radar.get_meta_list(), [])


func test_gradual_effects_fade_in_on_any_kind_of_number():
	var made = _with_radar()
	var ship = made[0]
	var drive = add_to(ship.get_body(), HoverDrive, {name = "Drive"})
	ship.max_shield = 80.0
	var gradual = {gradual = true}
	var list = [
		effect("../Drive", "top_speed", MULTIPLY, 0.2, gradual),
		effect("../Radar", "targets", SUBTRACT, 4.0, gradual),
		effect("../Radar", "position:y", SET, 2.0, gradual),
		effect("", "max_shield", SUBTRACT, 30.0, {message = "[b]Shield generator lost"}),
	]
	var part = _carrying(ship, list)
	var messages = record(ship.announced)
	var values = func():
		return [drive.top_speed, made[1].targets, made[1].position.y, ship.max_shield]
	ship.shield = 0.0
	part.apply_damage(50.0)
	check_eq(values.call(), [15.0, 5, 1.0, 80.0])
	part.destroy()
	check_eq(values.call(), [5.0, 3, 2.0, 50.0])
	check_eq(messages, ["[b]Shield generator lost"])
	part.repair(100.0)
	check_eq(values.call(), [25.0, 7, 0.0, 80.0])
	check_eq(typeof(made[1].targets), TYPE_INT)


func test_a_write_by_the_game_is_the_new_base():
	var made = _with_radar()
	var rocket = add_to(made[0].get_body(), RocketEngine, {name = "Rocket", throttle = 1.0})
	var list = [
		effect("../Radar", "reach", MULTIPLY, 0.5), effect("../Rocket", "fuel", MULTIPLY, 0.5)
	]
	var part = _carrying(made[0], list)
	part.destroy()
	made[1].reach = 40.0
	await ticks(10)
	check_eq(made[1].reach, 20.0)
	check_near(rocket.fuel, 0.5, 0.05, "burning fuel is not a write by the game")
	part.repair(1.0)
	check_eq(made[1].reach, 40.0)


func test_a_broken_effect_names_its_part_and_the_others_run():
	var made = _with_radar()
	var list = [
		effect("../Sonar", "reach", SET, 1.0, {gradual = true}),
		null,
		effect("../Radar", "range", SET, 1.0),
		effect("../Radar", "label_text", SET, 1.0),
		effect("../Radar", "reach", SET, 1.0),
	]
	var part = _carrying(made[0], list)
	part.name = "Mast"
	expect_error('Mast": effect 0 is skipped: its target "../Sonar" does not exist')
	expect_error('Mast": effect 2 is skipped: "Radar" has no numeric property "range"')
	expect_error('Mast": effect 3 is skipped')
	part.apply_damage(10.0)
	part.apply_damage(90.0)
	await ticks(3)
	check_eq([made[1].reach, made[1].label_text], [1.0, "radar"])
	made[1].free()
	expect_error("value must be a finite number")
	expect_error("operation must be OPERATION_ADD or")
	check_eq(effect("", "", 9, NAN).value, 0.0)
	part.repair(100.0)


func test_destroy_takes_parts_and_disables_anything_else():
	var made = _with_radar()
	var ship = made[0]
	var drive = add_to(ship.get_body(), HoverDrive, {name = "Drive"})
	var magazine = add_part(ship, {name = "Magazine"})
	var list = ["../Drive", "../Magazine", "../Radar"].map(
		func(path): return effect(path, "", DESTROY)
	)
	var part = _carrying(ship, list)
	part.destroy()
	check_eq([drive.enabled, magazine.health, made[1].can_process()], [false, 0.0, false])
	part.repair(1.0)
	check_eq([drive.enabled, magazine.health, made[1].can_process()], [true, 0.0, true])
	_carrying(ship, [effect("", "", DESTROY)]).destroy()
	check(ship.is_destroyed())


func test_effects_take_a_plain_array_and_can_be_appended_to():
	var ship = add_hull({max_shield = 100.0})
	var part = add_part(ship)
	part.effects = [effect("", "max_shield", MULTIPLY, 0.5), null]
	part.effects.append(effect("", "max_shield", MULTIPLY, 0.5))
	check_eq(part.effects.get_typed_class_name(), "PartEffect")
	part.destroy()
	check_eq(ship.max_shield, 25.0)


func test_freeing_keeps_a_destroyed_parts_effects_and_ends_a_living_ones():
	var made = _with_radar()
	var dead = _carrying(made[0], [effect("../Radar", "targets", SUBTRACT, 1.0)])
	var hurt = _carrying(made[0], [effect("../Radar", "targets", SUBTRACT, 4.0, {gradual = true})])
	hurt.initial_health = 50.0
	await ticks(1)
	dead.destroy()
	check_eq(made[1].targets, 4)
	dead.free()
	hurt.free()
	await ticks(1)
	check_eq(made[1].targets, 6)
