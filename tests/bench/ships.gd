extends RefCounted
## The ships that the benchmarks fly. Each is built from Pintle's nodes or from the baseline's.

const Hull := preload("hull.gd")
const ScriptForce := preload("baseline/force.gd")
const ScriptHover := preload("baseline/hover.gd")
const ScriptRocket := preload("baseline/rocket.gd")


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


static func parked(body: Hull) -> void:
	body.add_child(HoverDrive.new())


static func rocket(body: Hull, native: bool) -> void:
	body.rotation.x = 0.4
	add(body, RocketEngine.new() if native else ScriptRocket.new(), {throttle = 1.0})


static func add(parent: Node, node: Node, properties: Dictionary) -> Node:
	for property: StringName in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node
