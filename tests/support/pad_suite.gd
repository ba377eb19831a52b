extends "res://tests/support/fleet_suite.gd"
## Crafts on pads. They pass through each other, so any number can share one piece of ground.

const CRAFT_MASSES = [1.0, 10000.0]
const EXTREME_MASSES = [1.0, 600000.0]
const CORNERS = [Vector3(-1, 0, -2), Vector3(1, 0, -2), Vector3(1, 0, 2), Vector3(-1, 0, 2)]


## A 2 × 0.4 × 4 m hull whose origin is in its underside, level with the pads.
class Craft:
	extends RigidBody3D
	var pads = []
	var drive
	var touched = false

	func tilt():
		return rad_to_deg(basis.y.angle_to(Vector3.UP))


## Runs every scenario, given a mass, side by side: for each mass, at each rate in turn.
## `build` lays the ground first.
func ride(scenarios, build = add_ground, masses = CRAFT_MASSES):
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


func add_craft(mass, at, pad_properties = {}, places = CORNERS):
	var craft = Craft.new()
	craft.mass = mass
	craft.position = at
	craft.collision_layer = 2
	craft.contact_monitor = true
	craft.max_contacts_reported = 1
	craft.body_entered.connect(func(_body): craft.touched = true)
	var hull = BoxShape3D.new()
	hull.size = Vector3(2, 0.4, 4)
	add_to(craft, CollisionShape3D, {shape = hull, position = Vector3(0, 0.2, 0)})
	for place in places:
		craft.pads.append(add_to(craft, HoverPad, pad_properties.merged({position = place})))
	add_child(craft)
	return craft


func add_racer(mass, at, drive_properties = {}, pad_properties = {}):
	var craft = add_craft(mass, at, pad_properties)
	var properties = drive_properties.merged({lift_mode = HoverDrive.LIFT_PADS})
	craft.drive = add_to(craft, HoverDrive, properties)
	return craft


## Adds a ribbon of ground between two rails, left and right as seen when driving along it.
func add_ribbon(left, right):
	var faces = PackedVector3Array()
	for i in left.size() - 1:
		faces.append_array([left[i], left[i + 1], right[i], right[i], left[i + 1], right[i + 1]])
	var shape = ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	var ground = add_to(self, StaticBody3D)
	add_to(ground, CollisionShape3D, {shape = shape})
	return ground


## Adds a ribbon along −Z. `profile` holds the distance along it and the height.
func add_lane(x, profile):
	var rail = func(point, side): return Vector3(x + side, point.y, -point.x)
	add_ribbon(profile.map(rail.bind(-10.0)), profile.map(rail.bind(10.0)))


## The greatest value that `measure` gives after any step of the next `duration` seconds.
func greatest(measure, duration):
	var most = -INF
	for tick in roundi(duration / step_length()):
		await ticks(1)
		most = maxf(most, measure.call())
	return most


## The upward force that the last step gave `node`.
func lift_of(node):
	for entry in ForceNode.get_forces(node.get_body()).forces:
		if entry.node == node:
			return entry.force.y
	return 0.0
