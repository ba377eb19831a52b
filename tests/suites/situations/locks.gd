extends "res://tests/support/fleet_suite.gd"
## A drive spends nothing on an axis that its body cannot move along.


func add_locked(type, axis, properties = {}):
	var drive = add_ship(type, 50.0, properties)
	drive.get_body().set("axis_lock_linear_" + axis, true)
	drive.get_body().linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return drive


func test_thrusters_give_their_all_along_the_free_axis():
	var drive = add_locked(ThrusterDrive, "z")
	var thrusters = drive.fit_thrusters(10.0, false)
	drive.control(Vector3(1, 0, -1), Vector3.ZERO)
	await seconds(1.0)
	check_near(drive.get_body().linear_velocity, Vector3.RIGHT * (5.0 + 9.8), 0.3)
	check_near(thrusters[0].get_output(), 0.0, 1e-3, thrusters[0].name)


func test_thrusters_hold_no_weight_that_a_lock_holds():
	var drive = add_locked(ThrusterDrive, "y")
	var thrusters = drive.fit_thrusters(10.0, false)
	drive.control(Vector3(1, 1, 0), Vector3.ZERO)
	await seconds(1.0)
	check_near(drive.get_body().linear_velocity.x, 5.0 + 9.8, 0.3)
	drive.control(Vector3.UP, Vector3.ZERO)
	await seconds(5.0)
	for thruster in thrusters:
		check_near(thruster.get_output(), 0.0, 1e-3, thruster.name)
	drive.control(Vector3.ZERO, Vector3.ZERO)
	drive.get_body().axis_lock_linear_y = false
	await seconds(2.0)
	check_near(drive.get_body().position.y, 0.0, 0.02, "set free")


func test_a_drone_that_is_held_at_its_height_still_moves_by_tilting():
	var drive = add_locked(ThrusterDrive, "y", {auto_tilt = true, max_speed = 5.0})
	for corner in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
		add_to(drive, ForceNode, {allocated = true, force = Vector3.UP * 250, position = corner})
	drive.control(Vector3(0.6, 0.8, 0), Vector3.ZERO)
	await seconds(5.0)
	check_near(drive.get_body().linear_velocity, Vector3.RIGHT * 3.0, 0.05)


func test_a_hover_drive_keeps_its_acceleration_for_the_free_axis():
	var sideways = add_locked(HoverDrive, "x", {strafe_speed = 25.0, strafe_input = 1.0})
	var level = add_locked(HoverDrive, "y", {climb_speed = 25.0, climb_input = 1.0})
	for drive in [sideways, level]:
		drive.forward_input = 1.0
	await seconds(1.0)
	for drive in [sideways, level]:
		check_near(drive.get_body().linear_velocity, Vector3.FORWARD * 12.0, 0.05)
