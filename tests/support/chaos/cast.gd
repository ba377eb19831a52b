extends RefCounted
## The nodes that an episode plays with, and the making of random ones.

## A signal of one of the nodes has been emitted. `event` is as in "ShipPart.destroyed".
signal heard(event, emitter)

const Api = preload("../api.gd")

const MOST_NODES = 180

## Where new ships go. A handler may have freed it, or taken it out of the tree.
var level
## By class, its properties, its methods and the names of its signals.
var members = {}
var node_types = []

var _values
var _trace
var _nodes = []
var _serial = 0


func _init(values, trace):
	_values = values
	_trace = trace
	_values.nodes = alive
	for type in Api.classes():
		members[type] = {properties = Api.properties(type), methods = Api.methods(type)}
		members[type].signals = Api.signals(type).map(func(event): return event.name)
		if ClassDB.is_parent_class(type, "Node"):
			node_types.append(type)


func has_level():
	return is_instance_valid(level) and level.is_inside_tree()


func alive():
	_nodes = _nodes.filter(is_instance_valid)
	return _nodes


func bodies():
	return alive().filter(func(node): return node is RigidBody3D and node.is_inside_tree())


func ours(type = ""):
	return alive().filter(func(it): return it.is_class(type) if type else it.get_class() in members)


func adopt(node, parent):
	_serial += 1
	node.name = "N%d" % _serial
	watch(node)
	parent.add_child(node)
	return node


## Lets operations pick a piece, and its ModularShip, once that is in the tree.
func take_in(piece):
	if piece and not piece.is_node_ready() and not piece.has_connections("ready"):
		piece.ready.connect(func(): watch(piece), CONNECT_ONE_SHOT)


## Listens to `node` and all beneath it. Operations pick only those that are `fair_game`.
func watch(node, fair_game = true):
	if fair_game:
		_nodes.append(node)
	var events = []
	if node.get_class() in members:
		events = members[node.get_class()].signals
	elif node is RigidBody3D:
		events = ["body_entered", "sleeping_state_changed"]
	for event in events:
		node.connect(event, _on_signal.bind("%s.%s" % [node.get_class(), event], node))
	for child in node.get_children():
		watch(child, fair_game)


func build_ship():
	var body = VehicleBody3D.new() if _values.chance(0.1) else RigidBody3D.new()
	body.position = _values.offset(4.0)
	body.mass = _values.pick([0.01, 1.0, 500.0, 1e5])
	body.set_meta("throttle", 0.5)
	adopt(body, level)
	if _values.chance(0.8):
		add_shape(body, Vector3.ONE)
	if _values.chance(0.7):
		adopt(ModularShip.new(), body)
	var parents = [body]
	for index in _values.random.randi() % 14:
		parents.append(add_node(_values.pick(parents)))


func add_node(parent):
	if not is_instance_valid(parent) or alive().size() > MOST_NODES:
		return parent
	if _values.chance(0.1):
		return add_shape(parent, Vector3.ONE)
	var extras = ["Node3D", "MeshInstance3D", "ShipPart", "ShipPart", "ShipPart", "ForceNode"]
	var node = ClassDB.instantiate(_values.pick(node_types + extras))
	if node is Node3D:
		node.position = _values.offset(1.0)
	if node is ShipPart:
		node.shape = BoxShape3D.new()
		node.effects = _values.array(node.effects)
	if node.get_class() in members:
		for write in 4:
			write_to(node)
	return adopt(node, parent)


func add_shape(parent, size):
	var collision = CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	return adopt(collision, parent)


func write_to(object):
	var property = _values.pick(members[object.get_class()].properties)
	if property:
		var is_array = property.type == TYPE_ARRAY
		var value = _values.array(object.get(property.name)) if is_array else _values.of(property)
		_trace.remark(object, property.name, [value])
		object.set(property.name, value)


func _on_signal(...arguments):
	heard.emit(arguments[-2], arguments[-1])
