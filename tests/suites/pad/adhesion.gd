extends "res://tests/support/pad_suite.gd"
## Pads that pull toward the ground.

const GRAVITY = 9.8
const SPEED = 120.0
const AMPLITUDE = 12.0
const WAVELENGTHS = [400.0, 200.0]


func test_it_holds_hills_that_it_would_fly_off():
	var scenarios = []
	for wavelength in WAVELENGTHS:
		var crest = AMPLITUDE * (TAU * SPEED / wavelength) ** 2
		scenarios.append(_hills.bind(wavelength, 1.2 * crest, HoverPad.MODE_SMOOTH, true))
		scenarios.append(_hills.bind(wavelength, 1.2 * crest, HoverPad.MODE_SHEETS, true))
		scenarios.append(_hills.bind(wavelength, 0.5 * crest, HoverPad.MODE_SMOOTH, false))
	await ride(scenarios, _add_hills, EXTREME_MASSES)


func test_it_drives_and_parks_on_ceilings_and_walls():
	var scenarios = [180.0, 150.0, 90.0].map(func(roll): return _overhead.bind(roll))
	await ride(scenarios, func(): pass, EXTREME_MASSES)


func test_it_corners_on_a_ceiling_in_both_modes():
	var modes = [HoverPad.MODE_SMOOTH, HoverPad.MODE_SHEETS]
	await ride(modes.map(func(mode): return _circle.bind(mode)), _add_ceiling, EXTREME_MASSES)


func test_it_settles_after_a_drop_at_any_adhesion():
	var scenarios = []
	for adhesion in [2.0, 200.0, 10000.0]:
		scenarios.append(_settle.bind(adhesion, CORNERS))
		scenarios.append(_settle.bind(adhesion, CORNERS.slice(1)))
	await ride(scenarios, add_ground, EXTREME_MASSES)


func test_it_pulls_no_harder_than_its_adhesion_and_only_within_reach():
	await ride([_peel], _add_ceiling, EXTREME_MASSES)


func test_it_leaves_a_jump_on_the_parabola_of_its_ramp():
	await ride([_jump], _add_jump, EXTREME_MASSES)


func test_it_hangs_its_weight_on_loose_ground_and_takes_no_hold_of_litter():
	await ride([_beneath_slab, _over_litter], add_ground, EXTREME_MASSES)


## Each lane lies at the X of its wavelength, and begins in a valley.
func _add_hills():
	for wavelength in WAVELENGTHS:
		var point = func(z): return Vector2(z, _ground_height(z, wavelength))
		add_lane(wavelength, range(-20, 900, 2).map(point))


func _add_ceiling():
	add_ground(Vector3(200, 1, 200), Transform3D(Basis(), Vector3.UP * 0.5))


func _add_jump():
	add_ground()
	add_lane(0.0, [Vector2(20, 0), Vector2(20 + 8.0 / tan(deg_to_rad(15)), 8)])


func _launch(mass, at, speed, pad_properties):
	var drive = {top_speed = speed, acceleration = 30.0, forward_input = 1.0}
	var craft = add_racer(mass, at, drive, pad_properties)
	craft.linear_velocity = Vector3.FORWARD * speed
	return craft


func _ground_height(along, wavelength):
	return AMPLITUDE * (1.0 - cos(TAU * maxf(along, 0.0) / wavelength))


## How far the craft is above or below its hover height. A ray can slip between two triangles, so
## this does not ask the pads.
func _stray(craft, wavelength):
	var along = -craft.position.z
	var slope = _ground_height(along + 0.5, wavelength) - _ground_height(along - 0.5, wavelength)
	return absf((craft.position.y - _ground_height(along, wavelength)) * cos(atan(slope)) - 1.0)


func _hills(mass, wavelength, adhesion, mode, holds):
	var what = label(mass, "%d m, %d m/s², mode %d" % [wavelength, adhesion, mode])
	var craft = _launch(mass, Vector3(wavelength, 1, 10), SPEED, {adhesion = adhesion, mode = mode})
	var stray = await greatest(_stray.bind(craft, wavelength), 7.0)
	if not holds:
		check_above(stray, 3.0, what)
	else:
		check_below(stray, 0.2, what)
		check(not craft.touched, what)
		check_near(craft.linear_velocity.length(), SPEED, 1.0, what)


