extends "res://tests/support/demo_suite.gd"

const MENU = "res://demo/menu/menu.tscn"


func test_every_entry_opens_restarts_and_leads_back():
	var menu = await open(MENU)
	var paths = menu.get_node("%Entries").get_children().map(func(entry): return entry.scene)
	check_above(paths.size(), 2, "entries")
	for index in paths.size():
		for step in index:
			await _tap_action("ui_down")
		await _tap_action("ui_accept")
		var first = get_tree().current_scene
		check_eq(first.scene_file_path, paths[index], "opened")
		check(not first.get_node("Frame").is_goal_reached, "the goal takes some doing")
		await tap(KEY_R)
		check(not is_instance_valid(first), "restart makes a new scene")
		check_eq(get_tree().current_scene.scene_file_path, paths[index], "restarted")
		await tap(KEY_ESCAPE)
		check_eq(get_tree().current_scene.scene_file_path, MENU, "back")


func test_the_list_starts_at_its_top_and_follows_the_keys():
	var size = get_window().size
	get_window().size = Vector2i(960, 540)
	var menu = await open(MENU)
	var list = menu.get_node("%Entries").get_parent()
	await ticks(5)
	check_eq(list.scroll_vertical, 0, "at the start")
	for step in list.get_child(0).get_child_count() - 1:
		await _tap_action("ui_down")
	check_above(list.scroll_vertical, 0, "at the last entry")
	get_window().size = size


func test_a_slider_tunes_the_ship_and_leaves_the_keys_alone():
	var scene = await open("res://demo/hover_ship/hover_ship.tscn")
	scene.get_node("Frame").get_node("%Sliders/TopSpeed/Slider").value = 10.0
	for control in scene.find_children("*", "Control", true, false):
		check_eq(control.focus_mode, Control.FOCUS_NONE, "focus of %s" % control.name)
	press(KEY_W)
	await seconds(4.0)
	check_near(scene.get_node("Ship").linear_velocity.length(), 10.0, 0.1, "speed")


func test_a_control_added_to_the_frame_takes_the_bottom_right_corner():
	var frame = load("res://demo/kit/frame/frame.tscn").instantiate()
	var hud = Control.new()
	hud.custom_minimum_size = Vector2(200, 100)
	frame.add_child(hud)
	add_child(frame)
	await ticks(3)
	check_eq(hud.get_rect(), Rect2(frame.size - Vector2(216, 116), Vector2(200, 100)), "place")


func test_space_has_no_gravity_and_gives_it_back():
	var space = load("res://demo/kit/worlds/space.tscn").instantiate()
	add_child(space)
	var floating = add_body()
	await seconds(0.5)
	check_below(floating.linear_velocity.length(), 0.001, "speed in space")
	floating.free()
	space.free()
	var falling = add_body()
	await seconds(0.5)
	check_near(falling.linear_velocity.y, -4.8, 0.3, "speed afterwards")


func test_the_camera_is_steady_between_physics_ticks():
	await set_tick_rate(25)
	var body = add_body()
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.linear_velocity = Vector3(0, 0, -30)
	var camera = load("res://addons/pintle/starter/chase_camera.tscn").instantiate()
	camera.target = body
	add_child(camera)
	await seconds(0.5)
	await get_tree().process_frame
	for frame in 20:
		var before = camera.position.z
		await get_tree().process_frame
		check_near(before - camera.position.z, 30.0 * get_process_delta_time(), 0.02, "step")


func _tap_action(action):
	for is_down in [true, false]:
		var event = InputEventAction.new()
		event.action = action
		event.pressed = is_down
		Input.parse_input_event(event)
		await ticks(3)
