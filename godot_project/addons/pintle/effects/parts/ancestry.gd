extends RefCounted
## Finds what an effect belongs to, so that effects need no wiring.


## The nearest ForceNode, RocketEngine or HoverDrive above [param effect], or null.
static func find_engine(effect: Node) -> Node3D:
	var node: Node = effect.get_parent()
	while node != null and not (node is ForceNode or node is RocketEngine or node is HoverDrive):
		node = node.get_parent()
	return node as Node3D


## The nearest HoverPad above [param effect], or null.
static func find_pad(effect: Node) -> HoverPad:
	var node: Node = effect.get_parent()
	while node != null and not node is HoverPad:
		node = node.get_parent()
	return node as HoverPad


## The nearest physics body at or above [param node], or null.
static func find_body(node: Node) -> PhysicsBody3D:
	while node != null and not node is PhysicsBody3D:
		node = node.get_parent()
	return node as PhysicsBody3D


## How hard an engine works: 0 when off and 1 at full throttle.
static func get_effort(engine: Node3D) -> float:
	var force := engine as ForceNode
	if force != null:
		return absf(force.get_output())
	var rocket := engine as RocketEngine
	if rocket != null:
		return rocket.throttle if rocket.is_burning() else 0.0
	var drive := engine as HoverDrive
	if drive == null or not drive.is_powered():
		return 0.0
	return lerpf(0.2, 1.0, maxf(drive.forward_input, 0.0) if drive.piloted else 0.0)
