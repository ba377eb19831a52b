extends RefCounted
## Scenes for `projectile_scene`, none with a script.


## One engine of 80 m/s², and gyros.
static func dart():
	var body = _new_body("Dart")
	var drive = {gyro_acceleration = 20.0, max_speed = 150.0, max_turn_rate = 4.0}
	_fit(body, "Drive", ThrusterDrive, drive)
	_fit(body, "Engine", ForceNode, {allocated = true, force = Vector3.FORWARD * 800.0})
	_fit(body, "Autopilot", ShipAutopilot)
	return pack(body)


## A RocketEngine of 8 g, whose nose is +Y.
static func rocket():
	var body = _new_body("Rocket")
	_fit(body, "Drive", RocketEngine, {thrust = 8.0, steer_rate = 3.0, burn_time = 10.0})
	_fit(body, "Autopilot", ShipAutopilot)
	return pack(body)


static func mine():
	return pack(_new_body("Mine"))


## Frees `root`.
static func pack(root):
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


static func _new_body(title):
	var body = RigidBody3D.new()
	body.name = title
	body.mass = 10.0
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	_fit(body, "Shape", CollisionShape3D, {shape = BoxShape3D.new()})
	return body


static func _fit(body, title, type, properties = {}):
	var node = type.new()
	node.name = title
	for property in properties:
		node.set(property, properties[property])
	body.add_child(node)
	node.owner = body
