extends "res://tests/support/handlers/watchful_suite.gd"
## A freed node, passed to any function that can take an object, never makes Pintle panic.

## Given arguments of exactly the declared types, GDScript calls by a faster way, with fewer checks.
const TYPED_CALL = """
static func run(node: {type}, values: Array) -> void:
	var freed: {freed_type} = RigidBody3D.new()
	freed.free()
	{callee}.{method}({arguments})
"""

var _ship


func _ready():
	_ship = Skirmish.add_ship(self, "Ship", 1, Vector3.ZERO)


func test_where_an_object_is_needed_it_is_an_error():
	await _check_errors(_call_untyped)


func test_from_typed_code_it_is_an_error_too():
	await _check_errors(_call_typed)


func test_as_the_source_of_a_hit_it_is_no_panic():
	await ticks(2)
	var outcomes = _pass_freed_node(func(argument): return argument.type == TYPE_NIL, _call_untyped)
	check("ModularShip.apply_hit" in outcomes, "functions")
	for row in outcomes:
		check(not "panic" in str(outcomes[row]), "%s: %s" % [row, outcomes[row]])
	await ticks(2)


func test_a_node_that_is_freed_after_it_was_assigned_reads_as_null():
	var other = Skirmish.add_ship(self, "Other", 2, Vector3(0, 0, -20))
	var turret = _ship.get_node("Turret")
	turret.enabled = true
	turret.target = other
	_ship.get_node("Hud").body = other
	await ticks(4)
	other.free()
	check_eq([turret.target, _ship.get_node("Hud").body], [null, null])
	await ticks(4)
	check_eq(turret.get_current_target(), null)


func _check_errors(caller):
	await ticks(2)
	var before = ShipState.capture(_ship)
	var outcomes = _pass_freed_node(_needs_node, caller)
	check("ShipState.capture" in outcomes and "ShipTurret.set_target" in outcomes, "functions")
	for row in outcomes:
		var errors = outcomes[row]
		check(errors and not "panic" in str(errors), "%s: an error, not %s" % [row, errors])
	check_eq(ShipState.capture(_ship), before, "the ship")


## A resource cannot be freed by hand.
func _needs_node(argument):
	var is_object = Arguments.takes_object(argument)
	return is_object and not ClassDB.is_parent_class(argument.class_name, "RefCounted")


## What each function logs, with a freed body for its first argument that passes `filter`.
func _pass_freed_node(filter, caller):
	var outcomes = {}
	for type in Api.classes():
		var nodes = _ship.find_children("*", type, true, false)
		var node = nodes[0] if nodes else null
		for method in Api.methods(type):
			var index = method.args.find_custom(filter)
			if index >= 0:
				caller.call(type, node, method, index)
				outcomes["%s.%s" % [type, method.name]] = take_errors()
	return outcomes


func _call_untyped(type, node, method, index):
	var arguments = Arguments.sound(node, method, _ship)
	arguments[index] = RigidBody3D.new()
	arguments[index].free()
	Arguments.invoke(type, node, method, arguments)


func _call_typed(type, node, method, index):
	var arguments = []
	for place in method.args.size():
		var declared = method.args[place].type
		var is_plain = declared not in [TYPE_NIL, TYPE_OBJECT]
		arguments.append(
			"values[%d]%s" % [place, " as " + type_string(declared) if is_plain else ""]
		)
	arguments[index] = "freed"
	var blanks = {
		type = type,
		freed_type =
		method.args[index].class_name if method.args[index].class_name else "PhysicsBody3D",
		callee = type if method.flags & METHOD_FLAG_STATIC else "node",
		method = method.name,
		arguments = ", ".join(arguments),
	}
	var script = GDScript.new()
	script.source_code = TYPED_CALL.format(blanks)
	if check_eq(script.reload(), OK, script.source_code):
		script.run(node, Arguments.sound(node, method, _ship))
