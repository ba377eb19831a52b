extends "res://tests/support/docking_suite.gd"
## When ports dock and let go.


## Two crates whose ports face each other `gap` m apart. Returns the ports.
func _pair(gap, properties = {}):
	var at = Vector3.UP * 10.0 * get_child_count()
	var crates = [add_crate(10.0, at), add_crate(5.0, at + Vector3.RIGHT * (1.0 + gap))]
	return [
		add_port(crates[0], Vector3.RIGHT * 0.5, Vector3.RIGHT, properties),
		add_port(crates[1], Vector3.LEFT * 0.5, Vector3.LEFT),
	]


func test_ports_catch_only_what_is_near_slow_square_and_open():
	var pairs = {near = _pair(0.45), far = _pair(0.55), fast = _pair(0.4), askew = _pair(0.1)}
	pairs.merge({rolled = _pair(0.1), shut = _pair(0.1, {auto_capture = false})})
	pairs.merge({off = _pair(0.1, {enabled = false}), wide = _pair(0.9, {capture_distance = 1.0})})
	pairs.fast[1].get_body().linear_velocity = Vector3.LEFT * 1.1
	pairs.askew[1].rotate_y(deg_to_rad(16.0))
	pairs.rolled[1].get_body().rotate_x(2.0)
	await seconds(0.6)
	check_eq(pairs.keys().filter(func(it): return pairs[it][0].get_partner()), [&"near", &"rolled"])
	check_near(pairs.rolled[1].get_body().rotation.x, 2.0, 0.001, "the roll stays")


func test_both_ports_signal_and_a_released_pair_has_to_part_first():
	var ports = _pair(0.2)
	var docked = ports.map(func(it): return record(it.docked))
	var released = ports.map(func(it): return record(it.released))
	await seconds(0.5)
	check_eq(docked, [[ports[1]], [ports[0]]])
	ports[1].release()
	ports[1].release()
	await seconds(0.5)
	check_eq(released, [[null], [null]])
	check_eq(ports[0].get_partner(), null)
	ports[1].get_body().linear_velocity = Vector3.RIGHT * 3.0
	await seconds(0.5)
	ports[1].get_body().linear_velocity = Vector3.LEFT * 0.9
	await seconds(1.5)
	check_eq(ports[0].get_partner(), ports[1])


func test_a_script_docks_from_afar_and_only_the_lighter_ship_moves():
	var ports = _pair(50.0, {auto_capture = false})
	ports[1].get_body().rotation = Vector3(1, 2, 3)
	check_eq(ports[1].dock(ports[0]), OK)
	await ticks(1)
	check_eq(ports[0].get_body().position, Vector3.ZERO)
	check(ports[1].get_body().transform.is_equal_approx(Transform3D(Basis(), Vector3.RIGHT)))


func test_refusals_return_an_error_and_log_nothing():
	var ports = _pair(0.0)
	var second = [add_port(ports[0].get_body(), Vector3.UP, Vector3.UP)]
	second.append(add_port(ports[1].get_body(), Vector3.DOWN, Vector3.DOWN))
	var other = _pair(9.0)
	var freed = ShipDock.new()
	check_eq(ports[0].dock(freed), ERR_UNAVAILABLE, "outside the tree")
	freed.free()
	for wrong in [null, freed, self, 3, ports[0], second[0]]:
		check_eq(ports[0].dock(wrong), ERR_INVALID_PARAMETER)
	for again in 2:
		check_eq(ports[0].dock(ports[1]), OK)
	check_eq(other[0].dock(ports[1]), ERR_ALREADY_IN_USE)
	check_eq(ports[1].dock(other[0]), ERR_ALREADY_IN_USE)
	check_eq(second[0].dock(second[1]), ERR_CYCLIC_LINK)
	other[0].enabled = false
	check_eq(second[0].dock(other[0]), ERR_UNAVAILABLE)
	other[1].get_body().set_multiplayer_authority(2)
	check_eq(second[0].dock(other[1]), ERR_UNAUTHORIZED)
	expect_error("speed must be a finite number")
	ports[0].release(NAN)
	check_eq(ports[0].get_partner(), ports[1])


func test_the_loss_of_a_port_releases_its_partner():
	var losses = {
		part = func(port): port.get_parent().destroy(),
		hull = func(port): add_to(port.get_body(), ModularShip).destroy(),
		off = func(port): port.enabled = false,
		freed = func(port): port.free(),
		ship_freed = func(port): port.get_body().free(),
		pooled = func(port): port.get_body().process_mode = PROCESS_MODE_DISABLED,
		pooled_late =
		func(port): port.get_body().set_deferred("process_mode", PROCESS_MODE_DISABLED),
		handed_over = func(port): port.get_body().set_multiplayer_authority(2),
	}
	for loss in losses:
		var ports = _pair(0.0)
		ports[0].reparent(add_to(ports[0].get_body(), ShipPart))
		ports[0].get_body().linear_velocity = Vector3.BACK * 0.3
		var released = record(ports[1].released)
		await ticks(3)
		var velocity = ports[1].get_body().linear_velocity
		losses[loss].call(ports[0])
		await ticks(3)
		check_eq([released.size(), ports[1].get_partner()], [1, null], loss)
		check_near(ports[1].get_body().linear_velocity, velocity, 0.002, loss)


func test_a_level_that_is_paused_or_pooled_stays_docked():
	var level = add_to(self, Node3D)
	var drive = add_full_ship(10.0, {linear_input = Vector3.FORWARD})
	var port = add_cargo(drive.get_body(), 5.0)
	var released = record(port.released)
	for body in [port.get_body(), guest_of(port)]:
		body.reparent(level)
	var breaks = [
		func(on): get_tree().paused = on,
		func(on): level.process_mode = PROCESS_MODE_DISABLED if on else PROCESS_MODE_INHERIT,
		func(on): call("remove_child" if on else "add_child", level),
		func(on): guest_of(port).freeze = on,
	]
	_pair(9.0)[0].get_body().linear_velocity = Vector3.UP
	for pause in breaks:
		await ticks(5)
		pause.call(true)
		await ticks(5)
		pause.call(false)
		check_below(await worst_play(port, 0.2), 0.01)
	check_eq(released, [])


func test_a_template_has_ports():
	var template = ShipTemplate.new()
	var text = """<BigShip mass="1000"><engines><Engine /></engines>
		<docks><Dock name="Aft" position="0, 0, 2" yaw="180"
			autocapture="false" captureangle="30" /></docks>
		<collisionShapes><SphereCollisionShape radius="2" /></collisionShapes></BigShip>"""
	check_eq(template.parse(text), OK, template.get_error_message())
	check_eq(template.get_warnings(), PackedStringArray())
	var ship = template.instantiate()
	add_child(ship)
	check(not ship.get_node("Aft").auto_capture)
	check_near(ship.get_node("Aft").capture_angle, PI / 6.0, 1e-6)
	check_near(ship.get_node("Aft").basis.z, Vector3.FORWARD, 1e-6)
