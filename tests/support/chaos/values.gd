extends RefCounted
## Random arguments of any type, from the ordinary to the hostile.

const Api = preload("../api.gd")
const Missiles = preload("../missiles.gd")

const HOSTILE = [0.0, -0.0, -1.0, -1e30, 1e30, 1e300, 1e-30, 1e-45, NAN, INF, -INF]
const ORDINARY = [0.0, 0.25, 0.5, 1.0, 1.0, 2.0, 10.0, 60.0, 1000.0]
const INTEGERS = [0, 0, 0, 1, 1, 2, 3, 4, -1, 99, 1 << 32, 0x7FFFFFFFFFFFFFFF, -0x7FFFFFFFFFFFFFFF]

var random := RandomNumberGenerator.new()
## Returns the nodes that are alive.
var nodes: Callable
## Text that the classes have handed out or can read, such as saved states.
var texts = ["", "{", "null", "<BigShip/>", "res://missing.xml", "[b]é[/b]"]
var _names = [&"", &"throttle", &"mass", &"health", &"metadata/throttle", &"no such name"]


func _init():
	for type in Api.classes():
		_names.append_array(Api.properties(type).map(func(it): return StringName(it.name)))


func pick(options):
	return options[random.randi() % options.size()] if options else null


func chance(probability):
	return random.randf() < probability


func number():
	return pick(HOSTILE if chance(0.3) else ORDINARY)


func offset(reach):
	return Vector3(random.randfn(), random.randfn(), random.randfn()) * reach


## A value for a property or an argument, as ClassDB describes it.
func of(info):
	var makers = {
		TYPE_BOOL: chance.bind(0.7),
		TYPE_INT: pick.bind(INTEGERS),
		TYPE_FLOAT: number,
		TYPE_VECTOR3: func(): return offset(1.0) * number(),
		TYPE_STRING: _text.bind(info.name),
		TYPE_STRING_NAME: _name,
		TYPE_NODE_PATH: _path,
		TYPE_PACKED_STRING_ARRAY: func(): return PackedStringArray([_name(), _name()]),
		TYPE_DICTIONARY: func(): return {_name(): number()},
		TYPE_OBJECT: _object.bind(info.class_name),
		TYPE_NIL: func(): return pick([null, 1.0, "text", pick(nodes.call())]),
	}
	return makers[info.type].call() if info.type in makers else type_convert(null, info.type)


## Fills a copy of the typed array `like`.
func array(like):
	var filled = like.duplicate()
	filled.clear()
	for index in random.randi() % 4:
		var info = {name = "", type = like.get_typed_builtin()}
		info["class_name"] = like.get_typed_class_name()
		filled.append(of(info))
	return filled


func effect():
	var made = PartEffect.new()
	for property in Api.properties("PartEffect"):
		made.set(property.name, of(property))
	if chance(0.7):
		# Most random effects miss, so aim some at a property that exists.
		var target = pick(nodes.call())
		if target and target.is_inside_tree() and target.get_class() in Api.classes():
			made.target = target.get_path()
			made.property = pick(Api.properties(target.get_class()) + [{name = "mass"}]).name
	return made


func _name():
	return pick(_names.slice(0, 6) if chance(0.5) else _names)


func _path():
	var node = pick(nodes.call())
	return node.get_path() if node and node.is_inside_tree() else pick([^"", ^"..", ^"Nowhere"])


func _text(purpose):
	if purpose == "property":
		return String(_name())
	var text = pick(texts)
	if text and chance(0.3):
		var at = random.randi() % text.length()
		text = (
			text.left(at) + pick(["", "-", "9e30", "0", '"']) + text.substr(at + random.randi() % 2)
		)
	return text


func _object(type):
	if chance(0.1):
		return null
	if type == &"Shape3D":
		return pick([BoxShape3D, SphereShape3D, CapsuleShape3D]).new()
	if type == &"PackedScene":
		return pick([Missiles.dart, Missiles.rocket, Missiles.mine, PackedScene.new]).call()
	if type == &"PartEffect":
		return effect()
	return pick(nodes.call().filter(func(node): return not type or node.is_class(type)))
