extends SceneTree
## Measures memory and heap traffic, on a library that counts its own allocations.

const Fleet := preload("fleet.gd")
const Ships := preload("ships.gd")

const COUNT := 1000
const NODE_LIMIT := 4096


func _initialize() -> void:
	await physics_frame
	print("\n| Bytes beyond a Node3D, under 4 KB | First on its body | Each further one |")
	print("|---|---|---|")
	# The engine grows its pools and tables for the first fleet, and keeps them.
	await _bytes_per_body(&"Node3D", 5)
	var bare := [await _bytes_per_body(&"Node3D", 1), await _bytes_per_body(&"Node3D", 5)]
	var types := ClassDB.get_inheriters_from_class(&"Node3D")
	types.sort()
	for type in types:
		if ClassDB.class_has_method(type, &"get_body", true):
			var first: float = await _bytes_per_body(type, 1) - bare[0]
			var further: float = (await _bytes_per_body(type, 5) - bare[1] - first) / 4.0
			var cells := [
				first, _verdict(first < NODE_LIMIT), further, _verdict(further < NODE_LIMIT)
			]
			print("| %s | %d: %s | %d: %s |" % ([type] + cells))

	print("\n| Four ships, ten minutes | Rust allocations | Bytes gained | None of either |")
	print("|---|---|---|---|")
	await _fly("16 ForceNodes", Ships.forces, Ships.vary_throttle)
	await _fly("HoverDrive", Ships.hover)
	await _fly("RocketEngine", Ships.rocket)
	await _fly("RocketEngine on a PropellantTank", Ships.tanked.bind(Vector3.UP * 4.0, 900.0))
	await _fly("ThrusterDrive, 24 thrusters", Ships.thrusters, Ships.vary_course)
	await _fly("Four HoverPads", Ships.pads)
	quit()


func _bytes_per_body(type: StringName, nodes: int) -> float:
	var equip := func(body: RigidBody3D) -> void:
		for node in nodes:
			body.add_child(ClassDB.instantiate(type))
	var before := _bytes()
	var fleet := Fleet.new(COUNT, equip)
	root.add_child(fleet)
	for tick in 5:
		await physics_frame
	var used := _bytes() - before
	fleet.free()
	for tick in 2:
		await physics_frame
	return float(used) / COUNT


func _fly(title: String, equip: Callable, steer := Callable()) -> void:
	const TICKS := 10 * 60 * 60
	var fleet := Fleet.new(4, equip.bind(true), steer)
	root.add_child(fleet)
	# The engine sets some things up once, when it first needs them.
	for tick in TICKS / 5:
		await physics_frame
	var bytes := _bytes()
	var allocations := _heap(&"get_allocations")
	for tick in TICKS:
		await physics_frame
	allocations = _heap(&"get_allocations") - allocations
	bytes = _bytes() - bytes
	var verdict := _verdict(allocations == 0 and bytes <= 0)
	print("| %s | %d | %d | %s |" % [title, allocations, bytes, verdict])
	fleet.free()


func _verdict(met: bool) -> String:
	return "met" if met else "**missed**"


func _bytes() -> int:
	return OS.get_static_memory_usage() + _heap(&"get_bytes")


func _heap(figure: StringName) -> int:
	return ClassDB.class_call_static(&"PintleHeap", figure)
