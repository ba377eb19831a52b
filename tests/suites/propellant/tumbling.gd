extends "res://tests/support/propellant_suite.gd"
## ModularShip.gyroscopic.

## The proportions of NASA's tumbling brick.
const BRICK = Vector3(1894.22, 6211.02, 7194.67)


func add_brick(spin, gyroscopic = true):
	var body = add_craft(1000.0)
	body.inertia = BRICK
	body.can_sleep = false
	body.angular_velocity = spin
	add_to(body, ModularShip, {gyroscopic = gyroscopic})
	return body


## An engine turns a body by its spin for a whole step, so that spin is of half a step ago.
func momentum(body, steps_back = 0.5):
	var spin = body.angular_velocity
	var axes = body.basis.rotated(spin.normalized(), -spin.length() * step_length() * steps_back)
	return axes * (BRICK * (spin * axes))


func test_a_free_ship_keeps_its_angular_momentum_for_a_minute():
	await each_rate(_tumble)


func _tumble():
	var spin = Vector3(10, 20, 30) * PI / 180.0
	var bodies = [add_brick(spin), add_brick(spin * 5.0), add_brick(spin, false)]
	var starts = bodies.map(momentum)
	var worst = [Vector2.ZERO, Vector2.ZERO, Vector2.ZERO]
	var plain = 0.0
	for sample in 300:
		await seconds(0.2)
		plain = maxf(plain, rad_to_deg(momentum(bodies[0], 0.0).angle_to(BRICK * spin)))
		for index in 3:
			var now = momentum(bodies[index])
			var size = 100.0 * absf(now.length() / starts[index].length() - 1.0)
			worst[index] = worst[index].max(Vector2(size, rad_to_deg(now.angle_to(starts[index]))))
	print("%s: %s; by the step's end %.3f°" % [label(1000), worst, plain])
	for index in 2:
		check_below(worst[index].x, 0.1, label(1000, "percent"))
		check_below(worst[index].y, 0.1, label(1000, "degrees"))
	check_above(worst[2].y, 10.0, "the engine alone loses it")


func test_it_flips_about_its_middle_axis_and_no_other():
	await each_rate(_flip)


func _flip():
	var spins = [Vector3(2, 0.02, 0), Vector3(0.02, 2, 0), Vector3(0.02, 0, 2)]
	var bodies = spins.map(add_brick)
	var flip = func(): return bodies[1].angular_velocity.dot(bodies[1].basis.y) < 0.0
	var time = await time_until(flip, 20.0)
	check_near(time, quarter_period(spins[1]), 0.01 * time + step_length(), label(1000))
	await seconds(10.0)
	check_above(bodies[0].basis.x.x, 0.99)
	check_above(bodies[2].basis.z.z, 0.99)


## Jacobi's solution, for a spin with no part about Z: the middle component first passes 0 after
## K(k)/rate, and K comes from the arithmetic-geometric mean.
func quarter_period(spin):
	var rate = sqrt(
		(
			(BRICK.y - BRICK.x)
			* (
				BRICK.x * (BRICK.z - BRICK.x) * spin.x ** 2
				+ BRICK.y * (BRICK.z - BRICK.y) * spin.y ** 2
			)
			/ (BRICK.x * BRICK.y * BRICK.z)
		)
	)
	var ratio = BRICK.y * (BRICK.z - BRICK.y) / (BRICK.x * (BRICK.z - BRICK.x))
	var means = [1.0, sqrt(1.0 / (1.0 + ratio * (spin.y / spin.x) ** 2))]
	for step in 10:
		means = [(means[0] + means[1]) / 2.0, sqrt(means[0] * means[1])]
	return PI / (2.0 * means[0]) / rate


func test_a_ship_that_has_come_to_rest_sleeps():
	add_ground()
	var body = add_body(1000.0, Vector3.UP)
	body.inertia = BRICK / 20.0
	body.angular_velocity = Vector3(1, 2, 0.5)
	add_to(body, ModularShip, {gyroscopic = true})
	await seconds(5.0)
	check(body.sleeping)
