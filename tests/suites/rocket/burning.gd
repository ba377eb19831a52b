extends "res://tests/support/fleet_suite.gd"
## What a burn does besides pushing.

const BARE = {air_density = 0.0, rcs_rate = 0.0}


func test_the_gimbal_passes_from_stage_to_stage():
	for steered in 2:
		var upper = add_ship(RocketEngine, 1.0, BARE.merged({steer_rate = 0.2}))
		var lower = add_to(upper.get_body(), RocketEngine, BARE.merged({throttle = 1.0}))
		[upper, lower][steered].pitch_input = 1.0
		await seconds(3.0)
		check_near(upper.get_body().angular_velocity, Vector3(-0.8, 0, 0), 0.005)
		lower.fuel = 0.0
		upper.throttle = 1.0
		await seconds(3.0)
		check_near(upper.get_body().angular_velocity, Vector3(-0.2, 0, 0), 0.005)


func test_a_later_engine_takes_a_direction():
	var body = add_ship(RocketEngine, 1.0, BARE).get_body()
	add_to(body, RocketEngine, {throttle = 1.0}).steer_toward(Vector3.RIGHT)
	await seconds(6.0)
	check_near(body.basis.y, Vector3.RIGHT, 0.01)


func test_a_fixed_nozzle_neither_steers_nor_steadies():
	var tuning = BARE.merged({steer_rate = 0.0, throttle = 1.0, roll_input = 1.0})
	var body = add_ship(RocketEngine, 1.0, tuning).get_body()
	await ticks(1)
	body.angular_velocity = Vector3(0.3, 0.4, 0.5)
	await seconds(3.0)
	check_near(body.angular_velocity, Vector3(0.3, 0.4, 0.5), 1e-3)


func test_it_is_awake_for_as_long_as_it_burns():
	await at_each_rate(_smoulder)


func _smoulder(mass):
	add_ground()
	var body = add_body(mass, Vector3(10 if mass > 1.0 else 0, 0.5, 0))
	var engine = add_to(body, RocketEngine, {throttle_rate = 0.1})
	await seconds(2.0)
	check(body.sleeping, label(mass, "before"))
	engine.throttle_input = 1.0
	await ticks(1)
	var naps = 0
	for tick in roundi(3.0 / step_length()):
		naps += int(body.sleeping)
		body.can_sleep = true
		await ticks(1)
	check_eq(naps, 0, label(mass))
	engine.engine_on = false
	await seconds(2.0)
	check(body.sleeping, label(mass, "after"))


func test_the_body_gets_its_own_can_sleep_back():
	add_ground()
	for can_sleep in [true, false]:
		var body = add_body(1.0, Vector3(5 * int(can_sleep), 0.5, 0))
		body.can_sleep = can_sleep
		var engine = add_to(body, RocketEngine, {throttle = 0.1})
		await seconds(1.0)
		check_eq([body.can_sleep, body.sleeping], [can_sleep, false])
		engine.free()
		await seconds(2.0)
		check_eq(body.sleeping, can_sleep)
