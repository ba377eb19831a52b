extends "res://tests/support/demo_suite.gd"

const SCENE = "res://demo/orbit/orbit.tscn"


func test_guidance_reaches_orbit_while_the_booster_lands():
	var scene = await open(SCENE)
	var booster = scene.get_node("Rocket/Booster")
	await tap(KEY_P)
	await _check_flight(scene, booster)
	var rocket = scene.get_node("Rocket")
	var centre = scene.get_node("Planet").position
	var tank = rocket.get_node("PropellantTank")
	var left = tank.amount
	# One lap at 200 m takes 2π·√(1200³ / (8·1000²)) = 92 s.
	for second in 92:
		await seconds(1.0)
		check_near(rocket.position.distance_to(centre), 1200.0, 40.0, "after %d s" % second)
	check_eq(tank.amount, left, "it coasts")
	_check_landed(scene, booster)


func test_the_keys_reach_orbit_too():
	var scene = await open(SCENE)
	var rocket = scene.get_node("Rocket")
	var booster = rocket.get_node("Booster")
	var ship = rocket.get_node("ModularShip")
	var planet = scene.get_node("Planet/Gravity")
	press(KEY_SPACE)
	await seconds(1.0)
	for tick in 3600:
		if planet.get_extremes(rocket).x > 60.0:
			break
		var up = planet.get_up(rocket)
		var height = planet.get_height(rocket)
		var lean = clampf(height / 60.0, 0.0, 1.0 + rocket.linear_velocity.dot(up) / 25.0)
		var off = minf(lean, 1.7) - up.signed_angle_to(rocket.basis.y, Vector3.FORWARD)
		steer(off + 0.4 * rocket.angular_velocity.z, 0.05, KEY_D, KEY_A)
		hold(KEY_G, ship.get_stage_delta_v() == 0.0 and tick % 20 < 10)
		await ticks(1)
	for key in [KEY_SPACE, KEY_A, KEY_D, KEY_G]:
		release(key)
	press(KEY_V)
	await _check_flight(scene, booster)


func _check_flight(scene, booster):
	var frame = scene.get_node("Frame")
	for second in 70:
		await seconds(1.0)
		if frame.is_goal_reached:
			break
	check(frame.is_goal_reached, frame.status)
	_check_landed(scene, booster)


func _check_landed(scene, booster):
	var pad = scene.get_node("LandingPad")
	check_eq(booster.health, booster.max_health, "the booster is unharmed")
	check_near(pad.to_local(booster.global_position), Vector3.UP * 0.4, 4.0, "on its pad")
	check_near(booster.global_basis.y, pad.basis.y, 0.02, "upright")
