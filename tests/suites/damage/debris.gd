extends "res://tests/support/modular_suite.gd"

const DETACH = ShipPart.DESTROY_DETACH


func _velocity_at(body, point):
	var lever = point - body.to_global(body.center_of_mass)
	return body.linear_velocity + body.angular_velocity.cross(lever)


func test_debris_leaves_as_it_moved_and_momentum_is_conserved():
	await at_each_rate(_spin_off)


func _spin_off(mass):
	var ship = add_hull({hull_mass = mass}, Vector3(0, 0 if mass == 1.0 else 50, 0))
	var body = ship.get_body()
	var settings = {mass = mass / 2.0, destroy_mode = DETACH, debris_speed = 0.0}
	# Each overlaps the one that it is attached to.
	var arm = add_block(ship, Vector3(0.7, 0, 0), settings)
	var tip = add_block(arm, Vector3(0.7, 0, 0), settings)
	var survivor = add_block(ship, Vector3(-1, 0, 1), {mass = mass})
	var pieces = [arm.detached, tip.detached].map(record)
	body.linear_velocity = Vector3(3, 0, 1)
	body.angular_velocity = Vector3(0, 2, 0)
	await ticks(5)
	check_near(body.mass / mass, 3.0, 1e-6)
	var momentum = body.linear_velocity * 3.0
	var places = [arm, tip, survivor].map(func(part): return part.global_position)
	var speeds = places.map(func(place): return _velocity_at(body, place))
	var dt = step_length()
	arm.destroy()
	await ticks(1)
	check_near(body.mass / mass, 2.0, 1e-6)
	# The survivor goes round the new centre, 0.7 m away, at 2 rad/s.
	check_near(survivor.global_position, places[2] + speeds[2] * dt, 2.0 * dt * dt, label(mass))
	for index in 2:
		check_near(pieces[index][0].global_position, places[index] + speeds[index] * dt, 1e-4)
	await seconds(2.0)
	var after = body.linear_velocity * 2.0
	for index in 2:
		var debris = pieces[index][0]
		check_near(debris.linear_velocity, speeds[index], 1e-4, label(mass, "velocity"))
		check_near(debris.angular_velocity, Vector3(0, 2, 0), 1e-3, label(mass, "spin"))
		check_near(debris.global_position, places[index] + speeds[index] * (2.0 + dt), 0.005)
		after += debris.linear_velocity * debris.mass / mass
	check_near(after, momentum, 0.001 * momentum.length(), label(mass, "momentum"))


func test_debris_is_pushed_clear_of_a_resting_ship():
	await at_each_rate(_push_off)


func _push_off(mass):
	var ship = add_hull({hull_mass = 3.0 * mass}, Vector3(0, 0 if mass == 1.0 else 50, 0))
	var part = add_block(ship, Vector3(0.5, 0, 0), {mass = mass, destroy_mode = DETACH})
	var debris = record(part.detached)
	await ticks(2)
	part.destroy()
	await seconds(1.5)
	# They share 2 m/s by the inverse of their masses.
	check_near(debris[0].linear_velocity, Vector3(1.5, 0, 0), 1e-5, label(mass))
	check_near(ship.get_body().linear_velocity, Vector3(-0.5, 0, 0), 1e-5, label(mass))
	check_eq(debris[0].get_collision_exceptions(), [], label(mass))


func test_debris_made_between_steps_starts_where_the_part_is():
	var ship = add_hull({hull_mass = 10.0})
	var part = add_block(ship, Vector3(2, 0, 0), {destroy_mode = DETACH, debris_speed = 0.0})
	var debris = record(part.detached)
	ship.get_body().linear_velocity = Vector3(0, 0, -60)
	await ticks(3)
	await get_tree().process_frame
	part.destroy()
	await ticks(3)
	check_near(debris[0].global_position, part.global_position, 1e-3)
	check_eq(debris[0].mass, 1.0)


