extends RefCounted
## The ships that the benchmarks fly. Each is built from Pintle's nodes or from the baseline's.

const Hull := preload("hull.gd")
const ScriptForce := preload("baseline/force.gd")
const ScriptHover := preload("baseline/hover.gd")
const ScriptPad := preload("baseline/pad.gd")
const ScriptRocket := preload("baseline/rocket.gd")
const ScriptThruster := preload("baseline/thruster.gd")
const ScriptThrusterDrive := preload("baseline/thruster_drive.gd")


static func drifting(body: Hull) -> void:
	body.linear_velocity = Vector3.FORWARD * 25.0


static func forces(body: Hull, native: bool) -> void:
	for index in 16:
		var side := Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 16.0)
		var settings := {position = side, force = Vector3.UP + side * 0.1 + Vector3.BACK * 0.05}
		if native:
			settings.scale_value = &"throttle"
		add(body, ForceNode.new() if native else ScriptForce.new(), settings)


static func vary_throttle(body: Hull, time: float) -> void:
	body.throttle = 0.7 + 0.2 * sin(time * 5.0)


static func hover(body: Hull, native: bool) -> void:
	var inputs := {climb_input = 0.2, forward_input = 1.0, turn_input = 0.3}
	add(body, HoverDrive.new() if native else ScriptHover.new(), inputs)


## A hover ship at full speed, in a fleet whose halves fly through each other. It flies by an
## autopilot, or by inputs that stand.
static func crossing(body: Hull, piloted: bool) -> void:
	var side := 1.0 if body.position.z < 210.0 else -1.0
	body.position.y += 40.0 + 10.0 * sin(body.position.x * 7.0 + body.position.z)
	body.rotation.y = PI * maxf(side, 0.0)
	body.linear_velocity = Vector3.BACK * side * 25.0
	add(body, HoverDrive.new(), {forward_input = 1.0})
	if piloted:
		var goal := body.position + Vector3.BACK * side * 1000.0
		add(body, ShipAutopilot.new(), {order = ShipAutopilot.ORDER_GO_TO, destination = goal})


## The same on 24 thrusters.
static func crossing_on_thrusters(body: Hull, piloted: bool) -> void:
	crossing(body, piloted)
	body.get_child(1).free()
	thrusters(body, true)
	body.drive.set(&"linear_input", Vector3.FORWARD)


static func parked(body: Hull) -> void:
	body.add_child(HoverDrive.new())


static func rocket(body: Hull, native: bool) -> void:
	body.rotation.x = 0.4
	add(
		body,
		RocketEngine.new() if native else ScriptRocket.new(),
		{throttle = 1.0, burn_time = 1e3}
	)


## The same rocket with a real thrust, on a tank at `place` that lasts for `time` seconds.
static func tanked(body: Hull, _native: bool, place: Vector3, time: float) -> void:
	body.rotation.x = 0.4
	add(body, PropellantTank.new(), {capacity = 3.0, position = place})
	var engine := {throttle = 1.0, thrust_force = 80.0, specific_impulse = 80.0 * time / 29.42}
	add(body, RocketEngine.new(), engine)


## Four thrusters of 6 m/s² for each half-axis.
static func thrusters(body: Hull, native: bool) -> void:
	body.inertia = Vector3.ONE
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		for push: Vector3 in [axis, -axis]:
			for corner in 4:
				var side := Vector3(axis.y, axis.z, axis.x).rotated(axis, corner * TAU / 4.0)
				var settings := {position = side - push, force = push * 6.0}
				if native:
					settings.allocated = true
				add(body, ForceNode.new() if native else ScriptThruster.new(), settings)
	body.drive = add(body, ThrusterDrive.new() if native else ScriptThrusterDrive.new(), {})


static func vary_course(body: Hull, time: float) -> void:
	body.drive.linear_input = Vector3(0.1 * sin(time * 3.0), 0.1 * cos(time * 2.0), -0.3)
	body.drive.angular_input = Vector3(sin(time * 2.0), cos(time * 3.0), sin(time)) * 0.4


## Gliding over the ground, and rising to its height.
static func pads(body: Hull, native: bool) -> void:
	body.position.y = Hull.GROUND + 0.8
	body.inertia = Vector3.ONE
	body.linear_velocity = Vector3.FORWARD * 2.0
	for corner: Vector3 in [Vector3(1, 0, 1), Vector3(1, 0, -1)]:
		for side: Vector3 in [corner, -corner]:
			var pad: Node = ClassDB.instantiate(&"HoverPad") if native else ScriptPad.new()
			add(body, pad, {position = side})


## A flying ship that carries 100 parts, or as many plain nodes.
static func cargo(body: Hull, native: bool) -> void:
	hover(body, true)
	body.add_child(ModularShip.new())
	for index in 100:
		body.add_child(ShipPart.new() if native else Node3D.new())


## A parked ship of 20 parts. Each has a CollisionShape3D, whose changes Godot does not announce.
static func moored(body: Hull) -> void:
	parked(body)
	body.add_child(ModularShip.new())
	var shape := BoxShape3D.new()
	for index in 20:
		var part := add(body, ShipPart.new(), {position = Vector3.UP * index})
		add(part, CollisionShape3D.new(), {shape = shape})


## A weightless ship of `count` boxes, each a part with a mass.
static func modular(count: int) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.gravity_scale = 0.0
	add(body, ModularShip.new(), {hull_mass = 100.0, max_health = 1e9})
	var shape := BoxShape3D.new()
	for index in count:
		var place := Vector3(index % 10, index / 10 % 10, index / 100)
		add(body, ShipPart.new(), {shape = shape, mass = 5.0, position = place, max_health = 1e6})
	return body


static func add(parent: Node, node: Node, properties: Dictionary) -> Node:
	for property: StringName in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node