func _overhead(mass, roll):
	var what = label(mass, "rolled by %d°" % roll)
	var turn = Basis(Vector3.BACK, deg_to_rad(roll))
	var surface = Transform3D(turn, Vector3(roll - 150.0, 0, 0))
	add_ground(Vector3(20, 1, 200), surface.translated_local(Vector3.DOWN * 0.5))
	var craft = add_racer(mass, surface * Vector3(0, 1.2, 40), {}, {adhesion = 20.0})
	craft.basis = turn
	craft.drive.forward_input = 0.4
	await seconds(5.0)
	check_near(craft.linear_velocity, Vector3.FORWARD * 10.0, 0.02, what)
	craft.drive.forward_input = 0.0
	await seconds(6.0)
	var place = surface.inverse() * craft.position
	check_near(Vector2(place.x, place.y), Vector2(0, 1), 0.01, what)
	check(craft.sleeping and not craft.touched, what)
	craft.pads.map(func(pad): pad.adhesion = 0.0)
	await seconds(0.5)
	if roll == 90.0:
		# The wall stays in reach, so the grip of 2 /s slows the fall.
		check_near(craft.linear_velocity.y, -GRAVITY / 2.0 * (1.0 - exp(-1.0)), 0.15, what)
	else:
		check_below(craft.linear_velocity.y, -4.0, what + ", let go")


func _settle(mass, adhesion, places):
	var what = label(mass, "%d m/s² on %d pads" % [adhesion, places.size()])
	var craft = add_craft(mass, Vector3.UP * 3.0, {adhesion = adhesion}, places)
	add_to(craft, HoverDrive, {lift_mode = HoverDrive.LIFT_PADS})
	craft.rotation.x = 0.1
	await seconds(5.0)
	check_near(craft.position.y, 1.0, 0.01, what)
	check_below(craft.tilt(), 0.1, what)
	check_below(craft.linear_velocity.length() + craft.angular_velocity.length(), 0.01, what)
	check(not craft.touched, what)
	# With or without adhesion, a craft on three corners can stay awake on Jolt.
	check(craft.sleeping or places != CORNERS, what)


func _circle(mass, mode):
	var drive = {top_speed = 20.0, grip = 12.0, yaw_rate = 1.0}
	var craft = add_racer(mass, Vector3.DOWN, drive, {adhesion = 20.0, mode = mode})
	craft.rotation.z = PI
	craft.drive.control(0.0, 1.0, 1.0)
	var stray = await greatest(func(): return absf(craft.position.y + 1.0), 6.0)
	check_below(stray, 0.1, label(mass, "mode %d" % mode))
	check_near(craft.angular_velocity.y, 1.0, 0.02, label(mass, "mode %d" % mode))
	check_near(craft.linear_velocity.length(), 20.0, 0.1, label(mass, "mode %d" % mode))


func _peel(mass):
	var craft = add_craft(mass, Vector3.DOWN, {adhesion = 6.0})
	craft.rotation.z = PI
	craft.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await seconds(0.1)
	for pull in [6.0, 0.0]:
		var before = craft.linear_velocity.y
		await seconds(0.2)
		check_near((before - craft.linear_velocity.y) / 0.2, GRAVITY - pull, 0.01, label(mass))
		await seconds(0.3)


func _jump(mass):
	var craft = _launch(mass, Vector3.UP, 40.0, {adhesion = 60.0})
	var rise = (40.0 * sin(deg_to_rad(15))) ** 2 / (2.0 * GRAVITY)
	check_near(await greatest(func(): return craft.position.y, 3.0), 9.0 + rise, 0.5, label(mass))
	await seconds(3.0)
	check(not craft.touched, label(mass))
	check_near(craft.position.y, 1.0, 0.05, label(mass))


func _beneath_slab(mass):
	var slab = add_body(4.0 * mass, Vector3(0 if mass == 1.0 else 50, 50, 0))
	slab.get_child(0).shape.size = Vector3(10, 1, 10)
	slab.gravity_scale = 0.0
	slab.can_sleep = false
	var craft = add_craft(mass, slab.position + Vector3.DOWN * 1.5, {adhesion = 20.0})
	craft.rotation.z = PI
	for body in [slab, craft]:
		body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await seconds(2.0)
	for body in [slab, craft]:
		check_near(body.linear_velocity.y, -2.0 * GRAVITY / 5.0, 0.1, label(mass))


func _over_litter(mass):
	var crafts = []
	for adhesion in [0.0, 60.0]:
		var sheet = add_body(mass / 10.0, Vector3(0 if mass == 1.0 else 50, 0.2, adhesion))
		sheet.get_child(0).shape.size = Vector3(10, 0.4, 10)
		crafts.append(add_craft(mass, sheet.position + Vector3.UP * 1.6, {adhesion = adhesion}))
	var apart = func(): return absf(crafts[0].position.y - crafts[1].position.y)
	check_below(await greatest(apart, 2.0), 0.01, label(mass))
