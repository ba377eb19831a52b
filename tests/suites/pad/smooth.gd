extends "res://tests/support/pad_suite.gd"


func test_it_rests_level_at_its_height_in_any_gravity_and_sleeps():
	var scenarios = []
	for height in [0.5, 1.0, 3.0]:
		for gravity in [0.165, 1.0, 3.0]:
			for center in [Vector3(0, 0.2, 0), Vector3(0.5, 0.6, -1.2)]:
				scenarios.append(_rest.bind(height, gravity, center))
	await ride(scenarios)


func _rest(mass, height, gravity, center):
	var craft = add_craft(mass, Vector3(0, 1.2 * height, 0), {hover_height = height})
	craft.gravity_scale = gravity
	craft.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	craft.center_of_mass = center
	craft.rotation.z = 0.05
	await seconds(9.0)
	var what = label(mass, "%s m, %s g, centre %s" % [height, gravity, center])
	for pad in craft.pads:
		check_near(pad.global_position.y, height, 0.01 * height, what)
	check_below(craft.tilt(), 0.1, what)
	check(craft.sleeping, what + ": asleep")
	check(not craft.touched, what + ": no contact")


func test_asleep_it_falls_when_the_ground_goes_or_the_pads_do():
	await ride([_lose_support], func(): pass)


func _lose_support(mass):
	var ways = [
		func(_craft, ground): ground.free(),
		func(_craft, ground): ground.position.y -= 100.0,
		func(craft, _ground): craft.pads.map(func(pad): pad.collision_mask = 4),
		func(craft, _ground): craft.pads.map(func(pad): pad.enabled = false),
		func(craft, _ground): craft.pads.map(func(pad): pad.free()),
	]
	var crafts = []
	var grounds = []
	for index in ways.size():
		var at = Vector3(20.0 * index, -0.5, 0.0 if mass == 1.0 else 20.0)
		grounds.append(add_ground(Vector3(10, 1, 10), Transform3D(Basis.IDENTITY, at)))
		crafts.append(add_craft(mass, at + Vector3.UP * 1.5))
	await seconds(2.0)
	for index in ways.size():
		check(crafts[index].sleeping, label(mass, "asleep"))
		ways[index].call(crafts[index], grounds[index])
	await seconds(0.3)
	for craft in crafts:
		check_near(craft.linear_velocity.y, -9.8 * 0.3, 0.4, label(mass, "falling"))


func test_two_minutes_of_idling_leave_no_wobble():
	await ride([_idle])


func _idle(mass):
	# An undamped drift keeps the pads from parking, so they work throughout.
	var craft = add_craft(mass, Vector3(0, 1.3, 0))
	craft.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	craft.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	craft.linear_velocity = Vector3(0.2, 0, 0)
	craft.angular_velocity = Vector3(0.5, 0, 0.5)
	await seconds(5.0)
	var wobble = 0.0
	for sample in 345:
		await seconds(1.0 / 3.0)
		wobble = max(wobble, craft.tilt(), 100.0 * abs(craft.position.y - 1.0))
	check_below(wobble, 0.05, label(mass, "degrees or centimetres"))
	check_above(lift_of(craft.pads[0]), 0.0, label(mass, "still pushing"))


func test_it_holds_with_pads_far_outside_a_small_hull():
	await ride([_outriggers])


func _outriggers(mass):
	var craft = add_craft(mass, Vector3(0, 3, 0))
	craft.inertia = Vector3.ONE * mass / 20.0
	craft.rotation.x = 0.1
	await seconds(6.0)
	check_near(craft.position.y, 1.0, 0.01, label(mass))
	check_below(craft.tilt(), 0.1, label(mass))


func test_pads_on_or_beneath_the_underside_lift_a_craft_that_lies_on_the_ground():
	var scenarios = []
	for mode in [HoverPad.MODE_SMOOTH, HoverPad.MODE_SHEETS]:
		for depth in [0.0, 0.05, 0.4]:
			scenarios.append(_take_off.bind(mode, depth))
	await ride(scenarios)


func _take_off(mass, mode, depth):
	var places = CORNERS.map(func(corner): return corner + Vector3.DOWN * depth)
	var craft = add_craft(mass, Vector3.UP * 0.1, {enabled = false, mode = mode}, places)
	await seconds(1.0)
	check_near(craft.position.y, 0.0, 0.03, label(mass, "lying"))
	for pad in craft.pads:
		pad.enabled = true
	await seconds(4.0)
	var bob = 0.01 if mode == HoverPad.MODE_SMOOTH else 0.25
	check_near(craft.position.y, 1.0 + depth, bob, label(mass, "mode %d, %s m" % [mode, depth]))


func test_what_rides_just_above_a_pad_is_not_ground():
	set_gravity(Vector3.ZERO)
	for type in [RigidBody3D, CharacterBody3D, StaticBody3D]:
		var craft = add_craft(1.0, Vector3.ZERO)
		craft.collision_mask = 0
		var holder = craft if type == StaticBody3D else self
		var rider = add_to(holder, type, {position = CORNERS[0] + Vector3.UP * 0.3})
		add_to(rider, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 0.1
		await ticks(3)
		check(not craft.pads[0].is_grounded(), rider.get_class())
		rider.free()


func test_a_tiny_hull_or_none_lands_level_on_wide_pads():
	await ride([0.02, 0.1, 0.0].map(func(size): return _land_with_hull.bind(size)))


func _land_with_hull(mass, size):
	var craft = add_craft(mass, Vector3(0, 3, 0))
	if size > 0.0:
		craft.get_child(0).shape.size = Vector3.ONE * size
	else:
		craft.get_child(0).free()
	craft.rotation = Vector3(0.1, 0.0, 0.15)
	await seconds(6.0)
	var what = label(mass, "a hull of %s m" % size)
	check_near(craft.position.y, 1.0, 0.01, what)
	check_below(craft.tilt(), 0.1, what)
