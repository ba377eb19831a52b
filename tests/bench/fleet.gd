extends Node3D
## Many copies of one ship, and the clock that times their ticks.

const Hull := preload("hull.gd")

const SPACING := 30.0
## Long enough for a parked ship to fall asleep.
const WARM_UP_TICKS := 40
const TIMED_TICKS := 30

var bodies: Array[Hull] = []
var _steer: Callable
var _time := 0.0
var _starts: Array[int] = []
var _ends: Array[int] = []
var _path: Array[Transform3D] = []


class Marker:
	extends Node
	var on_tick: Callable

	func _init(priority: int, callback: Callable) -> void:
		process_physics_priority = priority
		on_tick = callback

	func _physics_process(delta: float) -> void:
		on_tick.call(delta)


## `equip(body)` fits each ship out. `steer(body, time)`, if given, sets its input on every tick.
func _init(count: int, equip: Callable, steer := Callable()) -> void:
	_steer = steer
	_add_ground()
	var shape := BoxShape3D.new()
	for index in count:
		var body := Hull.new()
		body.position = Vector3(index % 70, 0, index / 70) * SPACING
		var collision := CollisionShape3D.new()
		collision.shape = shape
		body.add_child(collision)
		equip.call(body)
		bodies.append(body)
		add_child(body)
	add_child(Marker.new(-(1 << 30), _begin_tick))
	add_child(Marker.new(1 << 30, _end_tick))


## In µs: the median script phase and whole tick per body, and the mean script phase and whole tick
## of all bodies together. Also the first ship's path.
func measure() -> Dictionary:
	while _starts.size() <= WARM_UP_TICKS + TIMED_TICKS:
		await get_tree().physics_frame
	var script: Array[float] = []
	var whole: Array[float] = []
	var total := 0.0
	for tick in range(WARM_UP_TICKS, WARM_UP_TICKS + TIMED_TICKS):
		script.append(float(_ends[tick] - _starts[tick]) / bodies.size())
		whole.append(float(_starts[tick + 1] - _starts[tick]) / bodies.size())
		total += float(_ends[tick] - _starts[tick]) / TIMED_TICKS
	var span := float(_starts[-1] - _starts[WARM_UP_TICKS]) / TIMED_TICKS
	return {
		script = median(script), whole = median(whole), total = total, span = span, path = _path
	}


static func median(values: Array) -> float:
	var sorted := values.duplicate()
	sorted.sort()
	return sorted[sorted.size() / 2]


func _add_ground() -> void:
	var ground := StaticBody3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(5000, 2, 5000)
	ground.position.y = Hull.GROUND - 1.0
	ground.shape_owner_add_shape(ground.create_shape_owner(ground), box)
	add_child(ground)


# Setting input is the game's work, so it counts in the whole tick but not in the script phase.
func _begin_tick(delta: float) -> void:
	_time += delta
	if _steer.is_valid():
		for body in bodies:
			_steer.call(body, _time)
	_stamp(_starts)


func _end_tick(_delta: float) -> void:
	_stamp(_ends)
	if _path.size() < _ends.size():
		_path.append(bodies[0].transform)


func _stamp(times: Array[int]) -> void:
	if times.size() <= WARM_UP_TICKS + TIMED_TICKS:
		times.append(Time.get_ticks_usec())
