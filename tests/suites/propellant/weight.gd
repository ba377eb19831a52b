extends "res://tests/support/propellant_suite.gd"
## What tanks do to a body's mass, and that its own never creeps.


## 100 kg in a 1 m box, with 300 kg that lie 4 m above it and last 30 s.
func add_rocket(modular, throttle = 1.0):
	var body = add_craft(7.0 if modular else 100.0)
	if modular:
		add_to(body, ModularShip, {name = "Hull", hull_mass = 100.0})
	add_tank(body, 300.0, Vector3.UP * 4.0)
	add_engine(body, 980.665, 10.0, {throttle = throttle})
	return body


## Checks what the physics engine goes by.
func check_laden(body, amount, what, own = 100.0):
	var state = PhysicsServer3D.body_get_direct_state(body.get_rid())
	var across = own / 6.0 + 16.0 * own * amount / (own + amount)
	check_near(body.mass, own + amount, 1e-3, what)
	check_near(1.0 / state.inverse_mass, own + amount, 1e-3, what)
	check_near(state.center_of_mass_local, Vector3.UP * 4.0 * amount / body.mass, 3e-4, what)
	var inertia = state.inverse_inertia_tensor.inverse() * body.basis
	var found = Vector3(inertia.x.length(), inertia.y.length(), inertia.z.length())
	for axis in 3:
		check_near(found[axis] / [across, own / 6.0, across][axis], 1.0, 2.5e-4, what)


func test_mass_centre_and_inertia_follow_the_tank_on_every_tick():
	await each_rate(_follow)


func _follow():
	for modular in [false, true]:
		var body = add_rocket(modular)
		for tick in 60:
			var amount = body.get_node("Tank").amount
			check_near(amount, 300.0 - 10.0 * tick * step_length(), 1e-3)
			await ticks(1)
			check_laden(body, amount, "tick %d" % tick)


func test_a_ship_is_weighed_by_the_time_that_it_is_ready():
	var body = add_rocket(false).duplicate()
	body.get_node("Tank").initial_amount = 50.0
	var seen = []
	body.ready.connect(func(): seen.append(body.mass))
	add_child(body)
	check_eq(seen, [150.0])


func test_a_spinning_hull_does_not_jump_as_its_centre_moves():
	var body = add_rocket(false, 0.0)
	body.angular_velocity = Vector3.RIGHT
	await ticks(2)
	body.get_node("Tank").amount = 100.0
	check_eq(body.mass, 200.0)
	# The new centre lies 1 m below the old.
	check_near(body.linear_velocity, Vector3.RIGHT.cross(-body.basis.y), 1e-3)
	var engine = body.get_node("Engine")
	engine.set_settings({thrust_force = 1e-3, specific_impulse = 1e-6})
	engine.throttle = 1.0
	body.linear_velocity = Vector3.ZERO
	var expected = Vector3.ZERO
	for tick in 90:
		var center = body.center_of_mass
		var axes = body.basis
		await ticks(1)
		expected += Vector3.RIGHT.cross(axes * (body.center_of_mass - center))
	check_eq(body.mass, 100.0)
	check_above(expected.length(), 1.5)
	check_near(body.linear_velocity, expected, 1e-3)


func test_the_bodys_own_mass_does_not_creep():
	for modular in [false, true]:
		var body = add_rocket(modular)
		for way in 8:
			body.get_node("Engine").throttle = 1.0
			await seconds(0.3)
			body = [_reenter, _copy, _repack, _restore][way % 4].call(body)
			body.get_node("Engine").throttle = 0.0
			await ticks(2)
			check_laden(body, body.get_node("Tank").amount, "way %d, %s" % [way, modular])
		body.get_node("Tank").free()
		await ticks(2)
		check_laden(body, 0.0, "no tank")
		if modular:
			body.get_node("Hull").hull_mass = 0.0
			await ticks(2)
		check_eq([body.mass, body.inertia], [7.0 if modular else 100.0, Vector3.ZERO])
		check_eq(body.center_of_mass_mode, RigidBody3D.CENTER_OF_MASS_MODE_AUTO)
		check_eq(body.get_meta_list(), [])


func _reenter(body):
	remove_child(body)
	add_child(body)
	return body


func _copy(body):
	var copy = body.duplicate()
	add_child(copy)
	return copy


