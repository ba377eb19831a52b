extends RefCounted
## Pintle's public classes, as ClassDB knows them, so that tests cover later additions too.


static func classes() -> Array:
	var names = Array(ClassDB.get_class_list()).filter(
		func(type):
			var ours = ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
			return ours and not type.begins_with("Pintle")
	)
	names.sort()
	return names


static func properties(type) -> Array:
	var headings = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY
	var own = ClassDB.class_get_property_list(type, true)
	return _by_name(own.filter(func(property): return not property.usage & headings))


static func methods(type) -> Array:
	var own = ClassDB.class_get_method_list(type, true)
	return _by_name(own.filter(func(method): return not method.name.begins_with("_")))


static func signals(type) -> Array:
	return _by_name(ClassDB.class_get_signal_list(type, true))


## A line for each class, property with its default, method, signal and constant.
static func listing() -> Array:
	var lines = []
	for type in classes():
		lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		for property in properties(type):
			var keyword = "@export var" if property.usage & PROPERTY_USAGE_STORAGE else "var"
			var default = var_to_str(_default(type, property.name))
			lines.append("%s: %s %s = %s" % [type, keyword, _typed(property), default])
		for method in methods(type):
			var keyword = "static func" if method.flags & METHOD_FLAG_STATIC else "func"
			lines.append("%s: %s %s -> %s" % [type, keyword, _call(method), _type(method.return)])
		for event in signals(type):
			lines.append("%s: signal %s" % [type, _call(event)])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var value = ClassDB.class_get_integer_constant(type, constant)
			lines.append("%s: const %s = %d" % [type, constant, value])
	return lines


static func _default(type, property):
	var object = ClassDB.instantiate(type)
	var value = object.get(property)
	if not object is RefCounted:
		object.free()
	return value


static func _call(method):
	var defaults = " defaults %s" % [method.default_args] if method.default_args else ""
	return "%s(%s)%s" % [method.name, ", ".join(method.args.map(_typed)), defaults]


static func _typed(info):
	return "%s: %s" % [info.name, _type(info)]


static func _type(info):
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return info.class_name if info.class_name else type_string(info.type)


static func _by_name(members) -> Array:
	members.sort_custom(func(a, b): return String(a.name) < String(b.name))
	return members
