extends Suite
# setting: input_devices/pointing/emulate_touch_from_mouse = true
# setting: display/window/stretch/mode = "disabled"
## Flying on a touch screen. The first setting makes Godot say that there is one.

const CONTROLS = preload("res://addons/pintle/touch/touch_controls.tscn")


func _ready():
	get_window().size = Vector2i(1280, 720)


func test_a_touch_button_of_the_games_own_drives_the_ship():
	var ship = await _add_ship("hover_ship")
	InputMap.add_action("ship_forward")
	_add_button("ship_forward", Vector2(20, 20))
	_touch(0, Vector2(20, 20), true)
	await ticks(2)
	check_eq(_drive(ship).forward_input, 1.0, "held")
	_touch(0, Vector2(20, 20), false)
	await ticks(2)
	check_eq(_drive(ship).forward_input, 0.0, "let go")
	InputMap.erase_action("ship_forward")


func test_two_thumbs_fly_and_fire_and_the_keys_still_work():
	var ship = await _add_ship("fighter")
	var controls = await _add_controls()
	var shots = []
	for gun in ship.find_children("*", "ShipWeapon"):
		gun.fired.connect(shots.append.bind(gun))
	var corner = _place(controls, "Forward").lerp(_place(controls, "Right"), 0.5)
	_touch(0, corner, true)
	_touch(1, _place(controls, "Fire"), true)
	await seconds(1.0)
	check_below(_drive(ship).linear_input.z, -0.99, "forward")
	check_below(ship.angular_velocity.y, -0.1, "and to the right, between two arrows")
	check_above(shots.size(), 0, "shots")
	_touch(0, corner, false)
	_touch(1, _place(controls, "Fire"), false)
	press(KEY_S)
	await ticks(2)
	check_above(_drive(ship).linear_input.z, 0.99, "a key")


func test_the_buttons_follow_the_ship_that_is_flown():
	var controls = await _add_controls()
	check_eq(_shown(controls), [], "no ship")
	var hover = await _add_ship("hover_ship")
	check("Brake" in _shown(controls) and "RollLeft" not in _shown(controls), "a hover ship's")
	_touch(0, _place(controls, "Forward"), true)
	await ticks(2)
	hover.free()
	await ticks(2)
	check_eq(_shown(controls), [], "it is gone")
	check(not InputMap.has_action("ship_forward"), "the Input Map is as it was")
	_touch(0, _place(controls, "Forward"), false)
	var fighter = await _add_ship("fighter")
	check("RollLeft" in _shown(controls) and "Brake" not in _shown(controls), "a fighter's")
	check_eq(_drive(fighter).linear_input, Vector3.ZERO, "nothing is stuck down")
	controls.free()
	check(not InputMap.has_action("ship_forward"), "the Input Map again")


func test_a_free_finger_aims_and_one_on_a_control_does_not():
	var seat = (await _add_ship("fighter")).find_children("*", "PilotSeat")[0]
	seat.mouse_aim = true
	seat.mouse_sensitivity = 0.01
	_add_button("ui_accept", Vector2(10, 10))
	var panel = Panel.new()
	panel.position = Vector2(40, 0)
	panel.size = Vector2(20, 20)
	add_child(panel)
	await ticks(3)
	var starts = [Vector2(10, 10), Vector2(50, 10), Vector2(30, 50)]
	# Godot mimics a mouse with the first finger alone, so each takes a turn as that.
	for first in 3:
		seat.set_aim_direction(Vector3.FORWARD)
		for finger in 3:
			_touch(finger, starts[(first + finger) % 3], true)
		for finger in 3:
			_drag(finger, starts[(first + finger) % 3], Vector2(1 << (first + finger) % 3, 0))
		await ticks(2)
		var aim = Vector3.FORWARD.rotated(Vector3.DOWN, 4 * 0.01)
		check_near(seat.get_aim_direction(), aim, 1e-3, "with %s first" % starts[first])
		for finger in 3:
			_touch(finger, starts[(first + finger) % 3], false)


func test_a_swipe_turns_the_aim_as_far_on_any_screen_and_in_a_browser():
	var seat = (await _add_ship("fighter")).find_children("*", "PilotSeat")[0]
	seat.mouse_aim = true
	seat.mouse_sensitivity = 0.001
	for height in [360, 1080]:
		get_window().size = Vector2i(2 * height, height)
		await ticks(3)
		seat.set_aim_direction(Vector3.FORWARD)
		var by = Vector2(height / 4.0, 0)
		_touch(1, Vector2(50, 50), true)
		# A browser sends a mouse's motion too, and measures a drag from whichever finger moved last.
		var motion = InputEventMouseMotion.new()
		motion.screen_relative = by
		_send(motion)
		var drag = InputEventScreenDrag.new()
		drag.index = 1
		drag.position = Vector2(50, 50) + by
		drag.screen_relative = Vector2(449, -88)
		_send(drag)
		_touch(1, drag.position, false)
		await ticks(2)
		var aim = Vector3.FORWARD.rotated(Vector3.DOWN, 720 / 4.0 * 0.001)
		check_near(seat.get_aim_direction(), aim, 1e-3, "%d pixels high" % height)


