extends "res://tests/support/fleet_suite.gd"


func test_each_key_feeds_both_kinds_of_drive():
	var drive = add_ship(HoverDrive)
	var engine = add_to(drive.get_body(), RocketEngine)
	add_to(drive.get_body(), PilotSeat)
	var keys = {
		KEY_SPACE: Vector3(1, 0, 0),
		KEY_V: Vector3(-1, 0, 0),
		KEY_W: Vector3(0, 1, 0),
		KEY_S: Vector3(0, -1, 0),
		KEY_D: Vector3(0, 0, 1),
		KEY_A: Vector3(0, 0, -1),
	}
	for key in keys:
		press(key)
		await ticks(1)
		check_eq(_inputs(drive), keys[key])
		check_eq(Vector3(engine.throttle_input, engine.pitch_input, engine.roll_input), keys[key])
		release(key)
	await ticks(1)
	check_eq(_inputs(drive), Vector3.ZERO)


func test_the_default_events_of_each_action_do_as_the_seat_does_without_them():
	var drive = add_ship(ThrusterDrive)
	var seat = add_to(drive.get_body(), PilotSeat, {device = 1, up_action = "rise"})
	var inputs = func(): return [drive.linear_input, drive.angular_input]
	var expected = {
		rise = [Vector3.UP, Vector3.ZERO],
		ship_forward = [Vector3.FORWARD, Vector3.ZERO],
		ship_strafe_left = [Vector3.LEFT, Vector3.ZERO],
		ship_roll_right = [Vector3.ZERO, Vector3.FORWARD],
	}
	for action in expected:
		var events = seat.get_default_events(action)
		check_eq(events.size(), 2, action)
		for event in events:
			for is_down in [true, false]:
				var sent = event.duplicate()
				if sent is InputEventJoypadMotion:
					sent.axis_value *= float(is_down)
				else:
					sent.pressed = is_down
				Input.parse_input_event(sent)
				Input.flush_buffered_events()
				await ticks(1)
				var idle = [Vector3.ZERO, Vector3.ZERO]
				check_eq(inputs.call(), expected[action] if is_down else idle, event.as_text())
	check_eq(seat.get_default_events("ship_up"), [], "a name that it does not use")
	seat.device = -1
	check_eq(seat.get_default_events("rise").size(), 1, "with no gamepad")


func test_only_the_first_occupied_and_enabled_seat_has_the_controls():
	var body = add_ship(HoverDrive).get_body()
	var seats = [add_to(body, PilotSeat), add_to(body, PilotSeat), PilotSeat.new()]
	var who = func(): return seats.map(func(seat): return seat.has_controls())
	check_eq(who.call(), [true, false, false])
	seats[0].occupied = false
	check_eq(who.call(), [false, true, false])
	seats[1].enabled = false
	check_eq(who.call(), [false, false, false])
	seats[2].free()


func test_keys_buttons_and_actions_strafe_and_brake_a_hover_ship():
	var drive = add_ship(HoverDrive)
	add_to(drive.get_body(), PilotSeat, {device = 1})
	var inputs = func(): return [drive.strafe_input, drive.brake_input]
	var controls = [
		[KEY_Q, JOY_BUTTON_LEFT_SHOULDER, "ship_strafe_left", [-1.0, 0.0]],
		[KEY_E, JOY_BUTTON_RIGHT_SHOULDER, "ship_strafe_right", [1.0, 0.0]],
		[KEY_B, JOY_BUTTON_X, "ship_brake", [0.0, 1.0]],
	]
	for control in controls:
		press(control[0])
		await ticks(1)
		check_eq(inputs.call(), control[3], "key")
		release(control[0])
		_hold_button(control[1], true)
		await ticks(1)
		check_eq(inputs.call(), control[3], "button")
		_hold_button(control[1], false)
		InputMap.add_action(control[2])
		Input.action_press(control[2], 0.5)
		await ticks(1)
		check_eq(inputs.call(), control[3].map(func(full): return full / 2.0), "action")
		Input.action_release(control[2])
		InputMap.erase_action(control[2])
	await ticks(1)
	check_eq(inputs.call(), [0.0, 0.0])


