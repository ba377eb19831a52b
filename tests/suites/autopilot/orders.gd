extends "res://tests/support/autopilot_suite.gd"


func test_an_order_set_in_a_scene_flies_with_no_script():
	var level = Node3D.new()
	var post = add_to(level, Marker3D, {name = "Post", position = Vector3(30, 0, -40)})
	var body = add_hover(1.0).get_body()
	body.reparent(level, false)
	var pilot = body.get_child(-1)
	pilot.name = "Pilot"
	pilot.order = ShipAutopilot.ORDER_GO_TO
	pilot.target = post
	pilot.destination = Vector3.UP * 5.0
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var scene = PackedScene.new()
	scene.pack(level)
	level.free()
	var copy = scene.instantiate()
	add_child(copy)
	pilot = copy.find_child("Pilot")
	var arrivals = []
	pilot.arrived.connect(func(): arrivals.append(pilot.get_body().position))
	await seconds(10.0)
	check_eq(arrivals.size(), 1)
	check_near(arrivals[0], Vector3(30, 5, -40), 0.5)
	check_eq(pilot.get_order(), ShipAutopilot.ORDER_GO_TO, "it stays")


func test_a_handler_of_arrived_gives_the_next_order():
	var pilot = add_fighter(1.0)
	var stops = [Vector3(20, 0, 0), Vector3(20, 0, 0), Vector3(0, 30, 0)]
	var left = stops.duplicate()
	var visited = []
	var next = func():
		visited.append(pilot.get_body().position.round())
		if left:
			pilot.go_to(left.pop_front())
	pilot.arrived.connect(next)
	pilot.hold()
	await seconds(10.0)
	check_eq(visited, [Vector3.ZERO] + stops)


func test_hold_stops_each_drive_and_brings_it_back_after_a_blow():
	await fly([add_fighter, add_hover, add_rocket, add_drone].map(func(it): return _hold.bind(it)))


func _hold(mass, build):
	var pilot = build.call(mass)
	var body = pilot.get_body()
	body.linear_velocity = Vector3(8, 0, -3)
	pilot.hold()
	check_below(await time_until(pilot.has_arrived, 20.0), 20.0, label(mass, build))
	await seconds(3.0)
	var spot = body.position
	body.apply_central_impulse(Vector3(0, 0, 6) * mass)
	await seconds(15.0)
	check_near(body.position, spot, 0.6, label(mass, build))


func test_a_rocket_that_holds_on_its_pad_stays_unlit():
	add_ground()
	var pilot = add_rocket(1.0, Vector3.UP * 0.5)
	pilot.get_body().collision_mask = 1
	await seconds(0.5)
	pilot.hold()
	await seconds(2.0)
	check_eq(drive_of(pilot).throttle, 0.0)
	check(pilot.get_body().sleeping)


func test_an_impossible_order_fails_once_with_its_cause():
	var bare = _add_bare()
	var weak = add_fighter(1.0, Vector3.ZERO, {}, 2.0)
	var dry = add_rocket(1.0, Vector3.ZERO, {burn_time = 0.2})
	var heavy = add_rocket(1.0, Vector3.ZERO, {thrust = 0.8})
	var stiff = add_dart(1.0, Vector3.ZERO, 20.0, {gyro_acceleration = 0.0})
	var empty = add_hover(1.0, Vector3.ZERO, {piloted = false})
	var causes = {
		bare: "the ship has no working drive",
		weak: "the thrusters cannot hold the ship's weight",
		dry: "the rocket is out of fuel",
		heavy: "the rocket's thrust cannot hold its weight",
		stiff: "the thrusters can neither push the ship every way nor turn it",
		empty: "the HoverDrive is not piloted",
	}
	for pilot in causes:
		pilot.go_to(Vector3(50, 50, 0))
	var others = [0, 1, 2].map(func(_index): return add_hover(1.0))
	others[0].attack(add_drifter(Vector3(0, 0, -50)))
	others[1].order = ShipAutopilot.ORDER_FOLLOW
	others[2].follow_path(add_to(self, Path3D))
	causes[others[0]] = "the ship has no working weapon"
	causes[others[1]] = "the order needs a target"
	causes[others[2]] = "the target is not a Path3D with a curve of some length"
	others.append(add_hover(1.0))
	others[3].follow(others[3].get_body())
	causes[others[3]] = "the target is gone, or is on the ship itself"
	await seconds(3.0)
	for pilot in causes:
		check_eq(failures(pilot), [causes[pilot]])
		check_eq(pilot.order, ShipAutopilot.ORDER_HOLD)
		check(not pilot.has_arrived())


func _add_bare():
	var pilot = add_hover(1.0)
	drive_of(pilot).free()
	return pilot


func test_a_freed_target_fails_each_order_and_the_ship_holds():
	var pilots = {}
	for order in ["follow", "attack", "intercept", "follow_path"]:
		var target = add_to(self, Path3D, {curve = Curve3D.new(), position = Vector3(0, 0, -400)})
		target.curve.add_point(Vector3.ZERO)
		target.curve.add_point(Vector3.FORWARD * 50.0)
		var pilot = add_fighter(1.0)
		add_to(pilot.get_body(), ShipWeapon)
		pilot.call(order, target)
		pilots[pilot] = target
	await seconds(2.0)
	for pilot in pilots:
		check_above(pilot.get_body().linear_velocity.length(), 20.0)
		pilots[pilot].free()
	await seconds(4.0)
	for pilot in pilots:
		check_eq(failures(pilot), ["the target is gone, or is on the ship itself"])
		check_below(pilot.get_body().linear_velocity.length(), 0.02)


