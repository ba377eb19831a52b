extends "res://tests/support/modular_suite.gd"

enum Way { PROPERTY, BENEATH, NAMED }


## Adds a box at `x` in one of the three ways, and returns its part.
func _add(ship, way, part_name, x):
	var at = Vector3(x, 0, 0)
	var box = BoxShape3D.new()
	if way == Way.PROPERTY:
		return add_block(ship, at, {name = part_name})
	var part = add_part(ship, {name = part_name, position = Vector3(0, 0, 5)})
	if way == Way.BENEATH:
		var pivot = add_to(part, Node3D, {position = Vector3(0, 0, -5)})
		add_to(pivot, CollisionShape3D, {shape = box, position = at})
	else:
		add_to(
			ship.get_body(), CollisionShape3D, {shape = box, position = at, name = part_name + "_a"}
		)
	return part


## Checks that each kind of query at each x finds that part, or null for the hull.
func _check_owners(body, owners):
	var space = get_world_3d().direct_space_state
	var found = {}
	var probes = []
	for x in owners:
		var at = Vector3(x, 0, 0)
		check(ray_at(at), "something is at %d" % x)
		found[x] = {["ray", part_under(at)]: true}
		var cast = PhysicsShapeQueryParameters3D.new()
		cast.shape = SphereShape3D.new()
		cast.transform.origin = at + Vector3.UP * 3
		cast.motion = Vector3.DOWN * 3
		cast.transform.origin += cast.motion * (space.cast_motion(cast)[1] + 0.01)
		cast.motion = Vector3.ZERO
		var rest = space.get_rest_info(cast)
		found[x][["cast", ShipPart.find_part(instance_from_id(rest.collider_id), rest.shape)]] = true
		var note = func(_rid, other, index, _own, kind):
			if other == body:
				found[x][[kind, ShipPart.find_part(other, index)]] = true
		var area = add_to(self, Area3D, {position = at + Vector3.DOWN * 0.8})
		add_to(area, CollisionShape3D, {shape = SphereShape3D.new()})
		area.body_shape_entered.connect(note.bind("area"))
		var ball = add_body(0.001, at + Vector3.UP * 0.999)
		ball.contact_monitor = true
		ball.max_contacts_reported = 4
		ball.body_shape_entered.connect(note.bind("contact"))
		probes.append_array([area, ball])
	await ticks(4)
	for x in owners:
		var expected = ["ray", "cast", "area", "contact"].map(func(kind): return [kind, owners[x]])
		check(found[x].size() == 4 and found[x].has_all(expected), "at %d: %s" % [x, found[x]])
	for probe in probes:
		probe.free()


func test_every_query_finds_the_part_as_others_come_and_go():
	var ship = add_hull()
	var body = ship.get_body()
	body.mass = 1e5
	var owners = {0: null}
	for index in 9:
		owners[2 + 2 * index] = _add(ship, index % 3, "Part" + "ABCDEFGHI"[index], 2 + 2 * index)
	await ticks(2)
	await _check_owners(body, owners)

	for x in [2, 4, 6]:
		owners[x].destroy()
		owners.erase(x)
	await ticks(2)
	for x in [2, 4, 6]:
		check(not ray_at(Vector3(x, 0, 0)), "shot away at %d" % x)
	await _check_owners(body, owners)

	for x in [8, 10, 12]:
		owners[x].free()
		owners.erase(x)
	check_eq(part_under(Vector3(14, 0, 0)), owners[14], "in the same frame")
	owners[12] = null
	await ticks(2)
	check(not ray_at(Vector3(8, 0, 0)) and not ray_at(Vector3(10, 0, 0)))
	await _check_owners(body, owners)

	for way in Way.values():
		owners[-2 - 2 * way] = _add(ship, way, "New" + "ABC"[way], -2 - 2 * way)
	body.get_node("PartF_a").free()
	owners.erase(12)
	await ticks(2)
	await _check_owners(body, owners)


