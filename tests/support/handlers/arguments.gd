extends RefCounted
## Arguments that a method accepts without complaint, whichever method it is.

const BY_TYPE = {
	TYPE_BOOL: true,
	TYPE_DICTIONARY: {},
	TYPE_FLOAT: 1.0,
	TYPE_INT: 0,
	TYPE_NIL: "anything",
	TYPE_STRING: "text",
	TYPE_VECTOR3: Vector3.UP,
}


## `method` is as ClassDB describes it. A setter gets the value that `object` already has, and
## whatever takes an object gets `ship`.
static func sound(object, method, ship) -> Array:
	var property = method.name.trim_prefix("set_")
	if object and method.name.begins_with("set_") and property in object:
		return [object.get(property)]
	var arguments = []
	for argument in method.args:
		if takes_object(argument):
			arguments.append(ship)
		elif argument.name == "peer_id":
			arguments.append(MultiplayerPeer.TARGET_PEER_SERVER)
		else:
			arguments.append(BY_TYPE.get(argument.type, type_convert(null, argument.type)))
	return arguments


## Some are declared as a Variant, which is the only way for Godot to pass a freed object safely.
static func takes_object(argument) -> bool:
	var is_named_so = argument.name in ["body", "collider", "model", "observer", "target", "world"]
	return argument.type == TYPE_OBJECT or argument.type == TYPE_NIL and is_named_so


## Calls a static method through its class, and any other on `object`.
static func invoke(type, object, method, arguments):
	if method.flags & METHOD_FLAG_STATIC:
		return ClassDB.class_call_static.callv([type, method.name] + arguments)
	return object.callv(method.name, arguments)
