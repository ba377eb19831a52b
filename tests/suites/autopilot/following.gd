extends "res://tests/support/autopilot_suite.gd"
# timeout: 300


func test_twelve_ships_form_up_from_a_scatter_and_hold_their_slots_in_a_turn():
	var hover = func(mass, at): return add_hover(mass, at, {top_speed = 50.0})
	await fly([_form_up.bind(add_fighter, 0, "fighters"), _form_up.bind(hover, 1, "hover ships")])


## Each fleet has a layer of its own, so that several can share the sky.
func _form_up(mass, build, kind, what):
	var layer = 2 << (2 * kind + int(mass > 1.0))
	var carrier = add_drifter(Vector3.ZERO, Vector3(20, 8, 60), layer)
	keep_circling(carrier, 30.0, deg_to_rad(5.0))
	var dice = RandomNumberGenerator.new()
	dice.seed = layer
	var fleet = []
	for index in 12:
		var side = 1 - 2 * (index % 2)
		var slot = Vector3(side * (18 + 4 * (index >> 1)), 0, 8 * (index >> 1) - 10)
		var away = Vector3(dice.randfn(), 0.2 * dice.randfn(), dice.randfn()).normalized()
		var pilot = build.call(mass, away * dice.randf_range(50.0, 150.0))
		pilot.get_body().get_child(0).shape.size = Vector3(3, 1, 3)
		fleet.append({pilot = pilot, slot = slot, touched = make_solid(pilot, layer)})
		pilot.follow(carrier, slot)
	var formed = func(): return fleet.all(func(ship): return ship.pilot.has_arrived())
	figure(await time_until(formed, 45.0), 45.0, label(mass, what) + ": forming")
	await seconds(1.0)
	var worst = {place = 0.0, heading = 0.0}
	var watch = func():
		for ship in fleet:
			var body = ship.pilot.get_body()
			worst.place = maxf(worst.place, carrier.to_local(body.position).distance_to(ship.slot))
			worst.heading = maxf(worst.heading, body.basis.z.angle_to(carrier.basis.z))
		return false
	await time_until(watch, 8.0)
	figure(worst.place, 0.5, label(mass, what) + ": slots")
	figure(worst.heading, [0.02, 0.25][kind], label(mass, what) + ": heading")
	for ship in fleet:
		check_eq(ship.touched, [], label(mass, what))


func test_a_hover_ship_that_comes_alongside_from_afar_does_not_swing_into_its_leader():
	var starts = [Vector3(-111, -12, -84), Vector3(-127, -6, -56), Vector3(-134, 26, -29)]
	var scenarios = []
	for index in starts.size():
		scenarios.append(_come_alongside.bind(starts[index], 2 << index))
	await fly(scenarios, func(): pass, [1000.0])


func _come_alongside(mass, start, layer):
	var carrier = add_drifter(Vector3.ZERO, Vector3(20, 8, 60), layer)
	keep_circling(carrier, 30.0, deg_to_rad(5.0))
	var pilot = add_hover(mass, start, {top_speed = 50.0})
	pilot.get_body().get_child(0).shape.size = Vector3(3, 1, 3)
	var touched = make_solid(pilot, layer)
	pilot.follow(carrier, Vector3(-18, 0, -10))
	check_below(await time_until(pilot.has_arrived, 25.0), 25.0, label(mass, str(start)))
	check_eq(touched, [], label(mass, str(start)))


func test_a_ship_keeps_up_with_a_node_that_a_script_moves():
	var marker = add_to(self, Node3D)
	var pilot = add_fighter(1.0, Vector3(0, 30, 0))
	pilot.follow(marker, Vector3(5, 0, 0))
	for tick in 600:
		marker.translate_object_local(Vector3.FORWARD * 20.0 * step_length())
		marker.rotate_y(0.1 * step_length())
		await ticks(1)
	check_near(marker.to_local(pilot.get_body().position), Vector3(5, 0, 0), 0.5)
	check(pilot.has_arrived())


func test_an_escort_sleeps_beside_a_still_leader_and_wakes_when_that_moves_off():
	var leader = add_hover(1.0)
	var pilot = add_hover(1.0, Vector3(20, 0, 20))
	leader.max_speed = 15.0
	pilot.follow(leader.get_body(), Vector3(6, 0, 6))
	check_below(await time_until(func(): return pilot.get_body().sleeping, 15.0), 15.0, "asleep")
	check_near(pilot.get_body().basis.z, Vector3.BACK, 0.01, "heading as the leader")
	leader.go_to(Vector3(0, 0, -100))
	await seconds(15.0)
	check_near(pilot.get_body().position, Vector3(6, 0, -94), 0.7)


func test_a_fighter_with_a_reference_holds_over_its_carrier_and_goes_to_a_point_of_the_world():
	var carrier = add_drifter(Vector3.ZERO)
	carrier.linear_velocity = Vector3(0, 0, -20)
	var pilot = add_fighter(1.0, Vector3(0, 10, 0), {reference = carrier})
	pilot.hold()
	await seconds(4.0)
	var spot = carrier.to_local(pilot.get_body().position)
	await seconds(4.0)
	check_near(carrier.to_local(pilot.get_body().position), spot, 0.2)
	await travel(pilot, Vector3(50, 0, -200), 15.0)
	check_near(pilot.get_body().position, Vector3(50, 0, -200), 0.5)


func test_a_leader_does_not_give_way_to_its_wingmen():
	var leader = add_fighter(1.0)
	leader.max_speed = 20.0
	var contacts = [make_solid(leader)]
	for slot in [Vector3(-4, 0, 4), Vector3(4, 0, 4), Vector3(0, 0, 8)]:
		var wingman = add_fighter(1.0, slot)
		contacts.append(make_solid(wingman))
		wingman.follow(leader.get_body(), slot)
	await seconds(0.5)
	var trip = await travel(leader, Vector3(0, 0, -200), 20.0)
	check_below(trip.time, 1.1 * best_time(200.0, 16.0, 16.0, 20.0))
	check_below(trip.overshoot, 0.5)
	check_eq(contacts, [[], [], [], []])
