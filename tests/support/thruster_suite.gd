extends "res://tests/support/fleet_suite.gd"
## Builds thruster ships whose abilities can be worked out by hand.

const AXES = [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]


## A drive on an undamped body with a radius of gyration of 1 m and no thrusters.
func add_hull(mass = 1.0, properties = {}, gravity_scale = 0.0):
	var drive = add_ship(ThrusterDrive, mass, properties)
	var body = drive.get_body()
	body.inertia = Vector3.ONE * mass
	body.gravity_scale = gravity_scale
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return drive


## `push` is what the thruster gives the ship, in m/s².
func add_thruster(drive, push, at = Vector3.ZERO):
	var body = drive.get_body()
	return add_to(body, ForceNode, {allocated = true, force = push * body.mass, position = at})


## 24 thrusters of 4 m/s²: for each half-axis, four that stand 1 m from it. That makes 16 m/s² along
## each axis and 16 rad/s² about it. The odd ones alone, or the even ones, give half of each push.
func add_full_ship(mass = 1.0, properties = {}, gravity_scale = 0.0):
	var drive = add_hull(mass, properties, gravity_scale)
	for axis in AXES:
		var side = Vector3(axis.y, axis.z, axis.x).abs()
		var other = Vector3(axis.z, axis.x, axis.y).abs()
		for at in [side, other, -side, -other]:
			add_thruster(drive, axis * 4.0, at - axis)
	return drive


func thrusters(drive):
	return drive.get_body().get_children().filter(func(node): return node is ForceNode)


func burn(drive):
	return thrusters(drive).reduce(func(sum, node): return sum + node.get_output(), 0.0)


func check_straight(body, what):
	var turned = body.quaternion.angle_to(Quaternion.IDENTITY)
	check_below(rad_to_deg(turned), 1.0, what + ": heading")
	var course = body.linear_velocity.angle_to(Vector3.FORWARD)
	check_below(rad_to_deg(course), 1.0, what + ": course")
