extends "res://tests/support/pad_suite.gd"

const NUMBERS = ["hover_height", "sheet_rate", "sheet_speed", "reach_variation"]


func test_the_readouts_describe_the_ground():
	var ground = add_ground()
	var craft = add_craft(1.0, Vector3.UP)
	var high = add_craft(1.0, Vector3(0, 50, 0))
	# Its own hull lies between this pad and the ground, on a layer that the pad looks for.
	var above = add_to(add_to(craft, Node3D), HoverPad, {position = Vector3.UP, hover_height = 2.0})
	craft.collision_layer = 4
	above.collision_mask = 5
	await seconds(1.0)
	check(above.is_grounded() and above.get_collider() == ground)
	check_near(above.get_ground_distance(), 2.0, 0.01)
	check_near(above.get_ground_normal(), Vector3.UP, 1e-4)
	check(not high.pads[0].is_grounded() and high.pads[0].get_collider() == null)
	check_eq(high.pads[0].get_ground_distance(), INF)
	check_eq(high.pads[0].get_ground_normal(), Vector3.ZERO)
	ground.free()
	check_eq(above.get_collider(), null)


func test_bad_values_are_refused_by_name():
	var craft = add_racer(1.0, Vector3.UP)
	var pad = craft.pads[0]
	for property in NUMBERS:
		var before = pad.get(property)
		expect_error(property + " must be a finite number")
		pad.set(property, NAN)
		check_eq(pad.get(property), before)
	expect_error("mode must be MODE_SMOOTH or MODE_SHEETS, not 2")
	pad.set("mode", 2)
	expect_error("lift_mode must be LIFT_FREE or LIFT_PADS, not -1")
	craft.drive.set("lift_mode", -1)
	check_eq([pad.mode, craft.drive.lift_mode], [HoverPad.MODE_SMOOTH, HoverDrive.LIFT_PADS])


func test_hostile_values_leave_the_body_finite():
	add_ground()
	var crafts = []
	for mode in [HoverPad.MODE_SMOOTH, HoverPad.MODE_SHEETS]:
		for property in NUMBERS:
			for value in [0.0, -5.0, 1e30]:
				crafts.append(add_racer(1.0, Vector3.UP, {}, {"mode": mode, property: value}))
		crafts.append(add_craft(1.0, Vector3.UP, {mode = mode}, [Vector3.ZERO, Vector3.ZERO]))
		crafts.append(add_craft(1.0, Vector3.UP, {mode = mode}))
		crafts[-1].gravity_scale = 0.0
	await seconds(2.0)
	for craft in crafts:
		check(craft.transform.is_finite())
		check_below(craft.linear_velocity.length(), 50.0)


func test_a_handler_may_free_the_pad_the_craft_or_the_ground():
	var ground = add_ground()
	var crafts = range(3).map(func(_index): return add_craft(1.0, Vector3(0, 0.7, 0)))
	var victims = [crafts[0].pads[1], crafts[1], ground]
	for index in 3:
		var free_it = func(_point, _normal): victims[index].queue_free()
		crafts[index].pads[0].sheet_hit.connect(free_it, CONNECT_ONE_SHOT)
	await seconds(2.0)
	check(not victims.any(func(victim): return is_instance_valid(victim)))
	check_below(crafts[2].position.y, -5.0)


func test_a_copy_of_a_parked_craft_keeps_its_weight():
	add_ground()
	var craft = add_craft(1.0, Vector3.UP)
	await seconds(2.0)
	var copy = craft.duplicate(0)
	copy.position.y = 4.0
	add_child(copy)
	await seconds(4.0)
	check_near(copy.position.y, 1.0, 0.01)


func test_the_ride_is_the_same_in_slow_motion():
	add_ground()
	var heights = []
	for time_scale in [1.0, 0.25]:
		await set_time_scale(time_scale)
		var craft = add_craft(1.0, Vector3(0, 0.5, 0))
		await seconds(0.5)
		heights.append(craft.position.y)
	# Critically damped at 4.4 rad/s, 0.5 m shrinks to 0.18 m in 0.5 s.
	check_near(heights[0], 0.82, 0.02)
	check_near(heights[1], 0.82, 0.02)