func test_a_thumb_slides_between_the_arrows_and_an_aiming_finger_passes_over_them():
	var drive = _drive(await _add_ship("hover_ship"))
	var controls = await _add_controls()
	var back = _place(controls, "Back")
	for case in [[Vector2(600, 300), 0.0], [_place(controls, "Forward"), -1.0]]:
		_touch(0, case[0], true)
		_drag(0, case[0], back - case[0])
		await ticks(2)
		check_eq(drive.forward_input, case[1], "from %s" % case[0])
		_touch(0, back, false)
		await ticks(2)
		check_eq(drive.forward_input, 0.0, "lifted")


func test_the_buttons_fit_any_screen_and_cover_neither_each_other_nor_the_hud():
	var hud = (await _add_ship("fighter")).get_node("ShipHud")
	var controls = await _add_controls()
	for size in [Vector2i(360, 740), Vector2i(1152, 648), Vector2i(2400, 1080)]:
		get_window().size = size
		await ticks(3)
		var places = _shown(controls).map(func(it): return _place(controls, it))
		var radius = 34.0 * controls.find_child("Fire").global_scale.x
		check_above(radius, 0.045 * mini(size.x, size.y), "a thumb's size")
		for place in places:
			check(Rect2(Vector2.ZERO, size).grow(-radius).has_point(place), "on the screen")
			check(not hud.get_global_rect().grow(radius).has_point(place), "off the HUD")
			var near = places.filter(func(it): return it.distance_to(place) < 2.0 * radius)
			check_eq(near.size(), 1, "alone at %s in %s" % [place, size])


func test_the_buttons_follow_what_the_ship_gains_and_loses():
	var ship = await _add_ship("hover_ship")
	ship.find_children("*", "ShipWeapon").map(func(gun): gun.free())
	var controls = await _add_controls()
	_touch(0, _place(controls, "Forward"), true)
	for speed in [10.0, 0.0]:
		_drive(ship).strafe_speed = speed
		await seconds(1.0)
		check_eq("StrafeLeft" in _shown(controls), speed > 0.0, "at %s m/s" % speed)
	check("Fire" not in _shown(controls), "unarmed")
	ship.add_child(ShipWeapon.new())
	await seconds(1.0)
	check("Fire" in _shown(controls), "with a gun that it has picked up")
	check_eq(_drive(ship).forward_input, 1.0, "the thumb has been down all along")
	_touch(0, _place(controls, "Forward"), false)


func test_the_demo_has_a_button_for_a_scenes_own_key():
	var scene = load("res://demo/hover_ship/hover_ship.tscn").instantiate()
	add_child(scene)
	await ticks(3)
	check("Forward" in _shown(scene), "the controls")
	var buttons = scene.find_children("*", "Button", true, false)
	var door = buttons.filter(func(it): return it.text == "Get out, get in")[0]
	door.button_down.emit()
	door.button_up.emit()
	await ticks(3)
	check(not scene.get_node("Ship/PilotSeat").occupied, "out")


func _add_ship(title):
	var ship = load("res://addons/pintle/starter/%s.tscn" % title).instantiate()
	add_child(ship)
	await ticks(3)
	return ship


func _add_controls():
	var controls = CONTROLS.instantiate()
	add_child(controls)
	await ticks(2)
	return controls


func _add_button(action, place):
	var button = TouchScreenButton.new()
	button.shape = CircleShape2D.new()
	button.action = action
	button.position = place
	add_child(button)


func _drive(ship):
	return ship.get_children().filter(func(it): return it is HoverDrive or it is ThrusterDrive)[0]


func _shown(controls):
	var buttons = controls.find_children("*", "TouchScreenButton", true, false)
	return buttons.filter(func(it): return it.visible).map(func(it): return String(it.name))


func _place(controls, button):
	return controls.find_child(button).global_position


func _touch(finger, place, is_down):
	var event = InputEventScreenTouch.new()
	event.index = finger
	event.position = place
	event.pressed = is_down
	_send(event)


func _drag(finger, from, by):
	var event = InputEventScreenDrag.new()
	event.index = finger
	event.position = from + by
	event.relative = by
	event.screen_relative = by
	_send(event)


func _send(event):
	Input.parse_input_event(event)
	Input.flush_buffered_events()
