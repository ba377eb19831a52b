extends "res://tests/support/modular_suite.gd"
## Changes to shapes that Godot does not announce.


func test_a_part_beneath_a_plain_node_keeps_its_shape_on_the_ship():
	var ship = add_hull({}, Vector3(10000, 0, 0))
	var part = add_block(add_to(ship.get_body(), Node), Vector3(2, 0, 0))
	await ticks(2)
	check_eq(part_under(Vector3(10002, 0, 0)), part)


func test_a_collision_shape_is_followed_while_the_ship_sleeps():
	var ship = add_hull({hull_mass = 10.0})
	var part = add_part(ship, {mass = 10.0})
	var collision = _add_box(part, Vector3(2, 0, 0))
	await seconds(2.0)
	check(ship.get_body().sleeping)
	collision.position.x = 4.0
	await ticks(1)
	check_eq([part_under(Vector3(2, 0, 0)), part_under(Vector3(4, 0, 0))], [null, part], "moved")
	check_near(ship.get_body().center_of_mass, Vector3(2, 0, 0), 1e-5)
	collision.shape = SphereShape3D.new()
	collision.shape.radius = 1.5
	await ticks(1)
	check_eq(part_under(Vector3(5, 0, 0)), part, "swapped")
	collision.disabled = true
	await ticks(1)
	check(not ray_at(Vector3(4, 0, 0)), "disabled")


func test_a_shape_given_once_the_part_is_ready_is_there_for_the_first_step():
	var body = RigidBody3D.new()
	var part = add_part(body)
	var collision = add_to(part, CollisionShape3D)
	body.ready.connect(func(): collision.shape = BoxShape3D.new())
	add_child(body)
	await ticks(1)
	check_eq(part_under(Vector3.ZERO), part)


func test_a_lost_parts_own_shape_cannot_be_switched_back_on():
	var part = add_part(add_hull(), {name = "Wing"})
	var collision = _add_box(part.get_body(), Vector3(2, 0, 0))
	collision.name = "Wing_shape"
	collision.disabled = true
	part.destroy()
	await ticks(1)
	collision.disabled = false
	await ticks(1)
	check(not ray_at(Vector3(2, 0, 0)))


func test_in_a_fleet_a_pivot_is_noticed_in_its_turn_and_then_followed_each_step():
	for index in 160:
		add_hull({}, Vector3(0, 0, 10 + 2 * index))
	var pivot = add_to(add_hull().get_body(), Node3D)
	var wing = add_block(pivot, Vector3(5, 0, 0))
	await ticks(2)
	pivot.rotate_y(0.5)
	await ticks(6)
	for step in 6:
		check_eq(part_under(wing.global_position), wing, "step %d" % step)
		pivot.rotate_y(0.5)
		await ticks(1)


func _add_box(parent, at):
	return add_to(parent, CollisionShape3D, {shape = BoxShape3D.new(), position = at})
