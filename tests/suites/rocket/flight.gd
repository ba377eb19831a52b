extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/default_gravity = 9.81


# v = 90·tanh(g·t/90) and h = 90²/g·ln cosh(g·t/90).
func test_a_full_burn_climbs_runs_dry_and_a_fall_tops_out():
	await at_each_rate(_burn)


func _burn(mass):
	var engine = add_ship(RocketEngine, mass, {throttle = 1.0})
	var falling = add_ship(RocketEngine, mass)
	var heard = []
	engine.burning_changed.connect(heard.append)
	engine.fuel_depleted.connect(heard.append.bind("dry"))
	await seconds(10.0)
	check_near(engine.get_body().linear_velocity.y, 71.72, 0.7172, label(mass, "speed"))
	check_near(engine.get_body().position.y, 416.1, 4.161, label(mass, "height"))
	check_near(engine.get_speed(), 71.72, 0.7172, label(mass))
	check_near(engine.fuel, 5.0 / 6.0, 1e-5, label(mass, "fuel"))
	await seconds(49.9)
	check(engine.is_burning() and heard.is_empty(), label(mass, "burning at 59.9 s"))
	await seconds(0.2)
	check_eq([engine.fuel, heard], [0.0, [false, "dry"]], label(mass))
	check_near(falling.get_body().linear_velocity, Vector3(0, -90, 0), 0.1, label(mass, "fall"))
	check_near(falling.get_climb_rate(), -90.0, 0.1, label(mass))
	# The thrusters' 0.3 rad/s toward upright balances fins of 1.5/s at 0.2 rad off the airflow.
	check_near(falling.get_speed(), 90.0 * cos(0.2), 0.1, label(mass, "nose first"))


func test_the_throttle_key_lifts_it_off_from_sleep():
	await at_each_rate(_lift_off)


func _lift_off(mass):
	add_ground()
	var body = add_body(mass, Vector3(10 if mass > 1.0 else 0, 0.5, 0))
	var engine = add_to(body, RocketEngine)
	add_to(body, PilotSeat)
	await seconds(3.0)
	check(body.sleeping, label(mass, "asleep on the pad"))
	press(KEY_SPACE)
	await seconds(1.5)
	check_near(engine.throttle, 0.75, 0.02, label(mass))
	# From 1 s on, the net acceleration is g·(t − 1).
	check_near(body.linear_velocity.y, 9.81 / 8.0, 0.2, label(mass))
	release(KEY_SPACE)
	await seconds(1.0)
	check_near(engine.throttle, 0.75, 0.02, label(mass, "the throttle stays"))
	check_above(body.position.y, 3.0, label(mass))


func test_it_stands_back_up():
	await at_each_rate(_lean)


func _lean(mass):
	var body = add_ship(RocketEngine, mass, {throttle = 1.0}).get_body()
	body.rotation.x = 0.5
	await seconds(4.0)
	check_below(body.basis.y.angle_to(Vector3.UP), 0.06, label(mass))
	await seconds(10.0)
	# The fins, at 1.5/s, pull toward what is left of the sideways drift, against 4/s toward upright.
	var balance = body.linear_velocity.angle_to(Vector3.UP) * 1.5 / (1.5 + 4.0)
	check_near(body.basis.y.angle_to(Vector3.UP), balance, 0.002, label(mass, "against the fins"))
	check_below(balance, 0.06, label(mass))


func test_it_pushes_in_zero_gravity():
	set_gravity(Vector3.ZERO)
	await at_each_rate(_in_space)


func _in_space(mass):
	var engine = add_ship(RocketEngine, mass, {throttle = 0.5, air_density = 0.0})
	await seconds(2.0)
	check_near(engine.get_body().linear_velocity, Vector3(0, 19.62, 0), 0.01, label(mass))
	check_near(engine.get_max_acceleration(), 19.62, 1e-4)


func test_with_no_fuel_thrusters_or_air_nothing_steers_it():
	await at_each_rate(_tumble)


func _tumble(mass):
	var adrift = {throttle = 1.0, fuel = 0.0, rcs_rate = 0.0, air_density = 0.0, pitch_input = 1.0}
	var engine = add_ship(RocketEngine, mass, adrift)
	await ticks(1)
	engine.get_body().angular_velocity = Vector3(0.3, 0.4, 0.5)
	await seconds(3.0)
	check_near(engine.get_body().angular_velocity, Vector3(0.3, 0.4, 0.5), 1e-3, label(mass))
	check_eq(engine.get_max_acceleration(), 0.0)


