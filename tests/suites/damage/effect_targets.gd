extends "res://tests/support/modular_suite.gd"
## Effects on targets that cannot be written at every moment.

const MULTIPLY = PartEffect.OPERATION_MULTIPLY
const DESTROY = PartEffect.OPERATION_DESTROY


class LateBody:
	extends RigidBody3D
	@onready var speed = 100.0


func test_a_shape_and_an_area_can_be_disabled_from_inside_a_physics_signal():
	var ship = add_hull()
	var plate = _add_box(ship.get_body(), Vector3(3, 0, 0))
	var sensor = add_to(ship.get_body(), Area3D)
	_add_box(sensor, Vector3(0, 9, 0))
	var list = [plate, sensor].map(func(node): return effect(node.get_path(), "", DESTROY))
	var part = add_part(ship, {effects = effects(list)})
	await ticks(2)
	var mine = add_to(self, Area3D)
	_add_box(mine, Vector3.ZERO)
	mine.body_entered.connect(func(_body): part.destroy())
	await ticks(4)
	check(part.is_destroyed() and not sensor.can_process())
	check(not ray_at(Vector3(3, 0, 0)), "the plate is off")
	part.repair(1.0)
	await ticks(1)
	check(sensor.can_process() and ray_at(Vector3(3, 0, 0)), "repaired")


func test_a_part_that_starts_damaged_waits_for_an_onready_variable():
	var body = LateBody.new()
	var slower = effect("..", "speed", MULTIPLY, 0.0, {gradual = true})
	add_part(body, {initial_health = 50.0, effects = effects([slower])})
	add_child(body)
	await ticks(1)
	check_eq(body.speed, 50.0)


func _add_box(parent, at):
	return add_to(parent, CollisionShape3D, {shape = BoxShape3D.new(), position = at})


func test_a_bodys_mass_stops_at_a_gram():
	for case in [[PartEffect.OPERATION_MULTIPLY, 1e-45], [PartEffect.OPERATION_SUBTRACT, 50.0]]:
		var hull = add_hull()
		var part = add_part(hull, {effects = effects([effect("..", "mass", case[0], case[1])])})
		part.destroy()
		await ticks(2)
		check_near(hull.get_body().mass, 0.001, 1e-9, "without the part")
		part.repair(100.0)
		check_eq(hull.get_body().mass, 10.0, "repaired")
		hull.get_body().free()