func test_a_bad_argument_is_refused_and_the_order_stands():
	var pilot = add_fighter(1.0)
	var freed = Node3D.new()
	freed.free()
	pilot.go_to(Vector3.ONE)
	var calls = {
		"go_to: position must be a finite vector": func(): pilot.go_to(Vector3(NAN, 0, 0)),
		"land: position must be a finite vector": func(): pilot.land(Vector3.INF),
		"follow: offset must be a finite vector": func(): pilot.follow(self, Vector3.INF),
		"face_direction must be a finite vector": func(): pilot.face(Vector3(0, NAN, 0)),
		"attack: the target is null": func(): pilot.attack(null),
		"follow_path: the target is not of class Path3D": func(): pilot.follow_path(self),
		"max_speed must be a finite number": func(): pilot.max_speed = NAN,
	}
	for message in calls:
		expect_error(message)
		calls[message].call()
	expect_error("intercept: the target has been freed")
	pilot.intercept(freed)
	check_eq([pilot.order, pilot.destination], [ShipAutopilot.ORDER_GO_TO, Vector3.ONE])
	check_eq([pilot.target, pilot.face_direction], [null, Vector3.ZERO])


func test_the_seat_keeps_fire_and_boost_and_gets_the_rest_back():
	var pilot = add_fighter(1.0, Vector3.ZERO, {flight_assist = false})
	var body = pilot.get_body()
	add_to(body, PilotSeat)
	var hull = add_to(body, ModularShip)
	var gun = add_to(body, ShipWeapon)
	pilot.hold()
	for key in [KEY_W, KEY_F, KEY_SHIFT]:
		press(key)
	await seconds(1.0)
	check_near(body.position, Vector3.ZERO, 0.01)
	check(gun.firing and hull.boosting)
	release(KEY_SHIFT)
	pilot.cancel()
	await seconds(1.0)
	release(KEY_W)
	await seconds(1.0)
	check_near(body.linear_velocity, Vector3.FORWARD * 16.0, 0.6, "it coasts, with no assist")


func test_it_flies_a_ship_whose_seat_is_empty_and_leaves_that_unpiloted():
	var pilot = add_hover(1.0, Vector3.ZERO, {park_when_empty = false})
	add_to(pilot.get_body(), PilotSeat, {occupied = false})
	check(not drive_of(pilot).piloted)
	await travel(pilot, Vector3(0, 10, -30), 10.0)
	check(pilot.has_arrived())
	pilot.cancel()
	check(not drive_of(pilot).piloted)


func test_it_lets_go_at_once_however_it_is_stopped():
	var ways = [
		func(pilot): pilot.cancel(),
		func(pilot): pilot.enabled = false,
		func(pilot): pilot.free(),
	]
	for way in ways:
		var pilot = add_hover(1.0)
		var drive = drive_of(pilot)
		pilot.go_to(Vector3(100, 50, -300))
		await seconds(1.0)
		way.call(pilot)
		check_eq([drive.forward_input, drive.climb_input, drive.turn_input], [0.0, 0.0, 0.0])
		drive.forward_input = 0.5
		await ticks(3)
		check_eq(drive.forward_input, 0.5, "a script has taken over")


func test_a_save_carries_the_order_and_its_target_onto_a_fresh_copy():
	var builds = [add_fighter, add_hover, add_rocket, add_drone]
	var levels = [_add_level(builds), _add_level(builds)]
	for pilot in levels[0].pilots:
		pilot.follow(levels[0].leader, Vector3(5, 0, 5))
	await seconds(2.0)
	for level in levels:
		level.leader.name = "Renamed"
	for index in builds.size():
		var save = ShipState.capture(levels[0].pilots[index].get_body())
		check_eq(ShipState.restore(levels[1].pilots[index].get_body(), save), OK)
	await seconds(5.0)
	for index in builds.size():
		var pilots = levels.map(func(level): return level.pilots[index])
		check_eq(pilots[1].target, levels[1].leader)
		check_near(pilots[1].get_body().position, pilots[0].get_body().position, 1e-3, index)


func _add_level(builds):
	var root = add_to(self, Node3D)
	var leader = add_drifter(Vector3(40, 10, -80))
	leader.linear_velocity = Vector3(3, 0, 0)
	leader.reparent(root)
	var pilots = builds.map(func(build): return build.call(1.0))
	for pilot in pilots:
		var body = pilot.get_body()
		body.reparent(root)
		for index in body.get_child_count():
			body.get_child(index).name = "Node%d" % index
	return {leader = leader, pilots = pilots}


func test_a_template_has_an_autopilot():
	var template = ShipTemplate.new()
	var text = """<BigShip><attached><Engine /><Autopilot max_speed="10" /></attached>
		<collisionShapes><BoxCollisionShape halfExtents="1, 1, 1" /></collisionShapes>
	</BigShip>"""
	check_eq(template.parse(text), OK, template.get_error_message())
	check_eq(template.get_warnings(), PackedStringArray())
	var ship = template.instantiate()
	add_child(ship)
	ship.get_node("Autopilot").go_to(Vector3(0, 0, -80))
	await seconds(4.0)
	check_near(ship.linear_velocity, Vector3.FORWARD * 10.0, 0.1)
	await seconds(8.0)
	check_near(ship.position, Vector3(0, 0, -80), 0.5)