func test_debris_has_the_parts_looks_and_takes_along_what_is_attached():
	var ship = add_hull()
	var body = ship.get_body()
	var arm = add_block(ship, Vector3(2, 0, 0), {name = "Arm", mass = 3.0, destroy_mode = DETACH})
	arm.debris_lifetime = 1.0
	arm.debris_speed = 0.0
	var tip = add_block(arm, Vector3(4, 0, 0), {mass = 1.0})
	var lost = add_block(arm, Vector3(0, 2, 0), {mass = 9.0})
	var shown = [
		add_to(body, MeshInstance3D, {name = "Arm_mesh", position = Vector3.UP}),
		add_to(tip, MeshInstance3D),
	]
	var unseen = [add_to(arm, MeshInstance3D, {visible = false}), add_to(lost, MeshInstance3D)]
	for model in shown + unseen:
		model.mesh = BoxMesh.new()
	lost.destroy()
	await ticks(2)
	var seen = record(arm.detached)
	arm.destroy()
	await ticks(2)
	var debris = seen[0]
	var copies = debris.find_children("*", "MeshInstance3D", false, false)
	var describe = func(model): return [model.mesh, model.global_position.snappedf(0.001)]
	check_eq(copies.map(describe), shown.map(describe))
	check(copies.all(func(copy): return copy.is_visible_in_tree()))
	check_eq([debris.mass, debris.position, debris.get_parent()], [4.0, Vector3(3, 0, 0), self])
	check_eq(ray_at(Vector3(6, 0, 0)).collider, debris)
	check_eq(body.mass, 10.0, "with no hull_mass, the body's mass is the user's")
	await seconds(1.1)
	check(not is_instance_valid(debris))


func test_debris_is_solid_to_the_ship_once_clear_of_it():
	var ship = add_hull()
	var part = add_block(ship, Vector3(0.5, 0, 0), {destroy_mode = DETACH})
	var debris = record(part.detached)
	part.destroy()
	await ticks(2)
	debris[0].linear_velocity = Vector3(5, 0, 0)
	await seconds(1.0)
	check_eq(debris[0].get_collision_exceptions(), [])
	debris[0].linear_velocity = Vector3(-5, 0, 0)
	await seconds(1.5)
	check_below(ship.get_body().linear_velocity.x, -0.2)


func test_a_ship_that_is_pooled_as_it_dies_throws_nothing_when_it_returns():
	var ship = add_hull()
	var body = ship.get_body()
	var thrown = record(
		add_block(ship, Vector3.UP, {destroy_mode = ShipPart.DESTROY_DETACH}).detached
	)
	await ticks(1)
	ship.destroyed.connect(func(_source): remove_child(body))
	ship.destroy()
	await ticks(2)
	add_child(body)
	await ticks(2)
	check_eq(thrown, [])


## The debris of a ship that coasts at 60 m/s under Godot's default damping, and the ship's body.
func _shed(type, properties, height):
	var body = add_body(10.0, Vector3.UP * height)
	body.gravity_scale = 0.0
	body.linear_velocity = Vector3(0, 0, -60)
	var part = add_block(add_to(body, ModularShip), Vector3.RIGHT * 3, {destroy_mode = DETACH})
	add_to(body, type, properties)
	part.debris_speed = 0.0
	var debris = record(part.detached)
	await ticks(2)
	part.destroy()
	await ticks(2)
	return [debris[0], body]


func test_debris_keeps_pace_whatever_slows_its_ship():
	var cases = [
		[RocketEngine, {air_density = 0.0}, 60.0],
		# v = v₀ / (1 + g·v₀·t / 90²)
		[RocketEngine, {}, 60.0 / (1.0 + 9.81 * 60.0 * 4.0 / 8100.0)],
		[HoverDrive, {top_speed = 60.0, forward_input = 1.0}, 60.0],
		[HoverDrive, {enabled = false}, 60.0 * exp(-0.4)],
		[RocketEngine, {air_density = 0.0, compensate_damping = false}, 60.0 * exp(-0.4)],
	]
	for index in cases.size():
		var bodies = await _shed(cases[index][0], cases[index][1], 100.0 * index)
		await seconds(4.0)
		check_near(bodies[0].linear_velocity, bodies[1].linear_velocity, 0.2, index)
		check_near(-bodies[0].linear_velocity.z, cases[index][2], 0.4, index)


func test_debris_keeps_the_damping_that_the_game_gives_it():
	var debris = (await _shed(RocketEngine, {}, 0.0))[0]
	debris.linear_damp = 2.0
	await ticks(3)
	check_eq(debris.linear_damp, 2.0)