func _repack(body):
	for child in body.get_children():
		child.owner = body
	var scene = PackedScene.new()
	scene.pack(body)
	ResourceSaver.save(scene, "user://laden.tscn")
	scene = ResourceLoader.load("user://laden.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	var copy = scene.instantiate()
	add_child(copy)
	return copy


func _restore(body):
	var text = ShipState.capture(body)
	var amount = body.get_node("Tank").amount
	body.get_node("Tank").amount = 1.0
	check_eq(ShipState.restore(body, text), OK)
	check_eq(body.get_node("Tank").amount, amount)
	return body


func test_a_save_flies_on_alike_on_a_fresh_ship():
	for modular in [false, true]:
		var body = add_rocket(modular)
		body.angular_velocity = Vector3(0.5, 0.2, 0.0)
		await seconds(2.0)
		var fresh = add_rocket(modular)
		check_eq(ShipState.restore(fresh, ShipState.capture(body)), OK)
		await seconds(5.0)
		check_near(fresh.position, body.position, 0.001)
		check_eq(fresh.get_node("Tank").amount, body.get_node("Tank").amount)


func test_a_mass_that_the_game_writes_is_the_bodys_own():
	var body = add_rocket(false, 0.0)
	await ticks(2)
	var copy = body.duplicate()
	copy.mass = 60.0
	add_child(copy)
	body.mass = 200.0
	await ticks(2)
	check_laden(body, 300.0, "in flight", 200.0)
	check_laden(copy, 300.0, "on a copy", 60.0)


func test_an_effect_on_the_mass_leaves_the_propellant_alone():
	var body = add_rocket(false, 0.0)
	var halving = effect(^"..", "mass", PartEffect.OPERATION_MULTIPLY, 0.5)
	var part = add_part(body, {effects = effects([halving])})
	await ticks(2)
	for case in [[0.0, 50.0], [100.0, 100.0]]:
		part.health = case[0]
		await ticks(2)
		check_laden(body, 300.0, "effect", case[1])


func test_a_tank_that_is_shot_off_takes_its_propellant_along():
	var body = add_craft(1.0)
	add_to(body, ModularShip, {hull_mass = 100.0})
	var pod = add_block(body, Vector3.RIGHT * 3.0, {mass = 20.0, debris_speed = 0.0})
	pod.destroy_mode = ShipPart.DESTROY_DETACH
	add_tank(pod, 80.0, Vector3.RIGHT).amount = 60.0
	var debris = record(pod.detached)
	await ticks(2)
	check_eq(body.mass, 180.0)
	pod.health = 0.0
	await ticks(2)
	check_laden(body, 0.0, "what is left")
	check_eq(debris[0].mass, 80.0)
	check_near(debris[0].position, Vector3.RIGHT * 3.75, 1e-3)


func test_a_laden_ship_sleeps_and_wakes_to_be_drained():
	add_ground()
	var body = add_body(100.0, Vector3.UP * 0.5)
	var tank = add_tank(body, 50.0, Vector3.UP * 0.2)
	await seconds(2.0)
	check(body.sleeping)
	tank.amount = -5.0
	check_eq([tank.amount, body.mass], [0.0, 100.0])
	tank.amount = 1e9
	tank.capacity = 500.0
	check_eq([tank.amount, body.mass], [50.0, 150.0])
	expect_error("amount must be a finite number")
	tank.amount = NAN


func test_a_template_has_tanks_and_engines_that_burn_them():
	var template = ShipTemplate.new()
	var text = """<BigShip mass="100" gyroscopic="true" maneuver_acceleration="0">
		<tanks><Tank capacity="400" amount="300" /></tanks>
		<engines><Engine specific_impulse="200" /></engines>
		<collisionShapes><BoxCollisionShape halfExtents="1, 1, 1" /></collisionShapes>
	</BigShip>"""
	check_eq(template.parse(text), OK, template.get_error_message())
	check_eq(template.get_warnings(), PackedStringArray())
	var ship = template.instantiate()
	ship.gravity_scale = 0.0
	add_child(ship)
	check_eq([ship.mass, ship.get_node("ModularShip").gyroscopic], [400.0, true])
	ship.get_node("ThrusterDrive").flight_assist = false
	ship.get_node("ThrusterDrive").linear_input = Vector3.FORWARD
	await seconds(1.0)
	check_near(ship.get_node("Tank").amount, 300.0 - 400.0 * 20.0 / (200.0 * G0), 0.1)
	check_eq(template.parse(text.replace('<Tank capacity="400" amount="300" />', "")), OK)
	check("has no <Tank>" in template.get_warnings()[0])
	check_eq(template.parse(text.replace("400", "-1")), ERR_PARSE_ERROR)
	check("capacity" in template.get_error_message())
