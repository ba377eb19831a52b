extends RefCounted
## What gameplay code does to ships from day to day, with random arguments.

var _values
var _trace
var _cast


func _init(values, trace, cast):
	_values = values
	_trace = trace
	_cast = cast


## Each operation, as many times as its weight. An operation takes a node that is in the tree.
func weighted() -> Array:
	var weights = {
		_write: 10,
		_call: 8,
		_hurt: 4,
		_separate: 1,
		_dock: 1,
		_stage: 1,
		_use_helper_class: 1,
		_save_or_restore: 2,
		_cast.add_node: 2,
		_queue_free: 1,
		_reparent: 2,
		_copy: 1,
		_pool: 1,
		_move: 2,
		_change_body: 2,
		_pause: 1,
	}
	var operations = []
	for operation in weights:
		for copy in weights[operation]:
			operations.append(operation)
	return operations


## Whether `operation` only calls Pintle. Inside the others, Godot itself may forbid an upheaval.
func only_calls_pintle(operation):
	return operation in [_write, _call, _hurt, _separate, _dock, _stage, _save_or_restore]


## Whether `operation` can take a body out of the physics, which Godot forbids in its callbacks.
func removes_bodies(operation):
	return operation in [_reparent, _pool, _change_body]


func _write(_node):
	var node = _values.pick(_cast.ours())
	if node:
		_cast.write_to(node)


func _call(_node):
	var node = _values.pick(_cast.ours())
	if node:
		_call_on(node, node.get_class())


func _call_on(object, type):
	var method = _values.pick(_cast.members[type].methods)
	if not method or method.args.any(func(argument): return argument.type == TYPE_ARRAY):
		return
	var arguments = method.args.map(_values.of)
	_trace.remark(object, method.name, arguments)
	var result
	if method.flags & METHOD_FLAG_STATIC:
		result = ClassDB.class_call_static.callv([type, method.name] + arguments)
	elif object:
		result = object.callv(method.name, arguments)
	if method.name == "instantiate" and result:
		_cast.adopt(result, _cast.level)


func _use_helper_class(_node):
	var type = _values.pick(
		_cast.members.keys().filter(func(it): return it not in _cast.node_types)
	)
	var object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	var part = _values.pick(_cast.ours("ShipPart"))
	if type == "PartEffect" and part and _values.pick(part.effects):
		object = part.effects.filter(is_instance_valid)[0]
	for step in 4:
		_call_on(object, type)


func _hurt(source):
	var victim = _values.pick(_cast.ours("ShipPart") + _cast.ours("ModularShip"))
	if victim and _values.chance(0.6):
		victim.apply_damage_from(_values.pick([5.0, 80.0, 500.0]), source)
	elif victim:
		victim.repair(100.0)


func _separate(_node):
	var part = _values.pick(_cast.ours("ShipPart"))
	if part and _values.chance(0.3):
		part.destroy_mode = ShipPart.DESTROY_SEVER
		part.destroy()
	elif part:
		_cast.take_in(part.separate(_values.pick([0.0, 3.0])))


func _dock(node):
	var ports = _cast.ours("ShipDock")
	if ports.size() < 4 and _cast.alive().size() < _cast.MOST_NODES:
		_cast.adopt(ShipDock.new(), node)
	elif ports and _values.chance(0.8):
		_values.pick(ports).dock(_values.pick(ports))
	elif ports:
		_values.pick(ports).release(_values.pick([0.0, 3.0]))


func _stage(_node):
	var hull = _values.pick(_cast.ours("ModularShip"))
	for node in _cast.ours("ShipPart") + _cast.ours("RocketEngine"):
		if hull and node.get_body() == hull.get_body() and _values.chance(0.3):
			node.stage = _values.pick([1, 2])
	if hull:
		hull.get_delta_v()
		hull.next_stage()


func _save_or_restore(_node):
	var body = _values.pick(_cast.bodies())
	if not body:
		return
	if body.has_meta("saved") and _values.chance(0.6):
		ShipState.restore(body, body.get_meta("saved"))
	else:
		body.set_meta("saved", ShipState.capture(body))
		_values.texts.append(body.get_meta("saved"))


func _queue_free(node):
	node.queue_free()


func _reparent(node):
	var parent = _values.pick(_cast.alive())
	if parent.is_inside_tree() and parent != node and not node.is_ancestor_of(parent):
		# A body beneath a wildly scaled node is Godot's problem, not ours.
		if not node is PhysicsBody3D or parent is PhysicsBody3D:
			node.reparent(parent, node is PhysicsBody3D)


func _copy(node):
	var descendants = node.find_children("*", "", true, false)
	if _cast.alive().size() + descendants.size() > _cast.MOST_NODES:
		return
	if _values.chance(0.5):
		_cast.adopt(_nudged(node.duplicate()), node.get_parent())
		return
	var cast = _cast.alive()
	for descendant in descendants:
		# Godot complains of packing a node whose owner is further up.
		if descendant in cast or descendant.owner and descendant.owner.is_ancestor_of(node):
			descendant.owner = node
	var scene = PackedScene.new()
	if scene.pack(node) == OK:
		_cast.adopt(_nudged(scene.instantiate()), node.get_parent())


## On GodotPhysics3D, two boxes in exactly the same pose can turn NaN, with or without Pintle.
func _nudged(copy):
	if copy is Node3D:
		copy.position += _values.offset(0.01)
	return copy


func _pool(node):
	var parent = node.get_parent()
	parent.remove_child(node)
	if is_instance_valid(node) and not node.get_parent():
		parent.add_child(node)


func _move(node):
	if node is Node3D and _values.chance(0.7):
		node.position = _values.offset(
			_values.pick([2.0, 2.0, 1e4]) if node is RigidBody3D else 2.0
		)
		node.rotation = _values.offset(2.0)
	elif node is Node3D:
		node.scale = Vector3.ONE * _values.pick([0.1, 1.0, 1.0, 3.0])


func _change_body(node):
	var body = _values.pick(_cast.bodies())
	var changes = [
		["freeze", _values.chance(0.3)],
		["sleeping", _values.chance(0.5)],
		["mass", _values.pick([0.01, 1.0, 1e5])],
		["gravity_scale", _values.pick([0.0, 1.0, -1.0, 5.0])],
		["linear_velocity", _values.offset(30.0)],
		["angular_velocity", _values.offset(3.0)],
		["lock_rotation", _values.chance(0.2)],
		["axis_lock_angular_x", _values.chance(0.3)],
		["metadata/throttle", _values.number()],
	]
	if body and _values.chance(0.1):
		body.set_multiplayer_authority(_values.pick([1, 1, 2]))
	elif _values.chance(0.1):
		node.process_mode = _values.pick([0, 0, 0, 1, 2, 3, 4])
	elif body:
		body.set.callv(_values.pick(changes))


func _pause(node):
	node.get_tree().paused = _values.chance(0.15)
