extends "res://tests/support/pad_suite.gd"
## What the pads carry, and what carries them.

const MODES = [HoverPad.MODE_SMOOTH, HoverPad.MODE_SHEETS]
const MIDSHIPS = [Vector3(-1, 0, 0), Vector3(1, 0, 0)]


## Floats on a spring of 2 rad/s that bears its own weight at y = −0.5.
class Raft:
	extends RigidBody3D

	func _physics_process(_delta):
		var spring = 9.8 - 4.0 * (position.y + 0.5) - 4.0 * linear_velocity.y
		apply_central_force(Vector3.UP * mass * spring)


class Lift:
	extends AnimatableBody3D
	var velocity = Vector3.ZERO

	func _physics_process(delta):
		position += velocity * delta


func test_one_pad_carries_a_body_with_locked_axes():
	await ride(MODES.map(func(mode): return _side_scroller.bind(mode)))


func _side_scroller(mass, mode):
	var craft = add_craft(mass, Vector3(0, 1.4, 0), {mode = mode}, [Vector3(0.3, 0, 0)])
	for axis in ["linear_z", "angular_x", "angular_y", "angular_z"]:
		craft.set("axis_lock_" + axis, true)
	craft.linear_velocity.x = 3.0
	await seconds(3.0)
	check_near(await _mean(func(): return craft.position.y, 8.0), 1.0, _slack(mode), label(mass))
	check(not craft.touched, label(mass))


func test_it_rides_a_rising_platform():
	await ride(MODES.map(func(mode): return _rise.bind(mode)), func(): pass)


func _rise(mass, mode):
	var lift = _add_deck(Lift, mass, mode)
	var craft = add_racer(mass, lift.position + Vector3(0, 1.5, 0), {}, {mode = mode})
	await seconds(1.5)
	lift.velocity = Vector3(2, 3, 0)
	await seconds(3.0)
	var height = await _mean(func(): return craft.pads[0].get_ground_distance(), 4.0)
	check_near(height, 1.0, _slack(mode), label(mass, "height"))
	check_near(craft.position.y, 22.0, 0.4, label(mass, "risen"))
	check_near(craft.linear_velocity.x, 2.0, 0.05, label(mass, "carried along"))
	check(not craft.touched and craft.pads[0].get_collider() == lift, label(mass))


func test_it_presses_a_raft_down_by_its_weight():
	await ride(MODES.map(func(mode): return _press.bind(mode)), func(): pass)


func _press(mass, mode):
	var raft = _add_deck(Raft, mass, mode)
	raft.mass = 2.0 * mass
	raft.lock_rotation = true
	var craft = add_craft(mass, raft.position + Vector3(0, 1.5, 0), {mode = mode})
	await seconds(5.0)
	var sunk = await _mean(func(): return -0.5 - raft.position.y, 5.0)
	check_near(sunk, 9.8 / (2.0 * 4.0), _slack(mode), label(mass, "raft"))
	check_near(craft.position.y - raft.position.y, 1.5, 3.0 * _slack(mode), label(mass, "height"))


func test_a_heavy_craft_does_not_shoot_a_light_crate_through_the_floor():
	add_ground()
	var crate = add_body(1.0, CORNERS[0] + Vector3(0, 0.5, 0))
	var craft = add_racer(10000.0, Vector3(0, 3, 0), {}, {hover_height = 3.0})
	await seconds(4.0)
	check_near(crate.position.y, 0.5, 0.1)
	check(not craft.touched)


func test_the_others_take_the_load_of_a_disabled_pad():
	await ride([_lose_one_of_six.bind(_disable), _lose_a_corner])


func _disable(pad):
	pad.enabled = false


func test_the_others_take_the_load_of_a_destroyed_pad():
	await ride([_lose_one_of_six.bind(_destroy)])


func _destroy(pad):
	var part = add_to(pad.get_body(), ShipPart)
	pad.reparent(part)
	await seconds(0.5)
	check(pad.is_grounded())
	part.destroy()


func _lose_one_of_six(mass, lose):
	var craft = add_craft(mass, Vector3.UP, {}, CORNERS + MIDSHIPS)
	# Drifting, it never parks, so its pads' forces can be read.
	craft.linear_velocity.x = 1.0
	await seconds(1.0)
	check_near(lift_of(craft.pads[4]) / (9.8 * mass), 1.0 / 6.0, 0.002, label(mass, "before"))
	lose.call(craft.pads[4])
	await seconds(3.0)
	# Each side still bears half: two pads on the left, three on the right.
	var shares = [1.0 / 4.0, 1.0 / 6.0, 1.0 / 6.0, 1.0 / 4.0, 0.0, 1.0 / 6.0]
	for index in 6:
		check_near(lift_of(craft.pads[index]) / (9.8 * mass), shares[index], 0.002, label(mass))
	check_near(craft.position.y, 1.0, 0.01, label(mass))
	check_below(craft.tilt(), 0.1, label(mass))


func _lose_a_corner(mass):
	var craft = add_craft(mass, Vector3.UP)
	await seconds(1.0)
	craft.pads[0].enabled = false
	craft.angular_velocity = Vector3(-0.3, 0, 0.3)
	await seconds(6.0)
	check_near(craft.position.y, 1.0, 0.01, label(mass, "three corners"))
	check_below(craft.tilt(), 0.5, label(mass, "three corners"))
	check(not craft.touched, label(mass, "three corners"))


func _add_deck(type, mass, mode):
	var at = Vector3(100.0 * mode, -0.5, 0.0 if mass == 1.0 else 100.0)
	var deck = add_to(self, type, {position = at})
	add_to(deck, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(20, 1, 20)
	return deck


func _slack(mode):
	return 0.01 if mode == HoverPad.MODE_SMOOTH else 0.1


func _mean(read, duration):
	var count = roundi(duration * 10.0)
	var sum = 0.0
	for sample in count:
		await seconds(0.1)
		sum += read.call()
	return sum / count
