extends "res://tests/support/handlers/watchful_suite.gd"
## A worker thread that reaches for a ship in the tree gets one error, and the ship is untouched.

var _ship


func _ready():
	_ship = Skirmish.add_ship(self, "Ship", 1, Vector3.ZERO)


func test_every_write_is_refused():
	await ticks(2)
	for node in _one_of_each_class():
		for property in Api.properties(node.get_class()):
			var value = _other_than(node.get(property.name), property)
			_check_refused(node.set.bind(property.name, value), node, property.name)
	await _check_that_it_flies_on()


func test_every_method_that_acts_is_refused():
	await _try_methods(func(method): return not _only_reads(method))


func test_every_method_that_reads_is_refused():
	await _try_methods(_only_reads)


func test_saving_and_restoring_are_refused():
	await ticks(2)
	var text = ShipState.capture(_ship)
	_ship.get_node("Hull").health = 11.0
	_check_refused(func(): ShipState.capture(_ship), _ship.get_node("Hull"), "capture")
	_check_refused(func(): ShipState.restore(_ship, text), _ship.get_node("Hull"), "restore")
	await _check_that_it_flies_on()


func _try_methods(filter):
	await ticks(2)
	for node in _one_of_each_class():
		var type = node.get_class()
		for method in Api.methods(type).filter(filter):
			var arguments = Arguments.sound(node, method, _ship)
			var attempt = func(): Arguments.invoke(type, node, method, arguments)
			_check_refused(attempt, node, method.name)
	await _check_that_it_flies_on()


func _only_reads(method):
	return method.name.get_slice("_", 0) in ["get", "is", "find"]


func _one_of_each_class():
	var nodes = []
	for type in Api.classes():
		if ClassDB.is_parent_class(type, "Node"):
			var found = _ship.find_children("*", type, true, false)
			check(found, "the ship has a " + type)
			nodes += found.slice(0, 1)
	return nodes


func _other_than(value, property):
	match property.type:
		TYPE_BOOL:
			return not value
		TYPE_INT:
			return 0 if value else 1
		TYPE_FLOAT:
			return value / 2.0 if value else 0.5
		TYPE_OBJECT:
			return SphereShape3D.new() if property.class_name == &"Shape3D" else _ship
	var others = {
		TYPE_ARRAY: [] as Array[PartEffect],
		TYPE_COLOR: Color.AQUA,
		TYPE_DICTIONARY: {"mass": 5.0},
		TYPE_PACKED_STRING_ARRAY: PackedStringArray(["mass"]),
		TYPE_STRING_NAME: &"mass",
		TYPE_VECTOR2: Vector2(0.5, 0.25),
		TYPE_VECTOR3: Vector3(0.5, 0.25, 0),
	}
	return others[property.type]


func _check_refused(attempt, node, member):
	var row = "%s.%s" % [node.get_class(), member]
	var before = _state_of(node)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(attempt))
	var errors = take_errors()
	var clear = errors.size() == 1 and "main thread" in errors[0] and not "panic" in errors[0]
	check(clear, "%s: one error about the main thread, not %s" % [row, errors])
	check(_state_of(node) == before, row + ": nothing has changed")


func _state_of(node):
	var properties = Api.properties(node.get_class())
	var values = properties.map(func(property): return node.get(property.name))
	return [ShipState.capture(_ship), values.duplicate(true)]


func _check_that_it_flies_on():
	_ship.get_node("Pad").enabled = false
	_ship.get_node("Thrusters").enabled = false
	_ship.get_node("Rocket").enabled = false
	_ship.get_node("Hover").control(0.0, 1.0, 0.0)
	await seconds(5.0)
	check_near(_ship.linear_velocity, Vector3(0, 0, -25), 0.1, "at top speed")