func test_the_stick_tips_the_nose_at_the_steering_rate():
	var pitching = add_ship(RocketEngine, 1.0, {throttle = 1.0, air_density = 0.0})
	var rolling = add_ship(RocketEngine, 1.0, {engine_on = false, air_density = 0.0})
	pitching.get_body().angular_velocity = Vector3(0, 0.01, 0)
	pitching.control(0, 1, 0)
	rolling.control(1, 0, 1)
	await seconds(0.2)
	check_near(pitching.get_pitch(), 0.6, 1e-4)
	check_near(rolling.get_roll(), 0.6, 1e-4)
	check(pitching.get_body().basis.y.z < 0.0 and rolling.get_body().basis.y.x > 0.0)
	await seconds(2.0)
	check_near(pitching.get_body().angular_velocity, Vector3(-1.1, 0, 0), 0.005)
	check_near(rolling.get_body().angular_velocity, Vector3(0, 0, -0.3), 0.005)
	check_eq(rolling.throttle, 0.0, "an engine that is off stays closed")


func test_steer_toward_holds_a_direction_until_cancelled():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, air_density = 0.0})
	engine.steer_toward(Vector3(5, 0, 0))
	await seconds(5.0)
	check_near(engine.get_body().basis.y, Vector3.RIGHT, 0.01)
	engine.steer_toward(Vector3.ZERO)
	await seconds(7.0)
	check_near(engine.get_body().basis.y, Vector3.UP, 0.01)


func test_two_engines_add_thrust_but_not_drag():
	var body = add_ship(RocketEngine, 1.0, {throttle = 1.0, burn_time = 0.0}).get_body()
	add_to(body, RocketEngine, {throttle = 1.0, thrust = 3.0})
	await seconds(25.0)
	check_near(body.linear_velocity.y, 90.0 * sqrt(2.0 + 3.0 - 1.0), 0.1)


func test_fuel_is_unlimited_at_burn_time_zero():
	var engine = add_ship(RocketEngine, 1.0, {fuel = 0.0, burn_time = 0.0, throttle = 1.0})
	await seconds(1.0)
	check(engine.is_burning() and engine.fuel == 1.0 and engine.get_climb_rate() > 9.0)


func test_fuel_is_saved_and_survives_a_move_to_another_body():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 0.5, burn_time = 2.0})
	await seconds(1.0)
	engine.reparent(add_body(1.0, Vector3(50, 0, 0)), false)
	check_near(engine.fuel, 0.75, 1e-5)
	var scene = PackedScene.new()
	scene.pack(engine)
	var copy = scene.instantiate()
	check_near(copy.fuel, 0.75, 1e-5)
	copy.free()


func test_switching_off_or_getting_out_closes_the_throttle():
	for property in ["engine_on", "piloted"]:
		var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0})
		engine.set(property, false)
		engine.set(property, true)
		check(engine.throttle == 0.0 and not engine.is_burning(), property)


func test_the_settings_start_at_their_defaults():
	var defaults = {
		thrust = 2,
		thrust_force = 0,
		specific_impulse = 0,
		burn_time = 60,
		terminal_speed = 90,
		drag_area = 0,
		steer_rate = 0.8,
		rcs_rate = 0.3,
		stability = 1.5,
		fin_speed = 40,
		upright = 0.5,
		attitude_response = 4,
		throttle_rate = 0.5,
		stick_rate = 3,
	}
	var engine = add_ship(RocketEngine)
	check_eq(engine.get_settings().size(), defaults.size())
	for key in defaults:
		check_near(engine.get_settings()[key], defaults[key], 1e-6, key)
		engine.set_settings({key: 0.25})
		check_eq(engine.get(key), 0.25, key)


func test_an_engine_that_is_out_still_reads_the_fall():
	var engine = add_ship(RocketEngine, 1.0, {enabled = false})
	await seconds(1.0)
	var fall = engine.get_body().linear_velocity.y
	check_below(fall, -9.0)
	check_near(engine.get_climb_rate(), fall, 0.2)
	check_near(engine.get_speed(), fall, 0.2)
