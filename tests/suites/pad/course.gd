extends "res://tests/support/pad_suite.gd"
## Each obstacle has a lane of its own along −Z, and must be cleared with no hull contact.

const STEP = 100.0
const BUMPS = 200.0
const JUMP = 300.0
const LOOP = 400.0
const BANK = Vector3(-300, 20, 0)


func test_it_clears_the_course():
	await ride([_drop, _step, _bumps, _jump, _loop, _bank], _build)


func _build():
	add_ground()
	add_ground(Vector3(20, 0.7, 100), Transform3D(Basis.IDENTITY, Vector3(STEP, 0.35, -60)))
	var bumps = range(241).map(func(z): return Vector2(20 + z, 0.3 - 0.3 * cos(TAU * z / 20.0)))
	add_lane(BUMPS, bumps)
	add_lane(JUMP, [Vector2(20, 0), Vector2(20 + 8.0 / tan(deg_to_rad(15)), 8)])
	var arc = range(73).map(func(i): return 1.5 * PI * i / 72.0)
	add_lane(LOOP, arc.map(func(a): return Vector2(30 + 30 * sin(a), 30 - 30 * cos(a))))
	var rail = func(i, out):
		return BANK + Vector3(80 + out, out, 0).rotated(Vector3.UP, TAU * i / 96)
	add_ribbon(range(97).map(rail.bind(-10.0)), range(97).map(rail.bind(10.0)))


func _launch(mass, at, speed):
	var craft = add_racer(mass, at, {top_speed = speed, acceleration = 30.0, forward_input = 1.0})
	craft.linear_velocity = Vector3.FORWARD * speed
	return craft


func _check_riding(craft, height, what):
	check(not craft.touched, label(craft.mass, what + ": no contact"))
	check_near(craft.position.y, height, 0.05, label(craft.mass, what + ": height after"))


func _drop(mass):
	var craft = add_craft(mass, Vector3(0, 6, 0))
	await seconds(4.0)
	_check_riding(craft, 1.0, "drop")


func _step(mass):
	var craft = _launch(mass, Vector3(STEP, 1, 0), 10.0)
	await seconds(4.0)
	_check_riding(craft, 1.7, "step")
	check_near(craft.position.z, -40.0, 1.0, label(mass, "step"))


func _bumps(mass):
	var craft = _launch(mass, Vector3(BUMPS, 1, 0), 40.0)
	await seconds(9.0)
	_check_riding(craft, 1.0, "bumps")
	check_below(craft.position.z, -340.0, label(mass, "bumps"))


func _jump(mass):
	var craft = _launch(mass, Vector3(JUMP, 1, 0), 40.0)
	await seconds(2.2)
	# 40 m/s at 15° peaks 5.5 m above the lip, 1.06 s after it.
	check_near(craft.position.y, 14.5, 1.5, label(mass, "top of the jump"))
	check(not craft.pads[0].is_grounded())
	await seconds(5.0)
	_check_riding(craft, 1.0, "jump")


func _loop(mass):
	var craft = _launch(mass, Vector3(LOOP, 1, 0), 60.0)
	var farthest = 0.0
	var swept = 0.0
	for tick in roundi(4.0 / step_length()):
		await ticks(1)
		farthest = max(farthest, craft.pads[0].get_ground_distance() if swept > 0.0 else 0.0)
		if craft.position.z < -30.0 or swept > 0.0:
			swept = fposmod(atan2(-craft.position.z - 30.0, 30.0 - craft.position.y), TAU)
		if swept > 1.4 * PI:
			break
	check_above(swept, 1.4 * PI, label(mass, "round the loop"))
	check_below(farthest, 1.5, label(mass, "never off the loop"))
	check_above(craft.linear_velocity.length(), 50.0, label(mass, "speed in the loop"))
	await time_until(func(): return craft.position.y < 30.0, 1.0)
	check(not craft.touched, label(mass, "loop: no contact"))


func _bank(mass):
	var normal = Vector3(-1, 1, 0).normalized()
	var craft = _launch(mass, BANK + Vector3(80, 0, 0) + normal, 50.0)
	craft.rotation.z = PI / 4.0
	craft.drive.grip = 8.0
	var stray = 0.0
	for tick in roundi(10.0 / step_length()):
		var outward = (craft.position - BANK).slide(Vector3.UP)
		var wide = outward.length() - 79.3
		var widening = craft.linear_velocity.dot(outward.normalized())
		craft.drive.turn_input = -0.3 - 0.03 * wide - 0.04 * widening
		stray = max(stray, abs(wide))
		await ticks(1)
	check_below(stray, 3.0, label(mass, "line on the bank"))
	check_near(craft.drive.get_forward_speed(), 50.0, 1.0, label(mass, "speed on the bank"))
	check(not craft.touched, label(mass, "bank: no contact"))
