extends "res://tests/support/staging_suite.gd"
## What a stage does, and who can fire it.

const NetworkWorld = preload("res://tests/fixtures/network/world.gd")


func test_an_engine_waits_for_its_stage_and_lights_at_the_ships_throttle():
	var hull = add_stack()
	var body = hull.get_body()
	var core = body.get_node("Core/Engine")
	var upper = body.get_node("Engine")
	core.throttle = 0.5
	await ticks(2)
	check_eq([core.is_lit(), core.is_burning(), core.get_max_acceleration()], [false, false, 0.0])
	check_eq([hull.next_stage(), hull.get_stages(), core.is_burning()], [1, [2, 3], true])
	check_eq(body.get_node("Core/Left/Engine").throttle, 0.5)
	core.throttle = 0.75
	# The engines that had the throttle are gone a stage before the next lights.
	upper.stage = 7
	for stage in [2, 3, 7, 0]:
		await ticks(2)
		check_eq(hull.next_stage(), stage)
	check_eq([upper.is_burning(), upper.throttle], [true, 0.75])


func test_a_stage_pushes_its_parts_off_and_keeps_the_momentum():
	var hull = add_stack()
	var body = hull.get_body()
	var pieces = record(hull.separated)
	body.get_node("Core").stage_speed = 9.0
	body.get_node("Core").stage = 1
	hull.next_stage()
	await ticks(2)
	check_eq([body.mass, pieces.size()], [400.0, 1])
	check_near(pieces[0].mass, 1400.0, 1e-3)
	check_near(body.linear_velocity, Vector3.UP * 7.0, 1e-3)
	check_near(pieces[0].linear_velocity, Vector3.DOWN * 2.0, 1e-3)
	check_eq([hull.get_stages(), pieces[0].get_node("ModularShip").get_stages()], [[3], [2]])


func test_a_piece_does_not_drop_itself():
	var hull = add_stack()
	var piece = hull.get_body().get_node("Core").separate()
	await ticks(2)
	var own = piece.get_node("ModularShip")
	check_eq([own.next_stage(), own.next_stage(), own.next_stage()], [1, 2, 0])
	await ticks(2)
	check_within(own.get_delta_v(), CORE * log(2.0), 0.001, "the piece's")


func test_what_is_destroyed_is_passed_over():
	var hull = add_stack()
	for side in ["Left", "Right"]:
		hull.get_body().get_node("Core/" + side).destroy()
	check_eq(hull.get_stages(), [1, 3])
	check_within(hull.get_delta_v(), CORE * log(1.5) + UPPER * log(4.0 / 3.0), 0.001, "left")
	hull.destroy()
	check_eq([hull.next_stage(), hull.get_delta_v()], [0, 0.0])


func test_each_stage_can_be_fired_from_the_handler_of_the_last():
	var hull = add_stack()
	var stages = record(hull.staged)
	hull.staged.connect(func(_stage): hull.next_stage())
	var pieces = record(hull.separated)
	check_eq(hull.next_stage(), 1)
	await ticks(2)
	check_eq([stages, hull.get_body().mass], [[1, 2, 3], 400.0])
	check_eq(pieces.size(), 1, "the boosters leave from the core")
	check_eq(get_child_count(), 4)


func test_it_is_refused_outside_the_tree_and_on_another_peers_ship():
	var hull = add_stack()
	var body = hull.get_body()
	add_to(body, PilotSeat, {simulate_on_all_peers = true})
	remove_child(body)
	expect_error("it cannot stage, since it is not on a body in the running scene")
	check_eq(hull.next_stage(), 0)
	add_child(body)
	body.set_multiplayer_authority(2)
	expect_error("it cannot stage, since another peer")
	check_eq(hull.next_stage(), 0)
	await ticks(2)
	await tap(KEY_G)
	check_eq(hull.get_stages(), [1, 2, 3])


func test_the_seat_follows_its_action_beside_an_autopilot_and_with_no_modular_ship():
	InputMap.add_action("ship_stage")
	var body = add_craft(100.0)
	var engine = add_to(body, RocketEngine, {stage = 1})
	add_to(body, PilotSeat)
	var pilot = add_to(body, ShipAutopilot)
	var failures = record(pilot.failed)
	pilot.go_to(Vector3.UP * 100.0)
	await tap(KEY_G)
	await seconds(0.5)
	check_eq(failures, ["the RocketEngine waits for its stage"])
	Input.action_press("ship_stage")
	await ticks(2)
	check(engine.is_lit())
	Input.action_release("ship_stage")
	InputMap.erase_action("ship_stage")


func test_a_seat_that_leaves_with_its_stage_needs_a_new_press():
	var hull = add_stack()
	var core = hull.get_body().get_node("Core")
	core.stage = 1
	add_to(core, PilotSeat)
	await ticks(2)
	press(KEY_G)
	await ticks(10)
	var own = core.get_body().get_node("ModularShip")
	check_eq(own.get_stages(), [2])
	release(KEY_G)
	await ticks(2)
	await tap(KEY_G)
	check_eq([own.get_stages(), hull.get_stages()], [[], [3]])


func test_the_key_stages_a_ship_that_sleeps():
	var hull = add_hull({hull_mass = 10.0})
	add_block(hull, Vector3.RIGHT, {stage = 1, mass = 10.0})
	add_to(hull.get_body(), PilotSeat)
	var pieces = record(hull.separated)
	await seconds(1.5)
	check(hull.get_body().sleeping)
	await tap(KEY_G)
	check_near(pieces[0].linear_velocity, Vector3.RIGHT, 1e-3)


func test_a_replica_lights_its_engines_with_the_authority():
	var worlds = [NetworkWorld.new(), NetworkWorld.new()]
	var hulls = []
	for world in worlds:
		add_child(world)
		var body = add_craft(100.0)
		body.name = "Ship"
		hulls.append(add_to(body, ModularShip, {name = "Hull"}))
		add_to(body, RocketEngine, {name = "Engine", stage = 1, throttle = 1.0})
		body.reparent(world)
		add_to(body, ShipReplicator, {name = "Replicator"})
	worlds[1].join(worlds[0].serve())
	await ticks(30)
	var flames = record(worlds[1].get_node("Ship/Engine").burning_changed)
	check_eq(hulls[1].get_stages(), [1])
	hulls[0].next_stage()
	await time_until(func(): return flames, 5.0)
	check_eq([flames, hulls[1].get_stages()], [[true], []])
