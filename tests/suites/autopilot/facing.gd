extends "res://tests/support/autopilot_suite.gd"


func test_a_thruster_ship_turns_within_fifteen_percent_of_the_best_time():
	var scenarios = []
	for degrees in [45.0, 90.0, 180.0]:
		for strength in [1.0, 0.05]:
			for assist in [true, false]:
				scenarios.append(_turn_fighter.bind(degrees, strength, assist))
	await fly(scenarios)


func _turn_fighter(mass, degrees, strength, assist):
	var pilot = add_fighter(mass, Vector3.ZERO, {flight_assist = assist})
	for thruster in thrusters(drive_of(pilot)):
		thruster.force *= strength
	var best = best_time(deg_to_rad(degrees), 16.0 * strength, 16.0 * strength, 1.5)
	var what = label(mass, "%d°, strength %s, assist %s" % [degrees, strength, assist])
	await _check_turn(pilot, Vector3.FORWARD, Vector3.UP, degrees, best, what)


## Both drives follow a rate with a lag, which no pilot can avoid at the start of a turn.
func test_a_hover_ship_and_a_rocket_turn_as_fast_as_their_steering_lets_them():
	var scenarios = []
	for degrees in [45.0, 170.0]:
		scenarios.append_array([_turn_hover.bind(degrees), _turn_rocket.bind(degrees)])
	await fly(scenarios)


func _turn_hover(mass, degrees):
	var best = best_time(deg_to_rad(degrees), 6.0, 6.0, 1.5) + 1.0 / 8.0
	var what = label(mass, "hover %d°" % degrees)
	await _check_turn(add_hover(mass), Vector3.FORWARD, Vector3.UP, degrees, best, what)


func _turn_rocket(mass, degrees):
	var pilot = add_rocket(mass)
	pilot.get_body().gravity_scale = 0.0
	var best = deg_to_rad(degrees) / 0.3 + 1.0 / 4.0
	await _check_turn(pilot, Vector3.UP, Vector3.RIGHT, degrees, best, label(mass, "rocket"))


func _check_turn(pilot, nose, axis, degrees, best, what):
	var body = pilot.get_body()
	var direction = nose.rotated(axis, deg_to_rad(degrees))
	var turn = {last = INF, overshoot = 0.0}
	await ticks(2)
	pilot.face(direction)
	var time = await time_until(pilot.has_arrived, 3.0 * best)
	figure(time / best, 1.15, what + ": time")
	var watch = func():
		turn.overshoot = maxf(turn.overshoot, rad_to_deg(direction.angle_to(body.basis * nose)))
		return false
	await time_until(watch, 2.0)
	figure(turn.overshoot, 1.0, what + ": off after it first faced")
	check_near(body.basis * nose, direction, 0.003, what)


func test_a_ship_faces_one_way_while_it_goes_another():
	var pilot = add_fighter(1.0)
	pilot.face(Vector3(1, 1, 0))
	pilot.go_to(Vector3(0, 0, -200))
	await seconds(3.0)
	var body = pilot.get_body()
	check_near(-body.basis.z, Vector3(1, 1, 0).normalized(), 0.01)
	check_near(body.linear_velocity.normalized(), Vector3.FORWARD, 0.01)
	pilot.face(Vector3.ZERO)
	await seconds(1.5)
	check_near(-body.basis.z, Vector3.FORWARD, 0.02, "the nose follows the course again")


func test_facing_alone_leaves_the_other_controls_to_the_seat():
	var pilot = add_fighter(1.0)
	add_to(pilot.get_body(), PilotSeat)
	pilot.face(Vector3.RIGHT)
	press(KEY_W)
	await seconds(5.0)
	check_near(pilot.get_body().linear_velocity, Vector3.RIGHT * 50.0, 0.5)
