extends "res://tests/support/pad_suite.gd"
## A ship that is restored onto a fresh copy flies on as the original did.

const Paths = preload("res://tests/support/paths.gd")
const CRUISER = preload("res://demo/cruiser/heavy_cruiser.tscn")


func test_a_hover_ship_in_a_turn():
	var steer = func(body, step): body.get_child(1).control(0.3, 1.0, 1.0 if step < 60 else -0.5)
	await _compare(_ship_with.bind(HoverDrive), steer, 0.4)


func test_a_parked_hover_ship():
	var steer = func(body, step): body.get_child(1).forward_input = float(step > 100)
	await _compare(_ship_with.bind(HoverDrive), steer, 3.0)


func test_a_rocket_in_mid_burn():
	var steer = func(body, step):
		body.get_child(1).control(1.0, 0.5 if step < 30 else 0.0, -0.3 if step < 90 else 0.0)
	await _compare(_ship_with.bind(RocketEngine), steer, 2.0)


func test_a_craft_on_sheet_pads():
	add_ground()
	var build = func():
		return add_racer(400.0, Vector3.UP, {}, {mode = HoverPad.MODE_SHEETS, random_seed = 5})
	await _compare(build, func(body, _step): body.drive.control(0.0, 0.6, 0.4), 1.3)


func test_a_racer_that_coasts_and_strafes_along_a_ceiling():
	add_ground(Vector3(400, 1, 400), Transform3D(Basis(), Vector3.UP * 0.5))
	var build = func():
		var craft = add_racer(400.0, Vector3.DOWN, {}, {adhesion = 15.0})
		craft.rotation.z = PI
		return craft
	# The copy has these only from the save.
	var steer = func(body, step):
		if step == -20:
			body.drive.set_settings({coasting = true, strafe_speed = 6.0})
			body.pads.map(func(pad): pad.adhesion = 30.0)
			body.apply_central_impulse(Vector3.FORWARD * 20.0 * body.mass)
			body.drive.strafe_input = -0.7
			body.drive.brake_input = 0.2
	await _compare(build, steer, 1.0)


func test_a_battered_cruiser():
	set_gravity(Vector3.ZERO)
	var build = func():
		var cruiser = CRUISER.instantiate()
		add_child(cruiser)
		return cruiser
	var steer = func(body, step):
		var hull = body.get_node("ModularShip")
		if step == -20:
			hull.set_power(3.0, 1.0, 2.0)
			hull.boosting = true
			body.get_node("sidearmL").destroy()
			body.find_child("partR").destroy()
		if step == -1:
			body.find_child("frontR").apply_damage(1000.0)
		body.get_node("ThrusterDrive").control(Vector3(0.3, 0, -1), Vector3(0.2, 0.5, 0))
	await _compare(build, steer, 1.5)


func test_a_battered_ship_goes_back_and_flies_the_same_path_again():
	set_gravity(Vector3.ZERO)
	var cruiser = CRUISER.instantiate()
	add_child(cruiser)
	var steer = func(body, _step):
		body.get_node("ThrusterDrive").control(Vector3.FORWARD, Vector3(0, 0.5, 0.2))
	await _fly(cruiser, steer, 0, 60)
	var text = ShipState.capture(cruiser)
	var path = await _fly(cruiser, steer, 0, 300)
	for part in ["sidearmR", "partL"]:
		cruiser.find_child(part).destroy()
	await seconds(1.0)
	for debris in get_children().filter(func(node): return node != cruiser):
		debris.free()
	check_eq(ShipState.restore(cruiser, text), OK)
	_check_same(await _fly(cruiser, steer, 0, 300), path)


func test_saving_and_loading_between_physics_steps_as_a_key_press_does():
	var original = _ship_with(RocketEngine)
	var steer = func(body, _step): body.get_child(1).control(1.0, 0.4, 0.2)
	await _fly(original, steer, 0, 150)
	await get_tree().process_frame
	var text = ShipState.capture(original)
	var path = await _fly(original, steer, 0, 300)
	for body in [original, _ship_with(RocketEngine)]:
		await get_tree().process_frame
		check_eq(ShipState.restore(body, text), OK)
		_check_same(await _fly(body, steer, 0, 300), path)


func _ship_with(type):
	return add_ship(type, 800.0, {}, Vector3(5, 50, -7)).get_body()


## Flies a ship for `lead` seconds, captures it and flies on for five. Then a fresh copy does the
## same five. `steer(body, step)` counts its steps from the capture.
func _compare(build, steer, lead):
	for rate in RATES:
		await set_tick_rate(rate)
		var scenery = get_children()
		var original = build.call()
		await _fly(original, steer, -roundi(lead * rate), 0)
		var text = ShipState.capture(original)
		var path = await _fly(original, steer, 0, 5 * rate)
		check_above(path[0].origin.distance_to(path[-1].origin), 5.0, "distance flown")
		_clear_all_but(scenery)
		var copy = build.call()
		check_eq(ShipState.restore(copy, text), OK, ShipState.get_error_message())
		_check_same(await _fly(copy, steer, 0, 5 * rate), path)
		_clear_all_but(scenery)


func _fly(body, steer, first_step, end_step):
	body.collision_mask &= 1 if body is Craft else 0
	body.collision_layer = 0
	var path = []
	for step in range(first_step, end_step):
		steer.call(body, step)
		await ticks(1)
		path.append(body.global_transform)
	return path


func _check_same(path, original):
	check_below(Paths.gap(path, original), 0.001, "gap at %d Hz" % Engine.physics_ticks_per_second)


func _clear_all_but(scenery):
	for child in get_children():
		if child not in scenery:
			child.free()