func test_the_longest_name_wins_for_shapes_and_models():
	var ship = add_hull()
	var body = ship.get_body()
	var wing = add_part(ship, {name = "Wing"})
	var tip = add_part(wing, {name = "Wing_tip"})
	var owners = {Wing2 = wing, Wing_root = wing, Wing_tip = tip, Wing_tip07 = tip, Winglet = null}
	var x = 0
	for shape_name in owners:
		x += 2
		var at = Vector3(x, 0, 0)
		add_to(body, CollisionShape3D, {name = shape_name, shape = BoxShape3D.new(), position = at})
	var models = ["Wing_tip_mesh", "Wing_mesh"].map(
		func(model_name): return add_to(body, MeshInstance3D, {name = model_name})
	)
	await ticks(2)
	for shape_name in owners:
		check_eq(
			part_under(body.get_node(str(shape_name)).position), owners[shape_name], shape_name
		)
	tip.destroy()
	check_eq([models[0].visible, models[1].visible], [false, true])
	tip.free()
	await ticks(2)
	check(not models[0].visible and not ray_at(Vector3(6, 0, 0)), "freeing brings nothing back")


func test_shapes_follow_their_part():
	var ship = add_hull({hull_mass = 10.0})
	var part = add_block(ship, Vector3(2, 0, 0), {mass = 10.0})
	var other = add_hull({}, Vector3(0, 0, 20))
	await ticks(2)
	part.position.x = 4.0
	await ticks(2)
	check(not ray_at(Vector3(2, 0, 0)))
	check_eq(part_under(Vector3(4, 0, 0)), part)
	check_near(ship.get_body().center_of_mass, Vector3(2, 0, 0), 1e-5)
	part.shape.size.x = 3.0
	await ticks(2)
	check_near(ship.get_body().inertia.y, 80.0 + 10.0 * 2.0 / 12.0 + 10.0 * 10.0 / 12.0, 1e-3)
	part.reparent(other.get_body(), false)
	await ticks(2)
	check(not ray_at(Vector3(4, 0, 0)))
	check_eq(part_under(Vector3(4, 0, 20)), part)
	part.apply_damage(10.0)
	check_eq([ship.health, other.health, ship.get_body().mass], [100.0, 95.0, 10.0])


func test_a_wreck_stays_solid_until_its_holder_goes():
	var ship = add_hull()
	var arm = add_block(ship, Vector3(2, 0, 0))
	var wreck = add_block(arm, Vector3(2, 0, 0), {destroy_mode = ShipPart.DESTROY_KEEP})
	wreck.destroy()
	await ticks(2)
	var hit = ray_at(Vector3(4, 0, 0))
	check(wreck.visible and ModularShip.apply_hit(hit.collider, hit.shape, 10.0, null))
	check_eq([arm.health, ship.health], [100.0, 90.0])
	arm.destroy()
	await ticks(2)
	check(not ray_at(Vector3(4, 0, 0)))
	arm.repair(1.0)
	wreck.repair(1.0)
	await ticks(2)
	check_eq(part_under(Vector3(4, 0, 0)), wreck)


func test_a_big_ship_is_weighed_once_for_many_losses_and_keeps_its_speed():
	var ship = add_hull({hull_mass = 10.0})
	var body = ship.get_body()
	body.set_script(load("res://tests/support/tally.gd"))
	body.linear_velocity = Vector3(0.0, 0.3, 0.0)
	var parts = range(400).map(func(i): return add_block(ship, Vector3(i + 1, 0, 0), {mass = 1.0}))
	await ticks(2)
	body.masses.clear()
	for index in 300:
		parts[index].destroy()
	await ticks(2)
	check_eq(body.masses, [110.0])
	check_near(body.linear_velocity, Vector3(0.0, 0.3, 0.0), 1e-5)
	check_eq(part_under(Vector3(350, 0, 0)), parts[349])
	check(not ray_at(Vector3(250, 0, 0)))
