extends "res://tests/support/pad_suite.gd"

const SHEETS = {mode = HoverPad.MODE_SHEETS}


func test_it_bobs_about_its_height_without_touching():
	var scenarios = []
	for height in [0.5, 1.0, 3.0]:
		for gravity in [0.165, 1.0, 3.0]:
			scenarios.append(_bob.bind(height, gravity, scenarios.size()))
	await ride(scenarios)


func _bob(mass, height, gravity, random_seed):
	var properties = SHEETS.merged({hover_height = height, random_seed = random_seed})
	var craft = add_craft(mass, Vector3(0, height, 0), properties)
	craft.gravity_scale = gravity
	await seconds(2.0)
	var bob = await _measure(craft, 20.0)
	var what = label(mass, "%s m, %s g" % [height, gravity])
	check_near(bob.mean, height, 0.1 * height, what + ": mean")
	check_near(bob.deviation / height, 0.08, 0.07, what + ": deviation")
	check(not craft.touched, what + ": no contact")
	if height == 1.0 and gravity == 1.0:
		check_below(bob.tilt, 15.0, what + ": tilt")


func _measure(craft, duration):
	var count = roundi(duration * 10.0)
	var sum = 0.0
	var squares = 0.0
	var tilt = 0.0
	for sample in count:
		await seconds(0.1)
		sum += craft.position.y
		squares += craft.position.y ** 2
		tilt = max(tilt, craft.tilt())
	return {mean = sum / count, deviation = sqrt(squares / count - (sum / count) ** 2), tilt = tilt}


func test_it_finds_each_new_level_by_itself():
	await ride([_cross_a_step, _fall], _build_step)


func _build_step():
	add_ground()
	add_ground(Vector3(40, 0.7, 40), Transform3D(Basis.IDENTITY, Vector3(0, 0.35, -30)))


func _cross_a_step(mass):
	var craft = add_racer(mass, Vector3.UP, {top_speed = 5.0, forward_input = 1.0}, SHEETS)
	await seconds(4.0)
	check_near((await _measure(craft, 5.0)).mean, 1.7, 0.1, label(mass, "on the step"))
	await seconds(3.0)
	check_near((await _measure(craft, 5.0)).mean, 1.0, 0.1, label(mass, "past the step"))


func _fall(mass):
	var craft = add_craft(mass, Vector3(100, 3, 0), SHEETS)
	var heights = []
	for pad in craft.pads:
		pad.sheet_hit.connect(func(_point, _normal): heights.append(craft.position.y))
	var pushed = 0.0
	while heights.is_empty() and craft.position.y > 0.1:
		pushed += ForceNode.get_forces(craft).force.length()
		await ticks(1)
	check_eq(pushed, 0.0, label(mass, "no push before a hit"))
	check(heights and heights[0] <= 1.25, label(mass, "first hit within the longest reach"))
	await seconds(2.0)
	check_near((await _measure(craft, 5.0)).mean, 1.0, 0.1, label(mass, "caught"))


func test_the_same_seed_repeats_exactly():
	await ride([_repeat])


func _repeat(mass):
	var rides = []
	for random_seed in [7, 7, 8]:
		var craft = add_craft(mass, Vector3.UP, SHEETS.merged({random_seed = random_seed}))
		await seconds(3.0)
		rides.append(craft.transform)
		craft.free()
	check_eq(rides[1], rides[0], label(mass))
	check(rides[2] != rides[0], label(mass, "another seed"))


func test_sheets_travel_and_hit_in_both_modes_and_on_a_frozen_body():
	add_ground()
	for mode in [HoverPad.MODE_SMOOTH, HoverPad.MODE_SHEETS]:
		var properties = {mode = mode, sheet_rate = 5.0, sheet_speed = 2.0}
		var craft = add_craft(1.0, Vector3(0, 0.7, 0), properties)
		craft.freeze = true
		var pad = craft.pads[0]
		var hits = []
		pad.sheet_hit.connect(func(point, normal): hits.append([point, normal]))
		await seconds(2.1)
		# One leaves every 0.2 s and takes 0.35 s to arrive.
		check_eq(hits.size(), 8)
		check_near(hits[0][0], CORNERS[0], 1e-3)
		check_near(hits[0][1], Vector3.UP, 1e-3)
		var sheets = pad.get_sheets()
		check_eq(sheets.size(), 2)
		check_near(sheets[0].distance, 0.6, 0.04)
		check_near(sheets[1].distance, 0.2, 0.04)
		check_near(sheets[0].reach, 1.0, 0.25)
		pad.enabled = false
		check(pad.get_sheets().is_empty() and not pad.is_grounded())
