extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/run_on_separate_thread = true


func test_ships_park_and_fly_with_physics_on_its_own_thread():
	var parked = add_ship(HoverDrive)
	var flying = add_ship(HoverDrive, 500.0, {forward_input = 1.0})
	var engine = add_ship(RocketEngine, 500.0, {throttle = 1.0, air_density = 0.0})
	var lift = add_ship(ForceNode, 10.0, {force = Vector3(0, 98, 0)})
	await seconds(6.0)
	check_below(parked.get_body().position.length(), 0.001)
	check_below(lift.get_body().position.length(), 0.001)
	check(parked.get_body().sleeping)
	check_near(flying.get_body().linear_velocity, Vector3(0, 0, -25), 0.01)
	check_near(engine.get_body().linear_velocity.y, (19.62 - 9.8) * 6.0, 0.01)


func test_getters_and_setters_work_outside_the_physics_step():
	var drive = add_ship(HoverDrive, 2.0, {climb_input = 1.0})
	await seconds(6.0)
	await get_tree().process_frame
	check_near(drive.get_climb_rate(), 8.0, 0.01)
	check_near(ForceNode.get_forces(drive.get_body()).force.y, 2.0 * (9.8 + 0.8), 0.01)
	drive.enabled = false
	await seconds(1.0)
	check_below(drive.get_body().linear_velocity.y, 0.0)


func test_a_ship_may_be_built_on_a_worker_thread():
	var built = []
	var build = func():
		built.append(RigidBody3D.new())
		var part = add_to(built[0], ShipPart, {shape = BoxShape3D.new()})
		part.effects.append(PartEffect.new())
		part.effects.clear()
		add_to(built[0], HoverDrive, {climb_input = 1.0})
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(build))
	add_child(built[0])
	await seconds(6.0)
	check_near(built[0].linear_velocity.y, 8.0, 0.01)
