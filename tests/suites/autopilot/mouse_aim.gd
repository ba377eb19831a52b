extends "res://tests/support/autopilot_suite.gd"

## The pixels that move the aim by 45° at the default sensitivity.
const FLICK = PI / 4.0 / 0.002


func test_a_flick_settles_in_the_best_time_and_a_fifth_with_no_overshoot():
	for rate in RATES:
		await set_tick_rate(rate)
		var running = [0]
		for mass in SHIP_MASSES:
			var quick = best_time(PI / 4.0, 16.0, 16.0, 1.5)
			var flights = [
				[add_full_ship(mass), quick, "assisted"],
				[add_full_ship(mass, {flight_assist = false}), quick, "unassisted"],
				[add_ship(HoverDrive, mass), best_time(PI / 4.0, 6.0, 6.0, 1.5), "hover"],
			]
			for flight in flights:
				running[0] += 1
				_run(_settle.bindv(flight), mass, running)
		await ticks(3)
		_move_mouse(Vector2(FLICK, 0))
		while running[0] > 0:
			await ticks(1)
		for child in get_children():
			child.free()


func _settle(mass, drive, best, what):
	var body = drive.get_body()
	var seat = add_to(body, PilotSeat, {mouse_aim = true})
	await time_until(func(): return seat.get_aim_direction().x > 0.1, 1.0)
	check_near(seat.get_aim_direction(), Vector3(1, 0, -1).normalized(), 1e-3, what)
	var yaw = func(): return rad_to_deg(atan2(-body.basis.z.x, body.basis.z.z))
	var time = await time_until(func(): return yaw.call() > 44.0, 3.0)
	figure(time / best, 1.2, label(mass, what) + ": time")
	var turn = {furthest = 0.0}
	var watch = func():
		turn.furthest = maxf(turn.furthest, yaw.call())
		return false
	await time_until(watch, 1.5)
	figure(turn.furthest - 45.0, 0.1, label(mass, what) + ": overshoot")
	check_near(yaw.call(), 45.0, 0.1, label(mass, what))


func test_the_mouse_lifts_the_nose_and_the_keys_still_roll_and_drive():
	var body = add_full_ship().get_body()
	var seat = add_to(body, PilotSeat, {mouse_aim = true})
	await ticks(2)
	_move_mouse(Vector2(0, -FLICK))
	await seconds(1.0)
	var raised = Vector3(0, 1, -1).normalized()
	check_near(-body.basis.z, raised, 0.01)
	press(KEY_RIGHT)
	press(KEY_W)
	await seconds(1.0)
	check_near(body.angular_velocity, raised * 1.5, 0.05, "rolling")
	check_near(-body.basis.z, raised, 0.02, "about the aim")
	check_near(body.linear_velocity, raised * 16.0, 1.0, "driving")
	seat.set_aim_direction(Vector3.LEFT * 7.0)
	await seconds(3.0)
	check_near(-body.basis.z, Vector3.LEFT, 0.03, "aimed by a script")


func test_the_turn_keys_move_the_aim_and_a_rocket_follows_it():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, air_density = 0.0})
	var seat = add_to(engine.get_body(), PilotSeat, {mouse_aim = true})
	press(KEY_D)
	await seconds(0.5)
	release(KEY_D)
	await seconds(2.0)
	check_near(engine.get_body().basis.y, Vector3(sin(0.6), cos(0.6), 0), 0.03)
	seat.occupied = false
	check_eq(engine.steer_direction, Vector3.ZERO, "let go at once")


func test_the_mouse_does_nothing_by_default_in_a_pause_or_under_an_autopilot():
	var bodies = [0, 1, 2].map(func(_index): return add_full_ship().get_body())
	add_to(bodies[0], PilotSeat)
	add_to(bodies[1], PilotSeat, {mouse_aim = true})
	add_to(bodies[2], PilotSeat, {mouse_aim = true})
	var pilot = add_to(bodies[1], ShipAutopilot, {order = ShipAutopilot.ORDER_HOLD})
	await ticks(3)
	bodies[2].process_mode = PROCESS_MODE_DISABLED
	_move_mouse(Vector2(FLICK, 0))
	await seconds(0.2)
	bodies[2].process_mode = PROCESS_MODE_INHERIT
	pilot.cancel()
	await seconds(0.5)
	for body in bodies:
		check_near(body.basis.z, Vector3.BACK, 1e-3)


func _move_mouse(pixels):
	var event = InputEventMouseMotion.new()
	event.screen_relative = pixels
	event.relative = pixels
	Input.parse_input_event(event)
	Input.flush_buffered_events()
