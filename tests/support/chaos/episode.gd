extends Node
## One seeded run of random gameplay code against random ships, with one fight after another.

const Cast = preload("cast.gd")
const Coverage = preload("coverage.gd")
const Operations = preload("operations.gd")
const Skirmish = preload("../skirmish.gd")
const Trace = preload("trace.gd")
const Upheavals = preload("upheavals.gd")
const Values = preload("values.gd")

## The fewest ships for operations to pick from.
const SHIPS = 4
const DEEPEST_HANDLER = 3

var trace = Trace.new()
## What went wrong, if anything did.
var faults = []

var _values = Values.new()
var _cast = Cast.new(_values, trace)
var _operations = Operations.new(_values, trace, _cast)
var _menu = _operations.weighted()
var _signals = Coverage.signals()
var _coverage
var _earlier = {}
var _skirmish
var _skirmish_tick = 0
## The signals whose next handler causes an upheaval. An even draw gives rare ones their turn.
var _fuses = []
## False inside Godot's own callbacks and changes to the tree, where it forbids an upheaval.
var _may_upheave = true
var _in_physics_callback = false


func _init(episode_seed, coverage):
	_values.random.seed = episode_seed
	_coverage = coverage
	_cast.heard.connect(_on_signal)


## Runs until `count` operations are done, those inside signal handlers included.
func play(count):
	# Ships go to sleep together on certain frames, so a replay must start on the same beat.
	while Engine.get_physics_frames() % Engine.physics_ticks_per_second != 0:
		await get_tree().physics_frame
	while trace.entries.size() < count and faults.is_empty():
		if not _cast.has_level():
			await _open_level()
		_fight()
		while _cast.has_level() and _cast.bodies().size() < SHIPS:
			_guarded(false, _cast.build_ship)
		for operation in _values.random.randi() % 12:
			_operate()
		if _values.chance(0.1):
			_free_outright()
		await get_tree().physics_frame
		_check_bodies()
	await _finish()


func _open_level():
	# A change of scene takes effect at the end of the frame.
	await get_tree().process_frame
	await get_tree().physics_frame
	if not get_tree().current_scene:
		var level = Upheavals.new_level()
		get_tree().root.add_child(level)
		get_tree().current_scene = level
	_cast.level = get_tree().current_scene
	var ground = _cast.adopt(StaticBody3D.new(), _cast.level)
	_cast.add_shape(ground, Vector3(200, 1, 200)).position.y = -4.0


func _finish():
	_cast.heard.disconnect(_on_signal)
	get_tree().paused = false
	for body in _cast.bodies():
		trace.entries.append(var_to_bytes([body.transform, body.linear_velocity]).hex_encode())
	await get_tree().process_frame
	await get_tree().physics_frame
	get_tree().unload_current_scene()


func _fight():
	if _skirmish and is_instance_valid(_skirmish.level) and _skirmish_tick < Skirmish.LENGTH:
		_skirmish.direct(_skirmish_tick)
		_skirmish_tick += 1
	else:
		_guarded(false, _start_skirmish)


func _start_skirmish():
	if _skirmish and is_instance_valid(_skirmish.level):
		_skirmish.level.free()
	var means = Skirmish.Means.values() + [Skirmish.Means.SHOTS, Skirmish.Means.BEAMS]
	_skirmish = Skirmish.new(_values.pick(means))
	_skirmish_tick = 0
	_fuses = [_values.pick(_signals), _values.pick(_signals)]
	# Few fights get as far as a kill while operations meddle with their ships, so some are spared.
	var fair_game = _values.chance(0.4)
	for ship in _skirmish.ships():
		_cast.watch(ship, fair_game)
	_skirmish.level.position.x = 150.0
	_cast.level.add_child(_skirmish.level)


func _on_signal(event, emitter):
	_coverage.reach(event)
	trace.remark(emitter, "emits ", event.get_extension())
	if event in _fuses and _may_upheave and emitter.is_inside_tree() and _values.chance(0.7):
		_upheave(event, emitter)
	elif _values.chance(0.05 if event == "HoverPad.sheet_hit" else 0.4):
		var before = _in_physics_callback
		_in_physics_callback = before or event not in _signals
		_guarded(not _in_physics_callback, _operate)
		_in_physics_callback = before


func _upheave(event, emitter):
	var upheaval = _values.pick(Upheavals.NAMES)
	trace.note(upheaval, emitter, event)
	_coverage.reach(upheaval)
	_fuses.erase(event)
	_guarded(false, Callable(Upheavals, upheaval).bind(emitter))


func _operate():
	var nodes = _cast.alive()
	var node = _values.pick(nodes)
	if node and node.is_inside_tree() and trace.depth < DEEPEST_HANDLER:
		var operation = _values.pick(_menu)
		if _in_physics_callback and _operations.removes_bodies(operation):
			return
		trace.note(operation.get_method(), node, nodes.find(node))
		trace.depth += 1
		_guarded(_operations.only_calls_pintle(operation), operation.bind(node))
		trace.depth -= 1


func _free_outright():
	var nodes = _cast.alive()
	var node = _values.pick(nodes)
	if node:
		trace.note("free", node, nodes.find(node))
		_guarded(false, func(): node.free())


func _guarded(allows_upheaval, work):
	var before = _may_upheave
	_may_upheave = before and allows_upheaval
	work.call()
	_may_upheave = before


func _check_bodies():
	if not _cast.has_level():
		return
	for body in _cast.level.find_children("*", "RigidBody3D", true, false):
		var motion = body.linear_velocity + body.angular_velocity
		if not (body.global_transform.is_finite() and motion.is_finite()):
			faults.append("%s is not finite. A tick earlier: %s" % [body, _earlier.get(body)])
		var mass = [body.mass, body.inertia, body.center_of_mass]
		_earlier[body] = [body.global_transform, body.linear_velocity, body.angular_velocity, mass]
