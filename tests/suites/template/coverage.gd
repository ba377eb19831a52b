extends "res://tests/support/design_suite.gd"
## Every stored property of every class is carried by a design, or is listed here.

## Each is left out with a warning.
const LEFT_OUT = [
	# Nodes of the world.
	"ShipAutopilot.target",
	"ShipTurret.target",
	"ShipWeapon.target",
	"ThrusterDrive.reference",
	# They name the game's own variables, which a player's file must not reach.
	"ShipReplicator.named_values",
	"ShipReplicator.value_rates",
]
## These belong to a session and to a save.
const NOT_DESIGN = ["ShipReplicator.pilot_peer", "ShipTurret.posed_aim"]
## A HUD is the player's.
const NOT_ABOARD = ["ShipHud"]
const SCENE = "res://addons/pintle/effects/flame.tscn"


func test_every_stored_property_of_every_node():
	template.allowed_paths = [SCENE]
	var checked = 0
	for type in Api.classes():
		if not ClassDB.is_parent_class(type, "Node") or type in NOT_ABOARD:
			continue
		for property in _stored(type):
			var label = "%s.%s" % [type, property.name]
			if label in NOT_DESIGN:
				continue
			var ship = make("RigidBody3D")
			var node = make(type, {}, ship)
			_change(node, property)
			if label in LEFT_OUT:
				ShipTemplate.write(ship)
				check_warnings(ShipTemplate.get_write_warnings(), [property.name])
			else:
				var copy = copy_of(ship)
				var held = [node, copy.get_child(0)].map(func(it): return it.get(property.name))
				check_eq(_plain(held[1]), _plain(held[0]), label)
				copy.free()
			ship.free()
			checked += 1
	check_above(checked, 150)


func test_every_stored_property_of_an_effect():
	for property in _stored("PartEffect"):
		var ship = make("RigidBody3D")
		var part = make("ShipPart", {effects = [PartEffect.new()]}, ship)
		_change(part.effects[0], property)
		var copy = copy_of(ship)
		check_eq(_plain(copy.get_child(0).effects), _plain(part.effects), property.name)
		ship.free()
		copy.free()


func test_no_other_class_stores_anything():
	for type in Api.classes():
		if not ClassDB.is_parent_class(type, "Node") and type != "PartEffect":
			check_eq(_stored(type), [], type)


func _stored(type):
	return Api.properties(type).filter(func(it): return it.usage & PROPERTY_USAGE_STORAGE)


func _change(object, property):
	var before = _plain(object.get(property.name))
	for value in _candidates(property, object.get(property.name)):
		object.set(property.name, value)
		if _plain(object.get(property.name)) != before:
			return
	check(false, "this test has no other value for %s" % property.name)


func _candidates(property, present):
	if property.type == TYPE_FLOAT:
		return [present * 0.7 + 0.123, present * 0.7]
	if property.type == TYPE_INT:
		return [present - 1, present + 1] if present > 0 else [present + 1]
	if property.type == TYPE_OBJECT:
		var objects = {Node3D = self, Shape3D = SphereShape3D.new(), PackedScene = load(SCENE)}
		return [objects.get(property.class_name)]
	var others = {
		TYPE_ARRAY: [make("PartEffect", {message = "Lost"})],
		TYPE_BOOL: not present,
		TYPE_COLOR: Color(0.1, 2.5, 0.3, 0.4),
		TYPE_DICTIONARY: {"fire & ice": 0.3},
		TYPE_NODE_PATH: ^"..",
		TYPE_PACKED_STRING_ARRAY: PackedStringArray(["score"]),
		TYPE_STRING: "max_health",
		TYPE_STRING_NAME: &"other",
		TYPE_VECTOR3: Vector3(0.1, -0.2, 0.3),
	}
	return [others[property.type]] if property.type in others else []


func _plain(value):
	if value is Array:
		return range(value.size()).map(func(index): return _plain(value[index]))
	if value is PartEffect:
		return _stored("PartEffect").map(func(it): return value.get(it.name))
	return value.get_class() if value is Shape3D else value
