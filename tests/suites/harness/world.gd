extends Suite
## The clock, gravity and keys that other suites rely on.
# setting: physics/3d/default_gravity = 5.0


class Ticker:
	extends Node

	var deltas = []

	func _physics_process(delta):
		deltas.append(delta)


func add_undamped_body():
	var body = add_body()
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return body


func test_a_second_is_a_second_at_every_tick_rate():
	for rate in [240, 10, 30, 144, 60]:
		await set_tick_rate(rate)
		var ticker = Ticker.new()
		add_child(ticker)
		var body = add_undamped_body()
		await seconds(1.0)
		check_eq(ticker.deltas.size(), rate)
		check_near(ticker.deltas.min(), 1.0 / rate, 1e-9)
		check_near(ticker.deltas.max(), 1.0 / rate, 1e-9)
		check_near(body.linear_velocity, Vector3(0, -5, 0), 1e-3, "%d Hz" % rate)
		body.free()


func test_seconds_are_simulated_time():
	await set_time_scale(0.5)
	var body = add_undamped_body()
	await seconds(1.0)
	check_near(body.linear_velocity.y, -5.0, 1e-3)


func test_a_body_rests_on_the_default_ground():
	add_ground()
	var body = add_body(3.0, Vector3(0, 1, 0))
	await seconds(2.0)
	check_near(body.position.y, 0.5, 0.03)


func test_a_test_may_leave_the_world_changed():
	await set_tick_rate(240)
	set_gravity(Vector3(2, 0, 0))
	var body = add_undamped_body()
	await seconds(0.5)
	check_near(body.linear_velocity, Vector3(1, 0, 0), 1e-3)
	press(KEY_W)
	check(Input.is_physical_key_pressed(KEY_W))
	Engine.time_scale = 3.0
	get_tree().paused = true


func test_the_next_test_finds_it_reset():
	check(not Input.is_physical_key_pressed(KEY_W))
	check_eq(get_tree().root.get_child_count(), 1)
	var body = add_undamped_body()
	await ticks(1)
	check_near(body.linear_velocity, Vector3(0, -5.0 / 60.0, 0), 1e-5)


func test_an_expected_error_passes():
	expect_error("on purpose")
	push_warning("logged on purpose")
