extends SubViewport
## One seeded run of random gameplay code against random ships, in a world of its own.

const Api = preload("../api.gd")
const Values = preload("values.gd")

const SHIPS = 4
const MOST_NODES = 120
const DEEPEST_HANDLER = 3

## A line for each operation, and each body's state at the end.
var trace = []
## What went wrong, if anything did.
var faults = []

var _values = Values.new()
var _members = {}
var _node_types = []
var _nodes = []
var _earlier = {}
var _depth = 0
var _serial = 0
var _operations = []


func _init(episode_seed):
	name = "Episode"
	own_world_3d = true
	_values.random.seed = episode_seed
	_values.nodes = _alive
	for type in Api.classes():
		_members[type] = {properties = Api.properties(type), methods = Api.methods(type)}
		if ClassDB.is_parent_class(type, "Node"):
			_node_types.append(type)
	var weights = {
		_write: 10,
		_call: 8,
		_hurt: 4,
		_use_helper_class: 1,
		_save_or_restore: 2,
		_add_node: 2,
		_queue_free: 1,
		_reparent: 2,
		_copy: 1,
		_pool: 1,
		_move: 2,
		_change_body: 2,
		_pause: 1,
	}
	for operation in weights:
		for copy in weights[operation]:
			_operations.append(operation)


## Runs until `count` operations are done, those inside signal handlers included.
func play(count):
	var ground = _adopt(StaticBody3D.new(), self)
	_add_shape(ground, Vector3(200, 1, 200)).position.y = -4.0
	while trace.size() < count and faults.is_empty():
		while _bodies().size() < SHIPS:
			_build_ship()
		for operation in _values.random.randi() % 12:
			_operate()
		if _values.chance(0.1):
			_free_outright()
		await get_tree().physics_frame
		_check_bodies()
	get_tree().paused = false
	for body in _bodies():
		trace.append(var_to_bytes([body.transform, body.linear_velocity]).hex_encode())
	# From here on, handlers do nothing.
	_depth = DEEPEST_HANDLER


func _operate():
	var node = _values.pick(_alive())
	if node and node.is_inside_tree() and _depth < DEEPEST_HANDLER:
		var operation = _values.pick(_operations)
		_note(operation.get_method(), node)
		_depth += 1
		operation.call(node)
		_depth -= 1


func _note(operation, node):
	trace.append([operation, node.get_class(), _nodes.find(node)])
	if OS.has_environment("PINTLE_CHAOS_TRACE"):
		print("  ".repeat(_depth), operation, " ", node)


func _on_signal(..._arguments):
	if _values.chance(0.5):
		_operate()


func _alive():
	_nodes = _nodes.filter(is_instance_valid)
	return _nodes


func _bodies():
	return _alive().filter(func(node): return node is RigidBody3D and node.is_inside_tree())


func _ours(type = ""):
	return _alive().filter(
		func(it): return it.is_class(type) if type else it.get_class() in _members
	)


func _check_bodies():
	for body in find_children("*", "RigidBody3D", true, false):
		var motion = body.linear_velocity + body.angular_velocity
		if not (body.global_transform.is_finite() and motion.is_finite()):
			faults.append("%s is not finite. A tick earlier: %s" % [body, _earlier.get(body)])
		var mass = [body.mass, body.inertia, body.center_of_mass]
		_earlier[body] = [body.global_transform, body.linear_velocity, body.angular_velocity, mass]


func _adopt(node, parent):
	_serial += 1
	node.name = "N%d" % _serial
	_watch(node)
	parent.add_child(node)
	return node


func _watch(node):
	_nodes.append(node)
	if node.get_class() in _members:
		for event in Api.signals(node.get_class()):
			node.connect(event.name, _on_signal)
	elif node is RigidBody3D:
		node.body_entered.connect(_on_signal)
		node.sleeping_state_changed.connect(_on_signal)
	for child in node.get_children():
		_watch(child)


func _add_shape(parent, size):
	var collision = CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	return _adopt(collision, parent)


func _build_ship():
	var body = VehicleBody3D.new() if _values.chance(0.1) else RigidBody3D.new()
	body.position = _values.offset(4.0)
	body.mass = _values.pick([0.01, 1.0, 500.0, 1e5])
	body.set_meta("throttle", 0.5)
	_adopt(body, self)
	if _values.chance(0.8):
		_add_shape(body, Vector3.ONE)
	if _values.chance(0.7):
		_adopt(ModularShip.new(), body)
	var parents = [body]
	for index in _values.random.randi() % 14:
		parents.append(_add_node(_values.pick(parents)))


