extends "res://tests/support/fleet_suite.gd"
## A ship makes one step for each of the physics engine's, whatever the tree does.


func test_a_ship_goes_on_as_if_physics_had_never_stopped():
	var space = get_world_3d().space
	var switches = {
		server = PhysicsServer3D.set_active,
		space = func(on): PhysicsServer3D.space_set_active(space, on),
	}
	for how in switches:
		for moment in [get_tree().physics_frame, get_tree().process_frame]:
			var engine = _add_rocket()
			var hover = add_ship(HoverDrive, 5.0, {forward_input = 1.0}).get_body()
			var stone = _add_stone()
			await ticks(20)
			await moment
			switches[how].call(false)
			await seconds(2.0)
			await moment
			switches[how].call(true)
			await ticks(20)
			_check_burn(engine, stone, how)
			check_near(hover.position.y, 0.0, 0.001, how)


func test_ships_that_are_added_or_woken_while_physics_stands_save_nothing_up():
	var parked = add_ship(HoverDrive)
	await seconds(2.0)
	PhysicsServer3D.set_active(false)
	parked.climb_input = 1.0
	var engine = _add_rocket()
	var stone = _add_stone()
	await seconds(2.0)
	PhysicsServer3D.set_active(true)
	await ticks(6)
	_check_burn(engine, stone, "added")
	check_near(parked.get_body().linear_velocity.y, 12.0 * 0.1, 0.001, "woken")


func test_a_restore_while_physics_stands_drops_the_former_push():
	var drive = add_ship(HoverDrive)
	await seconds(1.0)
	var text = ShipState.capture(drive.get_body())
	drive.forward_input = 1.0
	await ticks(5)
	PhysicsServer3D.set_active(false)
	await ticks(5)
	await get_tree().process_frame
	check_eq(ShipState.restore(drive.get_body(), text), OK)
	await ticks(5)
	PhysicsServer3D.set_active(true)
	await seconds(1.0)
	check_below(drive.get_body().position.length(), 0.001)


func test_one_world_may_stand_while_another_runs():
	var viewport = add_to(self, SubViewport, {own_world_3d = true})
	var engines = [_add_rocket(), _add_rocket()]
	var stones = [_add_stone(), _add_stone()]
	engines[1].get_body().reparent(viewport)
	stones[1].reparent(viewport)
	await ticks(10)
	PhysicsServer3D.space_set_active(viewport.find_world_3d().space, false)
	await seconds(1.0)
	PhysicsServer3D.space_set_active(viewport.find_world_3d().space, true)
	await ticks(10)
	for index in 2:
		_check_burn(engines[index], stones[index], index)


func test_ships_fly_while_physics_runs_in_a_paused_tree():
	var engine = _add_rocket()
	engine.get_body().process_mode = PROCESS_MODE_ALWAYS
	var stone = _add_stone()
	var paused = add_ship(HoverDrive, 5.0, {forward_input = 1.0}).get_body()
	var switched_off = add_ship(HoverDrive, 5.0, {process_mode = PROCESS_MODE_DISABLED}).get_body()
	var shots = [0, 0]
	for index in 2:
		var gun = add_to([paused, engine.get_body()][index], ShipWeapon, {firing = true})
		gun.fired.connect(func(): shots[index] += int(get_tree().paused))
	await ticks(10)
	get_tree().paused = true
	PhysicsServer3D.set_active(true)
	await seconds(5.0)
	_check_burn(engine, stone, "one that processes")
	check_near(paused.position.y, 0.0, 0.001, "one that is paused")
	check_near(paused.linear_velocity.z, -25.0, 0.1)
	check_below(switched_off.position.y, -50.0)
	check(shots[0] == 0 and shots[1] > 1, "only a gun that processes fires")


func test_an_ordinary_pause_costs_nothing():
	var engine = _add_rocket()
	var stone = _add_stone()
	for moment in [get_tree().physics_frame, get_tree().process_frame]:
		await ticks(10)
		await moment
		get_tree().paused = true
		var fuel = engine.fuel
		await seconds(1.0)
		check_eq(engine.fuel, fuel)
		await moment
		get_tree().paused = false
		await ticks(10)
		_check_burn(engine, stone, moment.get_name())


func _add_rocket():
	return add_ship(RocketEngine, 50.0, {throttle = 1.0, air_density = 0.0})


## A body in free fall, whose speed tells for how long physics has run.
func _add_stone():
	var stone = add_to(self, RigidBody3D, {can_sleep = false})
	stone.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return stone


func _check_burn(engine, stone, what):
	var time = -stone.linear_velocity.y / 9.8
	check_near(engine.get_body().linear_velocity.y, (19.62 - 9.8) * time, 0.01, what)
	check_near((1.0 - engine.fuel) * 60.0, time, 0.001, what)