func test_a_key_wakes_a_parked_ship():
	var body = add_ship(HoverDrive).get_body()
	add_to(body, PilotSeat)
	await seconds(2.0)
	check(body.sleeping)
	press(KEY_W)
	await ticks(1)
	check_near(body.linear_velocity, Vector3(0, 0, -0.2), 1e-4)


func test_a_defined_action_replaces_its_key():
	var drive = add_ship(HoverDrive)
	add_to(drive.get_body(), PilotSeat, {forward_action = &"go"})
	InputMap.add_action("go")
	press(KEY_W)
	Input.action_press("go", 0.5)
	await ticks(1)
	check_eq(drive.forward_input, 0.5)
	Input.action_release("go")
	InputMap.erase_action("go")


func test_typing_in_a_text_field_does_not_fly_the_ship():
	var drive = add_ship(HoverDrive)
	add_to(drive.get_body(), PilotSeat, {up_action = &"rise"})
	InputMap.add_action("rise")
	var binding = InputEventKey.new()
	binding.physical_keycode = KEY_R
	InputMap.action_add_event("rise", binding)
	# A template that is built without the advanced GUI has no TextEdit.
	for type in ["LineEdit", "TextEdit"].filter(ClassDB.class_exists):
		var field = ClassDB.instantiate(type)
		add_child(field)
		field.grab_focus()
		[KEY_W, KEY_R].map(press)
		await ticks(1)
		check_eq(_inputs(drive), Vector3.ZERO, "while typing")
		field.release_focus()
		await ticks(1)
		check_eq(_inputs(drive), Vector3(1, 1, 0), "afterwards")
		[KEY_W, KEY_R].map(release)
	InputMap.erase_action("rise")


func test_only_its_own_gamepad_steers():
	var drives = []
	for device in [0, 1, -1]:
		drives.append(add_ship(HoverDrive))
		add_to(drives[-1].get_body(), PilotSeat, {device = device})
	_move_stick(JOY_AXIS_LEFT_Y, -0.6)
	_move_stick(JOY_AXIS_LEFT_X, 0.1)
	await ticks(1)
	check_near(_inputs(drives[1]), Vector3(0, 0.5, 0), 1e-5, "past a dead zone of 0.2")
	check_eq([_inputs(drives[0]), _inputs(drives[2])], [Vector3.ZERO, Vector3.ZERO])
	_move_stick(JOY_AXIS_LEFT_Y, 0.0)
	_move_stick(JOY_AXIS_LEFT_X, 0.0)


func test_getting_out_unpilots_the_drives_and_lets_go_of_the_keys():
	var drive = add_ship(HoverDrive, 1.0, {park_when_empty = false})
	var engine = add_to(drive.get_body(), RocketEngine, {throttle = 1.0})
	var seat = add_to(drive.get_body(), PilotSeat)
	var heard = []
	seat.occupied_changed.connect(func(occupied): heard.append([occupied, drive.is_powered()]))
	press(KEY_W)
	await ticks(2)
	seat.occupied = false
	check_eq([drive.piloted, engine.piloted, engine.throttle], [false, false, 0.0])
	check_eq(drive.forward_input, 0.0)
	drive.turn_input = 0.5
	await ticks(2)
	check_eq(_inputs(drive), Vector3(0, 0, 0.5), "an empty seat writes nothing")
	seat.occupied = true
	check_eq(heard, [[false, false], [true, true]])


func test_an_empty_seat_counts_whichever_node_comes_first():
	var early = add_ship(HoverDrive)
	add_to(early.get_body(), PilotSeat, {occupied = false})
	var late = add_to(early.get_body(), HoverDrive)
	check_eq([early.piloted, late.piloted], [false, false])


