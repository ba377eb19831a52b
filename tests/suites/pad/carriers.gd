extends "res://tests/support/pad_suite.gd"
## An idle craft keeps its spot on ground that moves.

const SPOT = Vector3(8, 1.5, -6)


## Speeds up at 6 m/s² to 18 m/s, and from then on turns at 0.5 rad/s.
class Ferry:
	extends AnimatableBody3D
	var time = -2.0

	func _physics_process(delta):
		time += delta
		var turned = basis.rotated(Vector3.UP, clamp(time - 3.0, 0.0, 0.5) * delta)
		var step = -turned.z * clamp(6.0 * time, 0.0, 18.0) * delta
		transform = Transform3D(turned.orthonormalized(), position + step)


func _add_deck(type, at, properties = {}):
	var deck = add_to(self, type, properties.merged({position = at}))
	add_to(deck, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(40, 1, 40)
	return deck


func _lane(mass):
	return Vector3(0, 0 if mass == 1.0 else 50, 0)


func _check_stays(craft, deck, duration, slack):
	var start = deck.to_local(craft.position)
	var slid = 0.0
	for sample in roundi(duration * 2.0):
		await seconds(0.5)
		slid = max(slid, (deck.to_local(craft.position) - start).slide(Vector3.UP).length())
	check_below(slid, slack, label(craft.mass, "slid"))
	check_below(craft.basis.z.angle_to(deck.basis.z), 0.05, label(craft.mass, "heading"))


func test_it_stays_on_an_animated_ferry():
	await ride([_on_ferry], func(): pass)


func _on_ferry(mass):
	var deck = _add_deck(Ferry, _lane(mass))
	var craft = add_racer(mass, deck.position + SPOT, {piloted = false})
	await seconds(1.5)
	await _check_stays(craft, deck, 25.0, 0.4)
	check_near(craft.angular_velocity.y, 0.5, 0.01, label(mass))


func test_it_stays_on_a_flying_carrier_that_outruns_its_own_drive():
	await ride([_on_carrier], func(): pass)


func _on_carrier(mass):
	var deck = _add_deck(RigidBody3D, _lane(mass), {mass = 1e4 * mass})
	var helm = add_to(deck, HoverDrive, {yaw_rate = 0.3, bank_angle = 0.1})
	var craft = add_racer(mass, deck.position + SPOT, {acceleration = 4.0})
	craft.get_child(0).position.y = 1.0
	await seconds(2.0)
	helm.control(0.0, 1.0, 1.0)
	await _check_stays(craft, deck, 20.0, 0.3)
	check_above(deck.linear_velocity.length(), 20.0)


func test_it_follows_a_conveyor_that_starts_and_stops_beneath_it():
	await ride([_on_belt], func(): pass)


func _on_belt(mass):
	var belt = _add_deck(StaticBody3D, _lane(mass))
	var craft = add_racer(mass, belt.position + SPOT)
	await seconds(2.0)
	check(craft.sleeping, label(mass))
	belt.constant_linear_velocity = Vector3(-3, 0, 2)
	await seconds(4.0)
	check_near(craft.linear_velocity, Vector3(-3, 0, 2), 0.01, label(mass))
	belt.constant_linear_velocity = Vector3.ZERO
	await seconds(4.0)
	check_near(craft.position - belt.position, SPOT + Vector3(-12, 0, 8), 0.05, label(mass))
	check(craft.sleeping, label(mass))


func test_it_goes_round_with_a_turntable():
	var table = _add_deck(StaticBody3D, Vector3.ZERO, {constant_angular_velocity = Vector3.UP})
	var craft = add_racer(1.0, table.position + SPOT)
	await seconds(5.0)
	var start = craft.transform
	await seconds(10.0)
	var expected = start.rotated(Vector3.UP, 10.0)
	check_near(craft.position, expected.origin, 0.1)
	check_near(craft.basis.z, expected.basis.z, 0.01)


func test_it_stays_on_a_deck_that_moves_in_jerks():
	# As one does that a tween moves at a low frame rate.
	var deck = _add_deck(AnimatableBody3D, Vector3.ZERO)
	var craft = add_racer(1.0, SPOT)
	await seconds(1.0)
	for frame in 200:
		deck.position.x += 0.25
		await ticks(3)
	# The grip closes the gap of 5 m/s within 2.5 m.
	check_near(craft.position - deck.position, SPOT, 2.6)
	check_near(craft.linear_velocity.x, 5.0, 0.9)


func test_a_deck_that_is_teleported_does_not_throw_it():
	var deck = _add_deck(AnimatableBody3D, Vector3.ZERO)
	var craft = add_racer(1.0, SPOT)
	await seconds(1.0)
	deck.position.x += 10.0
	await seconds(2.0)
	check_near(craft.position, SPOT, 0.1)


func test_it_stays_on_a_ferry_when_the_origin_is_shifted():
	var deck = _add_deck(Ferry, Vector3.ZERO, {sync_to_physics = false})
	var craft = add_racer(700.0, SPOT)
	await seconds(8.0)
	for offset in [Vector3(-500, 0, 0), Vector3(0, 500, 0), Vector3(0, -500, 0), Vector3(5, 0, 0)]:
		var spot = deck.to_local(craft.position)
		deck.position += offset
		craft.position += offset
		await seconds(3.0)
		check_near(deck.to_local(craft.position), spot, 0.5, offset)


func test_litter_that_flies_beneath_a_pad_does_not_drag_it():
	_add_deck(StaticBody3D, Vector3.ZERO)
	var craft = add_racer(700.0, SPOT, {grip = 12.0})
	await seconds(2.0)
	var chip = add_body(0.1, craft.pads[0].global_position + Vector3(-1, -0.7, 0))
	chip.gravity_scale = 0.0
	chip.get_child(0).shape.size = Vector3.ONE * 0.4
	chip.linear_velocity = Vector3.RIGHT * 5.0
	chip.angular_velocity = Vector3.UP * 5.0
	var fastest = 0.0
	for tick in 120:
		await ticks(1)
		fastest = maxf(fastest, craft.linear_velocity.slide(Vector3.UP).length())
	check_above(chip.position.x, craft.pads[0].global_position.x - 0.2, "it has reached the pad")
	check_below(fastest, 0.1)


func test_it_lifts_off_a_carrier_on_pads_that_are_buried_in_the_deck():
	for depth in [0.0, 0.3, 0.7]:
		var deck = _add_deck(RigidBody3D, Vector3(100.0 * depth, 60.0 * depth, 0), {mass = 1e6})
		add_to(deck, HoverDrive)
		var places = CORNERS.map(func(corner): return corner + Vector3.DOWN * depth)
		var craft = add_craft(100.0, deck.position + Vector3.UP * 0.55, {enabled = false}, places)
		await seconds(1.0)
		craft.pads.map(func(pad): pad.enabled = true)
		await seconds(4.0)
		check_near(craft.position.y - deck.position.y, 1.5 + depth, 0.02, "%s m deep" % depth)
