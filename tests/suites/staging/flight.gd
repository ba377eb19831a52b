extends "res://tests/support/staging_suite.gd"
# setting: physics/jolt_physics_3d/limits/max_linear_velocity = 20000.0
## Whole flights, against the rocket equation.

const TITAN = 9369.71


func test_titan_gains_what_it_foretold():
	await each_rate(_fly_titan)


## The body and the push of the separation are as they come.
func _fly_titan():
	var body = add_craft(1.0)
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_COMBINE
	var hull = add_to(body, ModularShip, {hull_mass = 6125.8})
	add_tank(body, 31980.0 - 6125.8)
	add_engine(body, 443700.0, 315.0, {stage = 2, throttle = 0.0, position = Vector3.DOWN})
	var masses = [35249.0 - 31980.0, 153180.0 - 35249.0]
	var first = add_stage(body, "First", Vector3.DOWN * 12.0, masses, [2194400.0, 296.0, 1], 2)
	first.stage_speed = 2.0
	check_within(hull.get_delta_v(), TITAN, 0.001, "foretold")
	first.get_node("Engine").throttle = 1.0
	first.get_node("Engine").fuel_depleted.connect(hull.next_stage)
	hull.separated.connect(func(piece): piece.queue_free())
	hull.next_stage()
	await seconds(100.0)
	check_within(body.linear_velocity.y + hull.get_delta_v(), TITAN, 0.05, "gained and left")
	await seconds(237.0)
	check_within(body.linear_velocity.y, TITAN, 0.05, "Titan II")
	check_eq([hull.get_delta_v(), hull.get_stages()], [0.0, []])


func test_a_rocket_with_boosters_flies_by_the_keys():
	await each_rate(_fly_by_keys)


func _fly_by_keys():
	var hull = add_stack()
	var body = hull.get_body()
	add_to(body, PilotSeat)
	var stages = record(hull.staged)
	var pieces = record(hull.separated)
	var gains = stack_gains()
	check_within(hull.get_delta_v(), sum(gains), 0.001, "foretold")
	press(KEY_SPACE)
	await seconds(2.1)
	release(KEY_SPACE)
	check_eq([body.linear_velocity, body.mass], [Vector3.ZERO, 1800.0], "unlit")
	# A key that is held fires one stage.
	press(KEY_G)
	await time_until(func(): return stages and hull.get_stage_delta_v() == 0.0, 3.0)
	release(KEY_G)
	check_eq(stages, [1])
	await ticks(1)
	await tap(KEY_G)
	check_near(Vector2(pieces[0].mass, pieces[1].mass), Vector2(100, 100), 1e-3, "empty")
	await seconds(2.2)
	await tap(KEY_G)
	await seconds(1.2)
	await tap(KEY_G)
	check_eq([stages, pieces.size(), body.mass], [[1, 2, 3], 3, 300.0])
	# The core carries the empty boosters for up to four ticks, while the key is let go and pressed.
	var late = 4.0 * step_length() * 100.0 * CORE * (1.0 / 980.0 - 1.0 / 1200.0)
	check_near(body.linear_velocity.y, sum(gains) - late / 2.0, late / 2.0 + 0.01, "gained")
	check_below(body.rotation.length(), 1e-4)


func test_boosters_that_leave_early_burn_on_with_their_own_tanks():
	await each_rate(_drop_early)


func _drop_early():
	var hull = add_stack()
	var body = hull.get_body()
	add_to(body, PilotSeat)
	var pieces = record(hull.separated)
	var engine = body.get_node("Core/Left/Engine")
	var flames = record(engine.burning_changed)
	open_up(body)
	hull.next_stage()
	await seconds(0.5)
	var speed = body.linear_velocity.y
	hull.next_stage()
	await seconds(0.5)
	check_eq(flames, [true])
	check_near(pieces[0].mass, 200.0, 101.0 * step_length())
	await seconds(3.1)
	for piece in pieces:
		check_within(piece.linear_velocity.y - speed, BOOSTER * log(2.5), 0.05, "a booster")
	check_within(body.linear_velocity.y - speed, CORE * log(1150.0 / 800.0), 0.05, "the core")


func test_an_autopilot_flies_on_with_each_new_stage():
	var body = add_craft(1.0)
	body.gravity_scale = 1.0
	var hull = add_to(body, ModularShip, {hull_mass = 300.0})
	add_tank(body, 200.0)
	add_engine(body, 1e4, 200.0, {stage = 2, rcs_rate = 0.3})
	var first = add_stage(body, "First", Vector3.DOWN * 2.0, [300.0, 40.0], [2e4, 200.0, 1], 2)
	first.get_node("Engine").fuel_depleted.connect(hull.next_stage)
	var pilot = add_to(body, ShipAutopilot)
	var failures = record(pilot.failed)
	hull.next_stage()
	pilot.go_to(Vector3(30, 300, 0))
	check_below(await time_until(pilot.has_arrived, 30.0), 30.0)
	check_eq([failures, hull.get_stages()], [[], []])


func test_a_save_flies_on_alike_from_any_stage():
	for fired in 4:
		var hull = add_stack()
		var body = hull.get_body()
		body.name = "Rocket"
		open_up(body)
		for stage in fired:
			await seconds(0.3)
			hull.next_stage()
		# The last stage's part has yet to leave.
		var saved = ShipState.capture(body)
		var copy = add_stack(Vector3.RIGHT * 50.0)
		check_eq(ShipState.restore(copy.get_body(), saved), OK)
		check_eq(copy.get_stages(), hull.get_stages())
		check_near(copy.get_delta_v(), hull.get_delta_v(), 1e-3)
		await seconds(1.0)
		check_eq(copy.next_stage(), hull.next_stage())
		await seconds(4.0)
		check_near(copy.get_body().position, body.position, 1e-3, "after %d stages" % fired)
		for child in get_children():
			child.free()


func test_an_earlier_save_puts_the_stages_back():
	var hull = add_stack()
	var body = hull.get_body()
	open_up(body)
	await ticks(2)
	var saved = ShipState.capture(body)
	for stage in 3:
		hull.next_stage()
		await seconds(0.2)
	check_eq(ShipState.restore(body, saved), OK)
	await ticks(3)
	check_eq([hull.get_stages(), body.mass, body.linear_velocity.y], [[1, 2, 3], 1800.0, 0.0])
	check_within(hull.get_delta_v(), sum(stack_gains()), 0.001, "restored")


func test_a_template_is_a_staged_rocket():
	var template = ShipTemplate.new()
	var text = """<BigShip mass="100">
		<tanks><Tank capacity="100" /></tanks>
		<engines><RocketEngine stage="2" thrust_force="20000" specific_impulse="20"
			air_density="0" /></engines>
		<attached><ShipPart name="first" position="0, -3, 0" mass="200" stage="2" stage_speed="0">
			<tanks><Tank capacity="400" /></tanks>
			<engines><RocketEngine stage="1" thrust_force="40000" specific_impulse="10"
				air_density="0" /></engines>
		</ShipPart></attached>
		<collisionShapes><SphereCollisionShape radius="1" /></collisionShapes>
	</BigShip>"""
	check_eq([template.parse(text), template.get_warnings().size()], [OK, 0])
	var body = template.instantiate()
	var hull = body.get_node("ModularShip")
	check_within(hull.get_delta_v(), 30.0 * G0 * log(2.0), 0.001, "outside the tree")
	body.gravity_scale = 0.0
	add_child(body)
	open_up(body)
	for stage in 2:
		hull.next_stage()
		await seconds(1.1)
	check_within(body.linear_velocity.y, 30.0 * G0 * log(2.0), 0.05, "from a template")
