extends SceneTree
## Measures memory and heap traffic, on a library that counts its own allocations.

const Fleet := preload("fleet.gd")
const Ships := preload("ships.gd")

const COUNT := 1000
const NODE_LIMIT := 4096


func _initialize() -> void:
	await physics_frame
	print("\n| Node | Bytes beyond a Node3D, first on its body | Each further one |\n|---|---|---|")
	var bare := [await _bytes_per_body(&"Node3D", 1), await _bytes_per_body(&"Node3D", 5)]
	for type in ClassDB.get_inheriters_from_class(&"Node3D"):
		if ClassDB.class_has_method(type, &"get_body", true) and type != &"ModularShip":
			var first: float = await _bytes_per_body(type, 1) - bare[0]
			var further: float = (await _bytes_per_body(type, 5) - bare[1] - first) / 4.0
			var verdict := "" if maxf(first, further) < NODE_LIMIT else " (over 4 KB)"
			print("| %s | %d%s | %d |" % [type, first, verdict, further])

	print("\n| Ship | Allocations per tick | Bytes gained in ten minutes |\n|---|---|---|")
	await _fly("16 ForceNodes", Ships.forces, Ships.vary_throttle)
	await _fly("HoverDrive", Ships.hover)
	await _fly("RocketEngine", Ships.rocket)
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
	await fleet.measure()
	var bytes := _bytes()
	var allocations := _heap(&"get_allocations")
	for tick in TICKS:
		await physics_frame
	allocations = _heap(&"get_allocations") - allocations
	bytes = _bytes() - bytes
	print("| %s | %.3f | %d |" % [title, float(allocations) / TICKS, bytes])
	fleet.free()


func _bytes() -> int:
	return OS.get_static_memory_usage() + _heap(&"get_bytes")


func _heap(figure: StringName) -> int:
	return ClassDB.class_call_static(&"PintleHeap", figure)
