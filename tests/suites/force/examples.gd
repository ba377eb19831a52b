extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/default_gravity = 9.81
## Each example is stated for 10 kg, and scaled to the mass under test.


class Hull:
	extends RigidBody3D
	var throttle = 0.0


func test_a_crate_is_held_up():
	await at_each_rate(_crate)


func _crate(mass):
	var lift = {force = Vector3(0, 9.81 * mass, 0), space = ForceNode.SPACE_WORLD}
	var body = add_ship(ForceNode, mass, lift).get_body()
	body.rotation = Vector3(1, 2, 3)
	await seconds(3.0)
	check_below(body.position.length(), 0.001, label(mass))


func test_two_thrusters_follow_one_throttle():
	await at_each_rate(_rocket)


func _rocket(mass):
	var hull = add_to(self, Hull, {mass = mass, collision_mask = 0})
	add_to(hull, CollisionShape3D, {shape = BoxShape3D.new()})
	for x in [-1, 1]:
		var thruster = {force = Vector3(0, 60 * mass, 0), scale_value = &"throttle"}
		add_to(hull, ForceNode, thruster).position = Vector3(x, -2, 0)
	hull.throttle = 0.8
	await seconds(1.0)
	check_near(hull.linear_velocity, Vector3.UP * _damped(96.0 - 9.81, 1.0), 0.01, label(mass))
	check_near(hull.angular_velocity, Vector3.ZERO, 1e-4, label(mass))


func test_wind_pushes_a_sail_one_way_however_it_turns():
	await at_each_rate(_sail)


func _sail(mass):
	var wind = {force = Vector3(1.2 * mass, 0, 0), space = ForceNode.SPACE_WORLD}
	var body = add_ship(ForceNode, mass, wind).get_body()
	body.angular_velocity = Vector3(0, 3, 0)
	await seconds(2.0)
	check_near(body.linear_velocity.x, _damped(1.2, 2.0), 0.001, label(mass))
	check_near(body.linear_velocity.z, 0.0, 1e-5, label(mass))


func test_two_pads_at_opposite_corners_lift_level():
	await at_each_rate(_hovercraft)


func _hovercraft(mass):
	var pad = {force = Vector3(0, 15 * mass, 0), space = ForceNode.SPACE_WORLD}
	var body = add_ship(ForceNode, mass, pad.merged({point = Vector3(1, 0, 1)})).get_body()
	var back = add_to(body, ForceNode, pad.merged({point = Vector3(-1, 0, -1)}))
	await seconds(1.0)
	check_near(body.linear_velocity, Vector3.UP * _damped(30.0 - 9.81, 1.0), 0.01, label(mass))
	check_near(body.angular_velocity, Vector3.ZERO, 1e-4, label(mass))
	back.enabled = false
	await ticks(1)
	# A 1 m cube's inertia is m/6.
	check_near(body.angular_velocity, Vector3(-1, 0, 1) * 90.0 * step_length(), 0.001, label(mass))


func test_a_weak_force_never_stalls():
	set_gravity(Vector3.ZERO)
	await at_each_rate(_breeze)


func _breeze(mass):
	var body = add_ship(ForceNode, mass, {force = Vector3(0.001 * mass, 0, 0)}).get_body()
	await seconds(10.0)
	check_near(body.linear_velocity.x, _damped(0.001, 10.0), 1e-5, label(mass))


## The speed after `time`, from the geometric series of v ← v·(1 − 0.1·dt) + a·dt.
func _damped(acceleration, time):
	return acceleration * (1.0 - pow(1.0 - 0.1 * step_length(), time / step_length())) / 0.1
