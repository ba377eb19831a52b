extends "res://tests/support/modular_suite.gd"
## Builds ships that come apart, and measures their momentum as the engine has it.


## Adds a weightless ship whose mass is its own doing, and returns its ModularShip.
func add_craft(mass = 10.0, properties = {}, at = Vector3.ZERO):
	return add_hull(properties.merged({name = "Hull", hull_mass = mass}), at)


## Separates a part, and returns its piece once that is in the tree.
func part_with(part, speed = 0.0):
	var piece = part.separate(speed)
	await ticks(1)
	return piece


func hull_of(piece):
	return piece.get_node("ModularShip")


## The bodies in the scene that are not about to be freed.
func bodies():
	return get_children().filter(
		func(node): return node is RigidBody3D and not node.is_queued_for_deletion()
	)


func center_of(body):
	return body.to_global(body.center_of_mass)


## The linear momentum of some bodies, and their angular momentum about their common centre.
func momenta(some):
	var mass = sum(some.map(func(body): return body.mass))
	var velocities = {}
	var center = Vector3.ZERO
	var linear = Vector3.ZERO
	for body in some:
		velocities[body] = _state(body, PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY)
		center += (center_of(body) - some[0].position) * body.mass / mass
		linear += velocities[body] * body.mass
	var angular = Vector3.ZERO
	for body in some:
		var spin = _state(body, PhysicsServer3D.BODY_STATE_ANGULAR_VELOCITY) * body.basis
		var lever = center_of(body) - some[0].position - center
		angular += body.basis * (body.inertia * spin)
		angular += lever.cross(velocities[body] - linear / mass) * body.mass
	return {linear = linear, angular = angular, mass = mass}


func _state(body, what):
	return PhysicsServer3D.body_get_state(body.get_rid(), what)
