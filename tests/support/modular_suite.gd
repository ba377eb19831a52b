extends "res://tests/support/fleet_suite.gd"
## Builds weightless, undamped ships out of 1 m boxes.


## Adds a body with a box for its hull, and returns its ModularShip.
func add_hull(properties = {}, at = Vector3.ZERO):
	return add_to(add_floating_body(at), ModularShip, properties)


func add_floating_body(at = Vector3.ZERO):
	var body = add_body(10.0, at)
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return body


## Adds a part with no shape. Given a ModularShip, it goes under the ship's body.
func add_part(parent, properties = {}):
	return add_to(parent.get_body() if parent is ModularShip else parent, ShipPart, properties)


## Adds a part that is a box.
func add_block(parent, at, properties = {}):
	return add_part(parent, properties.merged({position = at, shape = BoxShape3D.new()}))


func effect(target, property, operation, value = 0.0, more = {}):
	var made = PartEffect.new()
	var properties = {target = target, property = property, operation = operation, value = value}
	for key in properties.merged(more):
		made.set(key, properties.merged(more)[key])
	return made


func effects(list) -> Array[PartEffect]:
	var typed: Array[PartEffect] = []
	typed.assign(list)
	return typed


## An array that gains the first argument of each emission.
func record(source: Signal):
	var seen = []
	source.connect(func(first = null, _second = null): seen.append(first))
	return seen


func sum(amounts):
	return amounts.reduce(func(total, amount): return total + amount, 0.0)


## Casts a ray down through a point.
func ray_at(point):
	var query = PhysicsRayQueryParameters3D.create(point + Vector3.UP * 3, point)
	return get_world_3d().direct_space_state.intersect_ray(query)


func part_under(point):
	var hit = ray_at(point)
	return ShipPart.find_part(hit.collider, hit.shape) if hit else null
