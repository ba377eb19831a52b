extends "res://tests/support/autopilot_suite.gd"
## Builds weightless, undamped ships with ports, and measures them as the engine has them.


## Adds a port that faces along `way`. Its top is up, or forward if it faces up or down.
func add_port(parent, at, way, properties = {}):
	var top = Vector3.UP if is_zero_approx(way.y) else Vector3.FORWARD
	var pose = Transform3D(Basis.looking_at(way, top), at)
	return add_to(parent, ShipDock, properties.merged({transform = pose, name = "Port"}))


## A 1 m box with a radius of gyration of 1 m, which collides with nothing.
func add_crate(mass, at = Vector3.ZERO):
	var body = add_drifter(at)
	body.mass = mass
	body.inertia = Vector3.ONE * mass
	return body


## Docks a crate on the right of `body`, with its centre `reach` m from that one's. Returns the port
## of `body`.
func add_cargo(body, mass, reach = 3.0):
	var crate = add_crate(mass, body.to_global(Vector3.RIGHT * reach))
	crate.basis = body.basis
	crate.linear_velocity = body.linear_velocity
	var port = add_port(body, Vector3.RIGHT * (reach - 0.5), Vector3.RIGHT)
	check_eq(port.dock(add_port(crate, Vector3.LEFT * 0.5, Vector3.LEFT)), OK)
	return port


func guest_of(port):
	return port.get_partner().get_body()


## How far a docked pair is from meeting squarely, at the ports and 1 m in front of them.
func play_of(port):
	var seen = port.global_transform.affine_inverse() * port.get_partner().global_transform
	return maxf(seen.origin.length(), (seen * Vector3.BACK).distance_to(Vector3.FORWARD))


## The most of that in the next `duration` seconds.
func worst_play(port, duration):
	var worst = 0.0
	for step in roundi(duration / step_length()):
		await ticks(1)
		worst = maxf(worst, play_of(port))
	return worst


## The linear momentum of some crates, and their angular momentum about their common centre.
func momenta(some):
	var mass = 0.0
	var center = Vector3.ZERO
	var linear = Vector3.ZERO
	for body in some:
		mass += body.mass
		center += (body.position - some[0].position) * body.mass
		linear += body.linear_velocity * body.mass
	var angular = Vector3.ZERO
	for body in some:
		var lever = body.position - some[0].position - center / mass
		angular += body.angular_velocity * body.inertia.x
		angular += lever.cross(body.linear_velocity - linear / mass) * body.mass
	return {linear = linear, angular = angular}


func figure(actual, limit, message):
	print("%s: %.6f / %.3f" % [message, actual, limit])
	check_below(actual, limit, message)


## An array that gains the first argument of each emission.
func record(source: Signal):
	var seen = []
	source.connect(func(first = null): seen.append(first))
	return seen
