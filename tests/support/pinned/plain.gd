extends RefCounted
## Godot's values as JSON holds them, and how today's may differ from recorded ones.

## A millimetre, or as much of another unit: room for sums of floats in another order.
const TOLERANCE = 0.001
## The same room for large figures, such as a mass, as a share of the figure.
const RELATIVE_TOLERANCE = 0.00001


## A node becomes its path from `root`, and a resource its class.
static func of(value, root):
	var plain = value
	match typeof(value):
		TYPE_FLOAT:
			plain = snappedf(value, 0.00001) if is_finite(value) else str(value)
		TYPE_VECTOR2:
			plain = of([value.x, value.y], root)
		TYPE_VECTOR3:
			plain = of([value.x, value.y, value.z], root)
		TYPE_COLOR:
			plain = of([value.r, value.g, value.b, value.a], root)
		TYPE_STRING_NAME, TYPE_NODE_PATH:
			plain = String(value)
		TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY, TYPE_PACKED_VECTOR3_ARRAY:
			plain = []
			for item in value:
				plain.append(of(item, root))
		TYPE_DICTIONARY:
			plain = {}
			for key in value:
				plain[String(key)] = of(value[key], root)
		TYPE_OBJECT:
			if not is_instance_valid(value):
				plain = null
			else:
				plain = String(root.get_path_to(value)) if value is Node else value.get_class()
	return plain


## A line for each difference. A dictionary may have gained keys, since releases add to them.
static func differences(actual, recorded, place = "") -> Array:
	var found = []
	if actual is Dictionary and recorded is Dictionary:
		for key in recorded:
			var here = "%s %s" % [place, key]
			found += differences(actual.get(key, "nothing"), recorded[key], here)
	elif actual is Array and recorded is Array and actual.size() == recorded.size():
		for index in recorded.size():
			found += differences(actual[index], recorded[index], "%s[%d]" % [place, index])
	elif not _agree(actual, recorded):
		found.append("%s is %s, and was %s" % [place, actual, recorded])
	return found


static func read(path):
	return JSON.parse_string(FileAccess.get_file_as_string(path))


static func _agree(actual, recorded):
	if recorded is float and (actual is float or actual is int):
		# Whole numbers, such as masks, are exact.
		var room = maxf(TOLERANCE, absf(recorded) * RELATIVE_TOLERANCE) if actual is float else 0.0
		return absf(actual - recorded) <= room
	return typeof(actual) == typeof(recorded) and actual == recorded
