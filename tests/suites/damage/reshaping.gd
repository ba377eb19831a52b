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


func test_a_shape_and_a_model_go_to_the_part_that_they_are_renamed_after():
	var part = add_part(add_hull(), {name = "Wing"})
	var collision = _add_box(part.get_body(), Vector3(2, 0, 0))
	var model = add_to(part.get_body(), MeshInstance3D)
	await seconds(2.0)
	collision.name = "Wing_shape"
	await ticks(1)
	check_eq(part_under(Vector3(2, 0, 0)), part)
	model.name = "Wing_model"
	await ticks(1)
	part.destroy()
	check(not model.visible)


func test_a_lost_part_stays_intangible_whatever_is_written_to_its_shapes():
	var ship = add_hull()
	var part = add_block(ship, Vector3(3, 0, 0), {name = "Wing"})
	var nested = _add_box(part, Vector3(0, 0, 2))
	var named = _add_box(ship.get_body(), Vector3(3, 0, -2))
	named.name = "Wing_tip"
	await ticks(2)
	part.destroy()
	await ticks(2)
	for write in [
		func(it): it.disabled = false,
		func(it): it.shape = SphereShape3D.new(),
		func(it): it.shape.radius = 0.7,
		func(it): it.position.y += 0.1,
		func(_it): part.shape = BoxShape3D.new(),
	]:
		[nested, named].map(write)
		await ticks(1)
		for z in [-2, 0, 2]:
			check(not ray_at(Vector3(3, 0, z)), "at %d" % z)


func test_freeing_a_lost_part_makes_no_area_meet_the_others_again():
	var ship = add_hull()
	var parts = range(1, 5).map(func(x): return add_block(ship, Vector3(2 * x, 0, 0)))
	var area = add_to(self, Area3D)
	_add_box(area, Vector3.ZERO).shape.size = Vector3.ONE * 30
	var entries = []
	area.body_shape_entered.connect(func(_rid, _body, shape, _own): entries.append(shape))
	await ticks(4)
	check_eq(entries.size(), 5, "each shape once")
	parts[0].destroy()
	await ticks(2)
	parts[0].free()
	await ticks(4)
	check_eq(entries.size(), 5, "afterwards")


func test_in_a_large_fleet_a_moved_shape_or_pivot_counts_in_the_next_step():
	var shapes = []
	for index in 300:
		shapes.append(_add_box(add_part(add_hull({}, Vector3(0, 0, 10 + 2 * index))), Vector3.LEFT))
	var pivot = add_to(add_hull().get_body(), Node3D)
	var wing = add_block(pivot, Vector3(5, 0, 0))
	await seconds(1.0)
	for shape in [shapes[0], shapes[299], shapes[140]]:
		pivot.rotate_y(0.5)
		shape.position.x = -4.0
		await ticks(1)
		check_eq(part_under(wing.global_position), wing, "the pivot")
		check_eq(part_under(shape.global_position), shape.get_parent(), "the shape")


func test_a_joint_holds_a_ship_of_many_parts_as_it_is_built_and_as_they_go():
	var body = RigidBody3D.new()
	var parts = range(300).map(func(index): return add_block(body, Vector3(0, -1, 0.01 * index)))
	add_to(body, ModularShip)
	add_child(body)
	add_to(self, PinJoint3D, {node_a = body.get_path()})
	await seconds(0.5)
	check_below(body.position.length(), 0.1, "hanging")
	for part in parts.slice(1):
		part.destroy()
	await seconds(0.5)
	check_below(body.position.length(), 0.1, "after losing all but one")


func _add_box(parent, at):
	return add_to(parent, CollisionShape3D, {shape = BoxShape3D.new(), position = at})
