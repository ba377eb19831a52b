extends "res://tests/support/modular_suite.gd"
# setting: physics/3d/run_on_separate_thread = true


func test_a_part_is_struck_and_thrown_off_with_physics_on_its_own_thread():
	var ship = add_hull({hull_mass = 10.0, collision_damage = 2.0})
	var settings = {mass = 10.0, damage_absorption = 1.0, destroy_mode = ShipPart.DESTROY_DETACH}
	var part = add_block(ship, Vector3(2, 0, 0), settings)
	part.debris_speed = 0.0
	var debris = record(part.detached)
	var body = ship.get_body()
	add_ground(Vector3(2, 9, 9), Transform3D(Basis.IDENTITY, Vector3(5, 0, 0)))
	body.linear_velocity = Vector3(8, 0, 0)
	await seconds(0.5)
	check_near(part.health, 90.0, 0.01)
	body.position = Vector3(-20, 0, 0)
	body.rotation = Vector3.ZERO
	body.linear_velocity = Vector3.ZERO
	body.angular_velocity = Vector3(0, 1, 0)
	await ticks(2)
	await get_tree().process_frame
	part.destroy()
	await ticks(5)
	check_near(debris[0].linear_velocity.length(), 1.0, 0.001)
	check_near(debris[0].linear_velocity + body.linear_velocity, Vector3.ZERO, 0.001)