func test_the_order_of_an_empty_and_a_taken_seat_does_not_matter():
	for occupied in [[false, true], [true, false]]:
		var body = RigidBody3D.new()
		var engine = add_to(body, RocketEngine, {throttle = 1.0})
		for value in occupied:
			add_to(body, PilotSeat, {occupied = value})
		add_child(body)
		await ticks(1)
		check_eq([engine.piloted, engine.throttle], [true, 1.0], occupied)


func test_a_disabled_seat_hands_over_to_a_script():
	var drive = add_ship(HoverDrive)
	var seat = add_to(drive.get_body(), PilotSeat)
	press(KEY_W)
	await ticks(1)
	seat.enabled = false
	drive.climb_input = 1.0
	await ticks(2)
	check(drive.piloted and _inputs(drive) == Vector3(1, 0, 0))


func test_it_writes_only_on_the_peer_that_simulates():
	var drive = add_ship(HoverDrive)
	drive.get_body().set_multiplayer_authority(2, false)
	var seat = add_to(drive.get_body(), PilotSeat)
	press(KEY_W)
	await ticks(2)
	check_eq(drive.forward_input, 0.0)
	seat.simulate_on_all_peers = true
	await ticks(1)
	check_eq(drive.forward_input, 1.0)


func test_removing_the_only_taken_seat_leaves_the_ship_unpiloted():
	var drive = add_ship(HoverDrive)
	add_to(drive.get_body(), PilotSeat, {occupied = false})
	var taken = add_to(drive.get_body(), PilotSeat)
	await ticks(1)
	taken.free()
	await ticks(1)
	check(not drive.piloted)


func test_the_gamepad_steers_a_thruster_ship_on_every_axis():
	var drive = add_ship(ThrusterDrive)
	var hull = add_to(drive.get_body(), ModularShip)
	var gun = add_to(drive.get_body(), ShipWeapon)
	add_to(drive.get_body(), PilotSeat, {device = 1})
	var sticks = [
		[JOY_AXIS_LEFT_Y, -1.0, Vector3.FORWARD, Vector3.ZERO],
		[JOY_AXIS_TRIGGER_RIGHT, 1.0, Vector3.UP, Vector3.ZERO],
		[JOY_AXIS_TRIGGER_LEFT, 1.0, Vector3.DOWN, Vector3.ZERO],
		[JOY_AXIS_LEFT_X, 1.0, Vector3.ZERO, Vector3(0, -1, 0)],
		[JOY_AXIS_RIGHT_Y, 1.0, Vector3.ZERO, Vector3(1, 0, 0)],
		[JOY_AXIS_RIGHT_Y, -1.0, Vector3.ZERO, Vector3(-1, 0, 0)],
		[JOY_AXIS_RIGHT_X, 1.0, Vector3.ZERO, Vector3(0, 0, -1)],
		[JOY_AXIS_RIGHT_X, -1.0, Vector3.ZERO, Vector3(0, 0, 1)],
	]
	for stick in sticks:
		_move_stick(stick[0], stick[1])
		await ticks(1)
		check_eq([drive.linear_input, drive.angular_input], stick.slice(2), stick)
		_move_stick(stick[0], 0.0)
	var buttons = {
		JOY_BUTTON_LEFT_SHOULDER: [Vector3.LEFT, false, false],
		JOY_BUTTON_RIGHT_SHOULDER: [Vector3.RIGHT, false, false],
		JOY_BUTTON_LEFT_STICK: [Vector3.ZERO, true, false],
		JOY_BUTTON_A: [Vector3.ZERO, false, true],
	}
	for button in buttons:
		_hold_button(button, true)
		await ticks(1)
		check_eq([drive.linear_input, hull.boosting, gun.firing], buttons[button], button)
		_hold_button(button, false)


func _inputs(drive):
	return Vector3(drive.climb_input, drive.forward_input, drive.turn_input)


func _move_stick(axis, value):
	var event = InputEventJoypadMotion.new()
	event.device = 1
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _hold_button(button, pressed):
	var event = InputEventJoypadButton.new()
	event.device = 1
	event.button_index = button
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()
