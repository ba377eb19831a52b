extends "res://tests/support/docking_suite.gd"
## The order to dock.

var _lanes = 0


## A solid 10 × 6 × 30 m carrier, well away from the last, with a port that faces along `way`.
func _carrier(mass, way):
	_lanes += 1
	var size = Vector3(10, 6, 30)
	var body = add_drifter(Vector3(0, 150.0 * (_lanes % 8), 0), size, 1)
	body.mass = mass
	return add_port(body, way * size / 2.0, way)


## Sends a ship to a port, and checks how it gets there.
func _dock(pilot, port, way, what):
	var body = pilot.get_body()
	var own = add_port(body, way * 0.7, way)
	var touched = make_solid(pilot)
	var arrivals = record(pilot.arrived)
	var speed = [0.0]
	var watch = func():
		if own.get_partner():
			return true
		speed[0] = _velocity_of(own).distance_to(_velocity_of(port))
	pilot.dock(port)
	figure(await time_until(watch, 40.0), 40.0, what + ": seconds")
	figure(speed[0], 0.5, what + ": speed")
	check_eq([own.get_partner(), touched, failures(pilot)], [port, [], []], what)
	await ticks(2)
	check_eq([pilot.has_arrived(), arrivals.size()], [true, 1], what)
	return own


func _velocity_of(port):
	var body = port.get_body()
	return body.linear_velocity + body.angular_velocity.cross(port.global_position - body.position)


func test_a_fighter_docks_with_a_carrier_that_moves_and_turns():
	var cases = [
		[Vector3.BACK, Vector3.FORWARD, Vector3(20, 10, -70)],
		[Vector3.RIGHT, Vector3.FORWARD, Vector3(-60, 0, 5)],
		[Vector3.UP, Vector3.DOWN, Vector3(5, -30, 60)],
	]
	await fly(cases.map(func(case): return _chase.bind(case)), func(): pass, [1000.0])


func _chase(mass, case):
	var port = _carrier(mass * 50.0, case[0])
	keep_circling(port.get_body(), 15.0, 0.1)
	var pilot = add_fighter(mass, port.get_body().position + case[2])
	await _dock(pilot, port, case[1], label(mass, "port %s" % case[0]))


func test_a_hover_ship_and_a_drone_dock_on_a_deck():
	var land = func(mass, add):
		var port = _carrier(mass * 50.0, Vector3.UP)
		port.get_body().linear_velocity = Vector3(0, 0, -3)
		var pilot = add.call(mass, port.get_body().position + Vector3(30, 12, 20))
		await _dock(pilot, port, Vector3.DOWN, add.get_method())
	await land.call(100.0, add_hover)
	await land.call(100.0, add_drone)


func test_the_order_opens_a_shut_port_and_ends_with_the_release():
	var port = _carrier(1e5, Vector3.BACK)
	port.auto_capture = false
	port.get_body().freeze = true
	var pilot = add_fighter(100.0, port.global_position + Vector3(0, 0, 12))
	var own = await _dock(pilot, port, Vector3.FORWARD, "frozen")
	check_eq(pilot.order, ShipAutopilot.ORDER_DOCK)
	port.release(4.0)
	await seconds(1.0)
	check_eq([pilot.order, own.get_partner()], [ShipAutopilot.ORDER_NONE, null])


func test_a_tug_fetches_a_crate_and_flies_on_with_it():
	var crate = add_crate(100.0, Vector3(0, 0, -20))
	crate.collision_layer = 1
	var pilot = add_fighter(100.0)
	var own = await _dock(
		pilot, add_port(crate, Vector3.BACK, Vector3.BACK), Vector3.FORWARD, "tug"
	)
	var trip = await travel(pilot, Vector3(0, 0, -120), 20.0)
	figure(trip.time, 1.3 * best_time(102.0, 8.0, 8.0, 50.0), "seconds with the load")
	figure(trip.overshoot, 0.5, "overshoot")
	check_below(play_of(own), 0.01)


func test_it_fails_with_a_reason():
	var port = _carrier(1e5, Vector3.BACK)
	var pilot = add_fighter(100.0)
	expect_error("dock: the target is not of class ShipDock")
	pilot.dock(port.get_body())
	var changes = [
		func(): pass,
		func():
			add_port(pilot.get_body(), Vector3.FORWARD, Vector3.FORWARD)
			port.dock(add_port(add_crate(1.0), Vector3.ZERO, Vector3.UP)),
		func(): port.enabled = false,
		func(): port.free(),
	]
	for change in changes:
		pilot.dock(port)
		change.call()
		await ticks(2)
	for index in changes.size():
		var word = ["no free ShipDock", "taken", "switched off", "gone"][index]
		check(word in failures(pilot)[index], word)
