extends "res://tests/support/docking_suite.gd"
## Saves of ships that are docked.


## A level with a carrier that burns a tank, and a fighter that is about to be caught, askew.
func _level():
	var drives = [add_full_ship(1000.0), add_full_ship(200.0, {flight_assist = false})]
	var level = add_to(self, Node3D)
	for index in 2:
		var body = drives[index].get_body()
		body.reparent(level)
		body.name = ["Carrier", "Fighter"][index]
		body.collision_layer = 1
		body.collision_mask = 1
		drives[index].name = "Drive"
	var carrier = level.get_node("Carrier")
	add_to(carrier, PropellantTank, {capacity = 300.0, position = Vector3.UP})
	add_to(carrier, ForceNode, {force = Vector3(0, 0, -900), specific_impulse = 9.0})
	add_port(carrier, Vector3(0.3, 0, 0), Vector3.RIGHT)
	add_port(level.get_node("Fighter"), Vector3(-0.3, 0, 0), Vector3.LEFT)
	level.get_node("Fighter").position = Vector3(0, 40, 0)
	return level


func _capture(level):
	return level.get_children().map(func(body): return ShipState.capture(body))


func _restore(level, texts, order = [0, 1]):
	for index in order:
		check_eq(ShipState.restore(level.get_child(index), texts[index]), OK)
		check_eq(ShipState.get_warnings(), PackedStringArray())


func _fly(level):
	var path = []
	for step in 5 * Engine.physics_ticks_per_second:
		await ticks(1)
		for body in level.get_children():
			path.append_array([body.to_global(Vector3.ONE), body.to_global(-Vector3.ONE)])
	return path


## Saves `lead` seconds after docking, and then after `last` has been done to the carrier's port.
func _compare(lead, order, last = func(_port): pass):
	for rate in RATES:
		await set_tick_rate(rate)
		var level = _level()
		var fighter = level.get_node("Fighter")
		fighter.transform = Transform3D(
			Basis.from_euler(Vector3(0.8, 0.2, 0)), Vector3(1.4, 0.3, 0)
		)
		await ticks(2)
		check_eq(level.get_node("Carrier/Port").dock(fighter.get_node("Port")), OK)
		level.get_node("Carrier/Drive").control(Vector3(0.1, 0, -0.4), Vector3(0.1, 0.3, 0))
		await seconds(lead)
		last.call(level.get_node("Carrier/Port"))
		var texts = _capture(level)
		var original = await _fly(level)
		level.free()
		level = _level()
		_restore(level, texts, order)
		var path = await _fly(level)
		var worst = 0.0
		for index in path.size():
			worst = maxf(worst, path[index].distance_to(original[index]))
		figure(worst, 0.001, "gap at %d Hz" % rate)
		level.free()


func test_a_fresh_copy_flies_on_docked():
	await _compare(1.5, [0, 1])


func test_so_does_one_that_is_being_drawn_in_whichever_ship_comes_first():
	await _compare(0.1, [1, 0])


func test_so_does_one_that_has_just_been_let_go_inside_its_carrier():
	await _compare(1.0, [0, 1], func(port): port.release(3.0))


func test_a_restore_docks_and_releases_at_once():
	var level = _level()
	var ports = ["Carrier/Port", "Fighter/Port"].map(level.get_node)
	var apart = _capture(level)
	ports[0].dock(ports[1])
	await ticks(3)
	var docked = _capture(level)
	var signals = [record(ports[1].released), record(ports[1].docked)]
	_restore(level, apart)
	check_eq(ports[1].get_partner(), null)
	await ticks(2)
	check_near(level.get_node("Fighter").position.y, 40.0, 0.001)
	_restore(level, docked)
	check_eq(ports[1].get_partner(), ports[0])
	_restore(level, docked)
	check_eq(signals, [[null], [ports[0]]])


func test_a_restore_takes_no_port_from_a_third_ship():
	var level = _level()
	var ports = ["Carrier/Port", "Fighter/Port"].map(level.get_node)
	ports[0].dock(ports[1])
	await ticks(2)
	var texts = _capture(level)
	ports[0].release()
	var third = add_port(add_crate(1.0), Vector3.ZERO, Vector3.UP)
	third.dock(ports[0])
	_restore(level, texts, [1])
	check_eq([third.get_partner(), ports[1].get_partner()], [ports[0], null])
	_restore(level, texts, [0])
	check_eq([third.get_partner(), ports[1].get_partner()], [null, ports[0]])
