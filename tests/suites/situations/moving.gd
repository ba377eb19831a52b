extends "res://tests/support/fleet_suite.gd"
# setting: physics/common/physics_interpolation = true
## Ships that are moved, carried, pooled or far away.


func test_an_origin_shift_at_speed_changes_nothing_but_the_position():
	var shifted = _add_cruising_ship()
	var twin = _add_cruising_ship()
	await seconds(3.0)
	shifted.position += Vector3(-500, 40, 900)
	shifted.reset_physics_interpolation()
	await seconds(2.0)
	check_near(shifted.position - twin.position, Vector3(-500, 40, 900), 0.01)
	check_near(shifted.linear_velocity, twin.linear_velocity, 0.001)
	check_near(shifted.angular_velocity, twin.angular_velocity, 0.001)


func test_a_teleport_that_turns_the_ship_counts_on_the_same_tick():
	set_gravity(Vector3.ZERO)
	var body = add_ship(ForceNode, 1.0, {force = Vector3(0, 60, 0)}).get_body()
	await ticks(3)
	body.transform = Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(100, 0, 0))
	body.linear_velocity = Vector3.ZERO
	await ticks(1)
	check_near(body.linear_velocity, Vector3.LEFT, 1e-4)


func test_a_parked_ship_that_is_teleported_stays_put_and_levels():
	var body = add_ship(HoverDrive).get_body()
	await seconds(2.0)
	body.transform = Transform3D(Basis(Vector3.BACK, 1.0), Vector3(100, 50, 0))
	await seconds(4.0)
	check_near(body.position, Vector3(100, 50, 0), 0.001)
	check_near(body.basis.y, Vector3.UP, 0.006)
	check(body.sleeping)


func test_ten_kilometres_out_a_balanced_ship_picks_up_no_spin():
	set_gravity(Vector3.ZERO)
	var offset = Vector3(0.37, 0.0, -0.21)
	for centre in [Vector3.ZERO, offset]:
		var body = add_body(1000.0, Vector3(10000, 3000, -8000))
		body.rotation = Vector3(0.3, 0.7, 1.1)
		body.get_child(0).position = centre
		for side in [-1, 1]:
			add_to(
				body,
				ForceNode,
				{force = Vector3(0, 5000, 0), position = centre + Vector3(side, 0, 0)}
			)
		await seconds(5.0)
		check_above(body.linear_velocity.length(), 39.0)
		check_below(body.angular_velocity.length(), 0.002, centre)
		body.free()


func test_a_ship_carried_by_another_keeps_its_own_nodes():
	var carrier = add_ship(HoverDrive, 1000.0, {climb_input = 1.0}).get_body()
	var shuttle = add_ship(HoverDrive, 10.0, {forward_input = 1.0}).get_body()
	shuttle.freeze = true
	shuttle.reparent(carrier)
	await seconds(5.0)
	check_near(carrier.linear_velocity, Vector3(0, 8, 0), 0.01)
	check_near(shuttle.position, Vector3.ZERO, 1e-4, "docked")
	shuttle.freeze = false
	await seconds(7.0)
	check_near(shuttle.linear_velocity, Vector3(0, 0, -25), 0.01, "launched, still a child")
	check_near(carrier.linear_velocity, Vector3(0, 8, 0), 0.01)


func test_a_pooled_ship_is_as_good_as_new_each_time():
	var drive = add_ship(HoverDrive)
	var body = drive.get_body()
	await ticks(2)
	var children = body.get_child_count(true)
	for turn in 40:
		remove_child(body)
		await ticks(turn % 3)
		body.position = Vector3(turn, 0, 0)
		add_child(body)
		await ticks([0, 1, 2, 45][turn % 4])
		check_near(body.position, Vector3(turn, 0, 0), 0.001, turn)
	check_eq(body.get_child_count(true), children)
	remove_child(body)
	drive.enabled = false
	add_child(body)
	await seconds(1.0)
	check_near(body.linear_velocity.y, -98.0 * (1.0 - exp(-0.1)), 0.02, "its weight is back")


func test_a_ship_in_a_viewport_feels_that_world():
	var viewport = add_to(self, SubViewport, {own_world_3d = true})
	var space = viewport.find_world_3d().space
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 3.0)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR, Vector3.LEFT)
	var body = add_ship(HoverDrive, 1.0, {climb_input = 1.0}).get_body()
	body.reparent(viewport)
	await seconds(6.0)
	check_near(body.linear_velocity, Vector3(8, 0, 0), 0.01)
	check_near(body.basis.y, Vector3.RIGHT, 0.01)


func _add_cruising_ship():
	var body = add_ship(HoverDrive, 100.0, {forward_input = 1.0, turn_input = 0.2}).get_body()
	add_to(body, ForceNode, {force = Vector3(0, 50, 0), position = Vector3(1, 0, 0)})
	return body
