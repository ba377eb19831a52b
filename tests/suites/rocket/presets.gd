extends "res://tests/support/fleet_suite.gd"
## One step, on a body whose own settings are all at their defaults.


func test_a_lander_falls_through_a_vacuum():
	await at_each_rate(_fall)


func _fall(mass):
	var bodies = [RocketEngine, ThrusterDrive].map(
		func(type): return add_ship(type, mass, {preset = type.PRESET_LANDER}).get_body()
	)
	for body in bodies:
		body.linear_velocity = Vector3.RIGHT * 30.0
	await seconds(10.0)
	for body in bodies:
		check_near(body.linear_velocity, Vector3(30, -98, 0), 0.05, label(mass))
		check_near(body.basis.y, Vector3.UP, 1e-3, label(mass, "still upright"))


func test_a_lander_on_the_ground_sleeps():
	add_ground()
	var body = add_body(100.0, Vector3.UP)
	add_to(body, ThrusterDrive, {preset = ThrusterDrive.PRESET_LANDER})
	await seconds(3.0)
	check(body.sleeping)


func test_an_orbiter_goes_round_a_planet_with_its_nose_where_it_was_left():
	var planet = Area3D.new()
	planet.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	planet.gravity_point = true
	planet.gravity_point_center = Vector3.ZERO
	planet.gravity_point_unit_distance = 200.0
	planet.gravity = 8.0
	add_to(planet, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 1000.0
	add_child(planet)
	var body = add_body(500.0, Vector3.UP * 200.0)
	body.linear_velocity = Vector3.RIGHT * 40.0
	add_to(body, RocketEngine, {preset = RocketEngine.PRESET_ORBITER})
	for quarter in range(1, 5):
		await seconds(TAU * 200.0 / 40.0 / 4.0)
		check_near(body.position, Vector3.UP.rotated(Vector3.FORWARD, quarter * PI / 2) * 200, 3.0)
		check_near(body.basis.y, Vector3.UP, 1e-3)


func test_the_preset_reads_as_what_the_settings_match():
	var engine = add_ship(RocketEngine)
	check_eq(engine.preset, RocketEngine.PRESET_IN_AIR)
	engine.air_density = 0.5
	engine.preset = RocketEngine.PRESET_CUSTOM
	check_eq([engine.preset, engine.air_density], [RocketEngine.PRESET_CUSTOM, 0.5])
	engine.preset = RocketEngine.PRESET_ORBITER
	expect_error("preset must be a PRESET_ constant, not 4")
	engine.preset = 4
	var copy = engine.duplicate()
	check_eq(copy.preset, RocketEngine.PRESET_ORBITER)
	copy.free()
	check_eq(add_ship(ThrusterDrive).preset, ThrusterDrive.PRESET_ASSISTED)
