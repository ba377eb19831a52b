extends "res://tests/support/separation_suite.gd"
## How a ship and its pieces move as they part.

const SPEED = Vector3(100, -200, 200)


## A lopsided ship that tumbles at 300 m/s. Each of its parts overlaps what holds it.
func _tumbler(mass):
	var ship = add_craft(mass, {}, Vector3(0, 0 if mass == 1.0 else 40, 0))
	var arm = add_block(ship, Vector3(0.8, 0.4, 0.2), {name = "Arm", mass = mass / 2.0})
	add_block(arm, Vector3(0.5, -0.3, 0.6), {name = "Tip", mass = mass / 4.0})
	add_block(ship, Vector3(-0.7, 0.2, -0.6), {name = "Fin", mass = mass / 3.0})
	var body = ship.get_body()
	body.rotation = Vector3(0.3, 1.0, -0.5)
	body.linear_velocity = SPEED
	body.angular_velocity = Vector3(1, 2, -0.5)
	return ship


## Separates the parts at `paths` in one tick, and checks what the cut has changed.
func _cut(mass, paths, speed):
	var ship = _tumbler(mass)
	var body = ship.get_body()
	await ticks(3)
	var nodes = body.find_children("*", "ShipPart", true, false)
	var places = func(): return nodes.map(func(node): return node.global_transform)
	var before = [momenta([body]), places.call()]
	var all = [body] + paths.map(func(path): return body.get_node(path).separate(speed))
	var after = []
	var measure = func(_piece): after.assign([momenta(all), places.call()])
	ship.separated.connect(measure)
	await ticks(1)
	for what in ["linear", "angular", "mass"]:
		var size = before[0][what] if what == "mass" else before[0][what].length()
		check_near(after[0][what] / size, before[0][what] / size, 0.001, label(mass, what))
	for index in nodes.size():
		for corner in [Vector3.ZERO, Vector3.ONE]:
			check_near(after[1][index] * corner, before[1][index] * corner, 1e-4, label(mass))
	var motion = func(it): return [it.linear_velocity, it.angular_velocity]
	var motions = all.map(motion)
	await seconds(0.5)
	for index in all.size():
		check_near(all[index].linear_velocity, motions[index][0], 1e-4, label(mass, "shoved"))
		check_near(all[index].angular_velocity, motions[index][1], 1e-4, label(mass, "turned"))
	check_near(momenta(all).linear / before[0].mass, SPEED, 0.003, label(mass, "later"))


func test_momentum_is_kept_and_nothing_jumps_or_is_shoved():
	await at_each_rate(_cut.bind(["Arm"], 0.0))


func test_the_same_with_a_push():
	await at_each_rate(_cut.bind(["Arm"], 3.0))


func test_the_same_when_several_parts_leave_in_one_tick():
	await at_each_rate(_cut.bind(["Arm/Tip", "Fin", "Arm"], 3.0))


func test_a_piece_leaves_at_the_speed_that_it_had_plus_its_share_of_the_push():
	await at_each_rate(_push)


func _push(mass):
	var ship = add_craft(3.0 * mass, {}, Vector3(0, 0 if mass == 1.0 else 40, 0))
	var part = add_block(ship, Vector3(4, 0, 0), {mass = mass})
	var body = ship.get_body()
	body.angular_velocity = Vector3(0, 2, 0)
	await ticks(2)
	var axes = body.basis
	var piece = await part_with(part, 4.0)
	# The centre of mass was 1 m from the hull and 3 m from the part.
	check_near(body.linear_velocity * axes, Vector3(-1, 0, 2), 1e-4, label(mass))
	check_near(piece.linear_velocity * axes, Vector3(3, 0, -6), 1e-4, label(mass))
	check_near(piece.angular_velocity, Vector3(0, 2, 0), 1e-4, label(mass))
	check_near(piece.inertia / mass, Vector3.ONE / 6.0, 1e-5, label(mass))


func test_twin_boosters_leave_the_core_on_its_course():
	var ship = add_craft()
	var parts = [1, -1].map(func(x): return add_block(ship, Vector3(x, 0, 0), {mass = 20.0}))
	await ticks(1)
	var pieces = parts.map(func(part): return part.separate(5.0))
	await ticks(1)
	check_near(ship.get_body().linear_velocity, Vector3.ZERO, 1e-5)
	check_near(pieces[0].linear_velocity, Vector3(5, 0, 0), 1e-5)
	check_near(pieces[1].linear_velocity, Vector3(-5, 0, 0), 1e-5)


func test_a_piece_that_is_asked_for_between_steps_starts_where_the_part_is():
	var ship = add_craft()
	var part = add_block(ship, Vector3(2, 0, 0), {mass = 1.0})
	ship.get_body().linear_velocity = SPEED
	await ticks(3)
	await get_tree().process_frame
	part.separate()
	for frame in 4:
		await get_tree().process_frame
		check_near(part.global_position - ship.global_position, Vector3(2, 0, 0), 1e-4, frame)
	check(part.get_body() != ship.get_body())


func test_a_piece_splits_again():
	var ship = _tumbler(1.0)
	var body = ship.get_body()
	var tip = body.get_node("Arm/Tip")
	var first = await part_with(body.get_node("Arm"), 1.0)
	var before = momenta([first])
	var after = []
	hull_of(first).separated.connect(func(piece): after.append(momenta([first, piece])))
	var second = await part_with(tip, 2.0)
	check_near(second.mass, 0.25, 1e-6)
	check_near(first.mass, 0.5, 1e-6)
	check_near(after[0].linear, before.linear, 0.001 * before.linear.length())
	check_near(after[0].angular, before.angular, 0.001 * before.angular.length())


func test_a_piece_is_solid_to_the_ship_once_clear_of_it():
	var ship = add_craft()
	var piece = await part_with(add_block(ship, Vector3(0.5, 0, 0), {mass = 10.0}), 4.0)
	await seconds(0.5)
	check_eq(piece.get_collision_exceptions(), [])
	check_near(ship.get_body().linear_velocity, Vector3(-2, 0, 0), 1e-4)
	piece.linear_velocity = Vector3(-8, 0, 0)
	await seconds(1.0)
	check_below(ship.get_body().linear_velocity.x, -4.0)


func test_debris_of_the_same_tick_and_later_shoves_no_piece():
	var ship = add_craft()
	var loose = {destroy_mode = ShipPart.DESTROY_DETACH, debris_speed = 0.0, mass = 5.0}
	var plates = [0.3, -0.3].map(func(y): return add_block(ship, Vector3(1, y, 0), loose))
	var part = add_block(ship, Vector3(0.8, 0, 0), {mass = 5.0})
	await ticks(1)
	plates[0].destroy()
	var piece = await part_with(part)
	plates[1].destroy()
	await seconds(0.5)
	check_eq(bodies().size(), 4)
	check_near(piece.linear_velocity, Vector3.ZERO, 1e-5)


func test_a_frozen_or_static_ship_stays_put():
	var frozen = add_craft().get_body()
	frozen.freeze = true
	var station = add_to(self, StaticBody3D, {position = Vector3(0, 9, 0)})
	for body in [frozen, station]:
		var piece = await part_with(add_block(body, Vector3(2, 0, 0), {mass = 5.0}), 3.0)
		check_near(piece.linear_velocity.x, 3.0, 0.01, body.get_class())
	check_eq(frozen.position, Vector3.ZERO)


func test_without_masses_a_piece_weighs_its_share_by_volume():
	var ship = add_hull()
	var piece = await part_with(add_block(ship, Vector3(2, 0, 0)))
	check_eq([ship.get_body().mass, piece.mass], [10.0, 5.0])