func _add_node(parent):
	if not is_instance_valid(parent) or _alive().size() > MOST_NODES:
		return parent
	if _values.chance(0.1):
		return _add_shape(parent, Vector3.ONE)
	var extras = ["Node3D", "MeshInstance3D", "ShipPart", "ShipPart", "ShipPart", "ForceNode"]
	var node = ClassDB.instantiate(_values.pick(_node_types + extras))
	if node is Node3D:
		node.position = _values.offset(1.0)
	if node is ShipPart:
		node.shape = BoxShape3D.new()
		node.effects = _values.array(node.effects)
	if node.get_class() in _members:
		for write in 4:
			_write_to(node)
	return _adopt(node, parent)


func _write(_node):
	var node = _values.pick(_ours())
	if node:
		_write_to(node)


func _write_to(object):
	var property = _values.pick(_members[object.get_class()].properties)
	if property:
		var is_array = property.type == TYPE_ARRAY
		var value = _values.array(object.get(property.name)) if is_array else _values.of(property)
		_remark(object, property.name, [value])
		object.set(property.name, value)


func _call(_node):
	var node = _values.pick(_ours())
	if node:
		_call_on(node, node.get_class())


func _call_on(object, type):
	var method = _values.pick(_members[type].methods)
	if not method or method.args.any(func(argument): return argument.type == TYPE_ARRAY):
		return
	var arguments = method.args.map(_values.of)
	_remark(object, method.name, arguments)
	var result
	if method.flags & METHOD_FLAG_STATIC:
		result = ClassDB.class_call_static.callv([type, method.name] + arguments)
	elif object:
		result = object.callv(method.name, arguments)
	if result is Node and not result.get_parent() and method.name == "instantiate":
		_adopt(result, self)


func _remark(object, member, arguments):
	if OS.has_environment("PINTLE_CHAOS_TRACE"):
		print("  ".repeat(_depth), "  ", object, ".", member, str(arguments).left(200))


func _use_helper_class(_node):
	var type = _values.pick(_members.keys().filter(func(it): return it not in _node_types))
	var object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	var part = _values.pick(_ours("ShipPart"))
	if type == "PartEffect" and part and _values.pick(part.effects):
		object = part.effects.filter(is_instance_valid)[0]
	for step in 4:
		_call_on(object, type)


func _hurt(source):
	var victim = _values.pick(_ours("ShipPart") + _ours("ModularShip"))
	if victim and _values.chance(0.6):
		victim.apply_damage_from(_values.pick([5.0, 80.0, 500.0]), source)
	elif victim:
		victim.repair(100.0)


func _save_or_restore(_node):
	var body = _values.pick(_bodies())
	if not body:
		return
	if body.has_meta("saved") and _values.chance(0.6):
		ShipState.restore(body, body.get_meta("saved"))
	else:
		body.set_meta("saved", ShipState.capture(body))
		_values.texts.append(body.get_meta("saved"))


func _queue_free(node):
	node.queue_free()


func _free_outright():
	var node = _values.pick(_alive())
	if node:
		_note("free", node)
		node.free()


func _reparent(node):
	var parent = _values.pick(_alive())
	if parent.is_inside_tree() and parent != node and not node.is_ancestor_of(parent):
		# A body beneath a wildly scaled node is Godot's problem, not ours.
		if not node is PhysicsBody3D or parent is PhysicsBody3D:
			node.reparent(parent, node is PhysicsBody3D)


func _copy(node):
	var descendants = node.find_children("*", "", true, false)
	if _alive().size() + descendants.size() > MOST_NODES:
		return
	if _values.chance(0.5):
		_adopt(_nudged(node.duplicate()), node.get_parent())
		return
	for descendant in descendants.filter(_nodes.has):
		descendant.owner = node
	var scene = PackedScene.new()
	if scene.pack(node) == OK:
		_adopt(_nudged(scene.instantiate()), node.get_parent())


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
	var body = _values.pick(_bodies())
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


func _pause(_node):
	get_tree().paused = _values.chance(0.15)
