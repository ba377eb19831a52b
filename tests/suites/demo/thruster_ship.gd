extends Suite

const SCENE = "res://demo/thruster_ship/thruster_ship.tscn"


func _hold(negative, positive, amount):
	for key in [negative, positive]:
		if absf(amount) > 0.5 and (key == positive) == (amount > 0.0):
			press(key)
		else:
			release(key)


func test_the_course_can_be_flown_by_key_with_an_engine_out():
	var scene = load(SCENE).instantiate()
	add_child(scene)
	var ship = scene.get_node("Ship")
	var course = scene.get_node("Course")
	for step in 3600:
		if course.get_next_ring() == null:
			break
		var gap = course.get_next_ring().position - ship.position
		var wanted = gap.normalized() * 10.0 - ship.linear_velocity
		_hold(KEY_Q, KEY_E, wanted.x)
		_hold(KEY_V, KEY_SPACE, wanted.y)
		_hold(KEY_W, KEY_S, wanted.z)
		await ticks(1)
	for key in [KEY_Q, KEY_E, KEY_V, KEY_SPACE, KEY_W, KEY_S]:
		release(key)
	await seconds(4.0)
	check(not scene.get_node("Ship/EngineLeft").enabled, "the engine failed")
	check_below(ship.quaternion.angle_to(Quaternion.IDENTITY), 0.02, "still straight")
	check(scene.get_node("Frame").is_goal_reached, "goal")


func test_a_key_lets_the_mouse_aim_the_ship():
	var scene = load(SCENE).instantiate()
	add_child(scene)
	press(KEY_M)
	await ticks(3)
	var motion = InputEventMouseMotion.new()
	motion.relative = Vector2(250, 0)
	motion.screen_relative = motion.relative
	motion.position = get_viewport().get_visible_rect().size / 2.0
	Input.parse_input_event(motion)
	await seconds(3.0)
	var ship = scene.get_node("Ship")
	check_near(ship.rotation.y, -0.5, 0.02, "heading")
	var sight = scene.get_node("Sight")
	check(sight.visible)
	check_near(ship.position.direction_to(sight.position), -ship.basis.z, 0.02, "the sight")
