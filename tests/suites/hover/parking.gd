extends "res://tests/support/fleet_suite.gd"


class Spawner:
	extends Node
	var spawn

	func _physics_process(_delta):
		set_physics_process(false)
		spawn.call()


func test_it_does_not_sag_and_falls_asleep():
	await at_each_rate(_spawn)


func _spawn(mass):
	var drives = [add_ship(HoverDrive, mass)]
	var spawn = func(): drives.append(add_ship(HoverDrive, mass))
	add_to(self, Spawner, {spawn = spawn})
	spawn.call_deferred()
	get_tree().process_frame.connect(spawn, CONNECT_ONE_SHOT)
	await seconds(2.0)
	check_eq(drives.size(), 4)
	for drive in drives:
		check_below(drive.get_body().position.length(), 0.001, label(mass, "sag"))
		check(drive.get_body().sleeping, label(mass, "asleep"))


func test_a_bump_or_a_key_wakes_it_and_it_parks_again():
	await at_each_rate(_wake)


func _wake(mass):
	var bumped = add_ship(HoverDrive, mass).get_body()
	var silently_woken = add_ship(HoverDrive, mass).get_body()
	var keyed = add_ship(HoverDrive, mass)
	await seconds(2.0)
	silently_woken.sleeping = false
	for body in [bumped, silently_woken]:
		body.apply_central_impulse(Vector3.RIGHT * 2.0 * mass)
	keyed.control(1, 0, 0)
	await ticks(1)
	check_near(keyed.get_body().linear_velocity.y, 12.0 * step_length(), 1e-4, label(mass, "key"))
	await seconds(5.0)
	for body in [bumped, silently_woken]:
		# A grip of 2 takes out 2 m/s over 1 m.
		check_near(body.position.x, 1.0, 0.08, label(mass, "slide"))
		check_near(body.position.y, 0.0, 0.001, label(mass, "sag"))
		check(body.sleeping, label(mass, "asleep again"))


func test_it_falls_at_once_when_the_power_goes():
	await at_each_rate(_drop)


func _drop(mass):
	var ways = [
		func(drive): drive.enabled = false,
		func(drive): drive.piloted = false,
		func(drive): drive.free(),
	]
	var drives = []
	for way in ways:
		drives.append(add_ship(HoverDrive, mass, {park_when_empty = false}))
	var bodies = drives.map(func(drive): return drive.get_body())
	var on_the_moon = add_ship(HoverDrive, mass)
	on_the_moon.get_body().gravity_scale = 0.05
	await seconds(2.0)
	on_the_moon.enabled = false
	for index in ways.size():
		ways[index].call(drives[index])
	await ticks(1)
	for body in bodies:
		check_near(body.linear_velocity.y, -9.8 * step_length(), 1e-4, label(mass, "first tick"))
	await seconds(1.0 - step_length())
	var fall = -9.8 * (1.0 - exp(-0.1)) / 0.1
	for body in bodies:
		check_near(body.linear_velocity.y, fall, 0.03, label(mass))
	check_near(on_the_moon.get_body().linear_velocity.y, fall * 0.05, 0.01, label(mass, "low g"))


func test_left_in_mid_air_it_ignores_its_inputs_and_stays():
	var drive = add_ship(HoverDrive, 1.0, {piloted = false})
	drive.control(-1, 1, 1)
	await seconds(2.0)
	check(drive.is_powered() and drive.get_body().sleeping)
	check_below(drive.get_body().position.length(), 0.001)


func test_power_changed_reports_each_change_once():
	var drive = add_ship(HoverDrive)
	var heard = []
	drive.power_changed.connect(heard.append)
	drive.piloted = false
	drive.park_when_empty = false
	drive.enabled = false
	drive.piloted = true
	drive.enabled = true
	await ticks(2)
	check_eq(heard, [false, true])


func test_a_parked_ship_knows_which_way_gravity_points():
	var area = add_to(self, Area3D, {gravity_direction = Vector3.LEFT})
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	add_to(area, CollisionShape3D, {shape = SphereShape3D.new()}).shape.radius = 50.0
	var body = add_body()
	add_to(body, HoverDrive)
	await seconds(4.0)
	check_near(body.basis.y, Vector3.RIGHT, 0.01)
	check_below(body.position.length(), 0.001)


func test_setting_gravity_scale_on_a_parked_ship_costs_no_height():
	var drive = add_ship(HoverDrive)
	var body = drive.get_body()
	for gravity_scale in [1.0, 0.0, 0.5, 2.0]:
		await seconds(2.0)
		body.gravity_scale = gravity_scale
		await seconds(4.0)
		check_near(body.position.y, 0.0, 0.001, gravity_scale)
		check_near(body.get_gravity().y, -9.8 * gravity_scale, 0.001, gravity_scale)
		check(body.sleeping, gravity_scale)
	drive.enabled = false
	await ticks(1)
	check_near(body.linear_velocity.y, -19.6 / 60.0, 1e-4)


func test_its_gravity_reads_true_awake_and_asleep():
	var sleeper = add_ship(HoverDrive).get_body()
	var wakeful = add_ship(HoverDrive).get_body()
	wakeful.can_sleep = false
	var heard = []
	sleeper.sleeping_state_changed.connect(func(): heard.append(sleeper.sleeping))
	await ticks(3)
	for tick in 120:
		await ticks(1)
		for body in [sleeper, wakeful]:
			check_near(body.get_gravity(), Vector3(0, -9.8, 0), 0.001, tick)
	check_eq(heard, [true])
	check(not wakeful.sleeping)
	check_below(wakeful.position.length(), 0.001)


func test_ships_that_are_docked_together_fall_asleep():
	var first = add_ship(HoverDrive).get_body()
	await ticks(7)
	var second = add_ship(HoverDrive, 1.0, {}, Vector3.RIGHT).get_body()
	add_to(self, PinJoint3D, {node_a = first.get_path(), node_b = second.get_path()})
	await seconds(2.0)
	check(first.sleeping and second.sleeping)
