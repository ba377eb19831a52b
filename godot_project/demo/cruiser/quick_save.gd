extends RefCounted
## Saves and loads every ship in a scene. Each function returns a message for the player.


static func save_ships(scene: Node) -> String:
	var states: Dictionary[String, String] = {}
	for ship: RigidBody3D in _ships(scene):
		states[str(scene.get_path_to(ship))] = ShipState.capture(ship)
	var file := FileAccess.open(_path(scene), FileAccess.WRITE)
	if file == null or not file.store_string(JSON.stringify(states)):
		return "Could not write " + _path(scene)
	return "Saved"


static func load_ships(scene: Node) -> String:
	if not FileAccess.file_exists(_path(scene)):
		return "Nothing is saved yet"
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(_path(scene))) != OK or json.data is not Dictionary:
		return _path(scene) + " is damaged"
	var states: Dictionary = json.data
	var before: Dictionary[RigidBody3D, String] = {}
	for ship: RigidBody3D in _ships(scene):
		before[ship] = ShipState.capture(ship)
		if ShipState.restore(ship, str(states.get(str(scene.get_path_to(ship)), ""))) != OK:
			var message: String = (
				"Could not load %s: %s" % [ship.name, ShipState.get_error_message()]
			)
			# One ship is restored whole or not at all. This does the same for the battle.
			for loaded: RigidBody3D in before:
				ShipState.restore(loaded, before[loaded])
			return message
	return "Loaded"


static func _ships(scene: Node) -> Array[RigidBody3D]:
	var ships: Array[RigidBody3D] = []
	for hull: ModularShip in scene.find_children("*", "ModularShip"):
		ships.append(hull.get_body())
	return ships


static func _path(scene: Node) -> String:
	return "user://%s.json" % scene.name.to_snake_case()
