extends Node3D
## Steers 1,000 hover ships from a script, or makes as many calls to a script's own method.

const Fleet := preload("fleet.gd")
const Ships := preload("ships.gd")

const COUNT := 1000
const TICKS := 20

var _drives: Array[HoverDrive] = []
var _scripts: Array[Steered] = []


class Steered:
	extends Node3D
	var inputs := Vector3.ZERO

	func control(climb: float, forward: float, right: float) -> void:
		inputs = Vector3(climb, forward, right).clampf(-1.0, 1.0)


func _init(native: bool) -> void:
	var equip := func(body: RigidBody3D) -> void:
		if native:
			_drives.append(Ships.add(body, HoverDrive.new(), {}))
		else:
			_scripts.append(Ships.add(body, Steered.new(), {}))
	add_child(Fleet.new(COUNT, equip))


## The median µs of writing one input, and of a call that writes three.
func measure() -> Dictionary:
	var times := {property = [], method = []}
	for tick in 2 * TICKS:
		await get_tree().physics_frame
		var way: String = times.keys()[tick % 2]
		var start := Time.get_ticks_usec()
		_steer(way == "method", sin(tick))
		times[way].append(float(Time.get_ticks_usec() - start) / COUNT)
	return {property = Fleet.median(times.property), method = Fleet.median(times.method)}


func _steer(by_method: bool, amount: float) -> void:
	for steered in _scripts:
		steered.control(amount, amount, amount)
	if by_method:
		for drive in _drives:
			drive.control(amount, amount, amount)
	else:
		for drive in _drives:
			drive.turn_input = amount
