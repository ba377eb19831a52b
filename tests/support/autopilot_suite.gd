extends "res://tests/support/thruster_suite.gd"
## Ships with autopilots at their default settings, whose abilities can be worked out by hand.

const SHIP_MASSES = [1.0, 600000.0]
const GRAVITY = 9.8


## Keeps the velocity of the body above turning about +Y.
class Circling:
	extends Node
	var turn_rate

	func _physics_process(delta):
		var body = get_parent()
		var turned = body.linear_velocity.rotated(Vector3.UP, turn_rate * delta)
		body.apply_central_force((turned - body.linear_velocity) * body.mass / delta)


## Runs every scenario, given a mass, side by side: for both masses, at each rate in turn.
## `build` lays the scenery first.
func fly(scenarios, build = func(): pass, masses = SHIP_MASSES):
	for rate in RATES:
		await set_tick_rate(rate)
		build.call()
		var running = [masses.size() * scenarios.size()]
		for scenario in scenarios:
			for mass in masses:
				_run(scenario, mass, running)
		while running[0] > 0:
			await ticks(1)
		for child in get_children():
			child.free()


## Gives a drive's body an autopilot, which keeps the reasons of its failures in `failures`.
func add_pilot(drive, at = Vector3.ZERO):
	var body = drive.get_body()
	body.position = at
	var pilot = add_to(body, ShipAutopilot)
	pilot.set_meta("drive", drive)
	pilot.set_meta("failures", [])
	pilot.failed.connect(func(reason): failures(pilot).append(reason))
	return pilot


func failures(pilot):
	return pilot.get_meta("failures")


func drive_of(pilot):
	return pilot.get_meta("drive")


## 16 m/s² and 16 rad/s² every way, up to 50 m/s and 1.5 rad/s.
func add_fighter(mass, at = Vector3.ZERO, properties = {}, gravity_scale = 0.0):
	return add_pilot(add_full_ship(mass, properties, gravity_scale), at)


## 12 m/s², up to 25 m/s over the level and 8 m/s up and down.
func add_hover(mass, at = Vector3.ZERO, properties = {}):
	return add_pilot(add_ship(HoverDrive, mass, properties), at)


## Twice its weight in thrust, and a tank that never runs out unless `burn_time` is given.
func add_rocket(mass, at = Vector3.ZERO, properties = {}):
	return add_pilot(add_ship(RocketEngine, mass, properties.merged({burn_time = 0.0})), at)


## Four rotors that lift twice its weight, and nothing else.
func add_drone(mass, at = Vector3.ZERO, properties = {}):
	var drive = add_hull(mass, properties, 1.0)
	for place in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
		add_thruster(drive, Vector3.UP * GRAVITY / 2.0, place)
	return add_pilot(drive, at)


## One engine of `push` m/s², and gyros.
func add_dart(mass, at = Vector3.ZERO, push = 20.0, properties = {}):
	var drive = add_hull(mass, properties.merged({gyro_acceleration = 6.0}))
	add_thruster(drive, Vector3.FORWARD * push)
	return add_pilot(drive, at)


## A 2 × 0.4 × 4 m craft on four pads.
func add_racer(mass, at, properties = {}):
	var drive = add_ship(HoverDrive, mass, properties.merged({lift_mode = HoverDrive.LIFT_PADS}))
	var body = drive.get_body()
	body.collision_mask = 1
	body.get_child(0).shape.size = Vector3(2, 0.4, 4)
	for place in [Vector3(-1, 0, -2), Vector3(1, 0, -2), Vector3(1, 0, 2), Vector3(-1, 0, 2)]:
		add_to(body, HoverPad, {position = place + Vector3.DOWN * 0.2})
	return add_pilot(drive, at)


## Lets a ship collide with all on layer 1, and returns the list of what it touches.
func make_solid(pilot, layer = 1):
	var body = pilot.get_body()
	var touched = []
	body.collision_layer = layer
	body.collision_mask = 1 | layer
	pilot.avoid_mask = 1 | layer
	body.contact_monitor = true
	body.max_contacts_reported = 2
	body.body_entered.connect(touched.append)
	return touched


## Moves a body round a circle about +Y by forces, nose first, from now until it is freed.
func keep_circling(body, speed, turn_rate):
	body.linear_velocity = -body.basis.z * speed
	body.angular_velocity = Vector3.UP * turn_rate
	add_to(body, Circling, {turn_rate = turn_rate})


## A weightless, undamped box that collides with nothing.
func add_drifter(at, size = Vector3.ONE, layer = 0):
	var body = add_body(1e6, at)
	body.get_child(0).shape.size = size
	body.gravity_scale = 0.0
	body.collision_layer = layer
	body.collision_mask = 0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return body


## The least time to cover `distance` from rest to rest.
func best_time(distance, push, braking, cap):
	var peak = minf(cap, sqrt(2.0 * distance * push * braking / (push + braking)))
	return distance / peak + peak / (2.0 * push) + peak / (2.0 * braking)


## Sends a ship to `goal`, and returns the `time` until it arrived and its `overshoot` in the next
## `linger` seconds too.
func travel(pilot, goal, limit, linger = 2.0):
	var body = pilot.get_body()
	var way = body.position.direction_to(goal)
	var trip = {overshoot = 0.0, end = INF}
	var watch = func():
		trip.overshoot = maxf(trip.overshoot, (body.position - goal).dot(way))
		return pilot.has_arrived()
	pilot.go_to(goal)
	trip.time = await time_until(watch, limit)
	await time_until(func(): return watch.call() and false, linger)
	check_eq(failures(pilot), [], label(body.mass))
	return trip


## Checks a figure, and prints it for a run with `--nocapture`.
func figure(actual, limit, message):
	print("%s: %.3f, of at most %.3f" % [message, actual, limit])
	check_below(actual, limit, message)
