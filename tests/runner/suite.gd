class_name Suite
extends Node3D
## The base of every suite. Each `test_*` method runs on a fresh instance, which is then freed.
##
## A test starts, and resumes from `ticks` and `seconds`, at `physics_frame`: after one physics
## step and before the `_physics_process` calls of the next. Checks return whether they passed.

const Journal := preload("journal.gd")
const Record := preload("record.gd")

## The tick rates, in Hz, at which behaviour has to hold.
const RATES = [30, 60, 240]

var test_record := Record.new()


func check(condition, message = "") -> bool:
	return _judge(true if condition else false, "the check failed", [], message)


## Numbers compare by value and `String` equals `StringName`; other types must match.
func check_eq(actual, expected, message = "") -> bool:
	var types := [typeof(actual), typeof(expected)]
	var comparable: bool = (
		types[0] == types[1]
		or types.all(func(type): return type in [TYPE_INT, TYPE_FLOAT])
		or types.all(func(type): return type in [TYPE_STRING, TYPE_STRING_NAME])
		or types.all(func(type): return type in [TYPE_NIL, TYPE_OBJECT])
	)
	var passed: bool = comparable and actual == expected
	return _judge(passed, "got %s, expected %s", [actual, expected], message)


## For numbers, or for vectors by their distance. NaN fails.
func check_near(actual, expected, tolerance, message = "") -> bool:
	var difference = actual - expected
	var is_number := typeof(difference) in [TYPE_INT, TYPE_FLOAT]
	var distance: float = absf(difference) if is_number else difference.length()
	var values := [actual, expected, tolerance]
	return _judge(distance <= tolerance, "got %s, expected %s within %s", values, message)


func check_below(actual, limit, message = "") -> bool:
	return _judge(actual < limit, "got %s, expected below %s", [actual, limit], message)


func check_above(actual, limit, message = "") -> bool:
	return _judge(actual > limit, "got %s, expected above %s", [actual, limit], message)


## One error or warning containing `fragment` must be logged during this test. Call twice for two.
func expect_error(fragment: String) -> void:
	test_record.checks += 1
	test_record.expected_errors.append({text = fragment, place = _caller()})


## Waits for exactly `count` more physics steps.
func ticks(count: int) -> void:
	var tree := get_tree()
	if not Engine.is_in_physics_frame():
		await tree.physics_frame
	for tick in count:
		await tree.physics_frame


## Waits for `duration` of simulated time, to the nearest tick: twice the ticks at `time_scale` 0.5.
## At `time_scale` 0 it waits as at 1.
func seconds(duration: float) -> void:
	var time_scale := Engine.time_scale if Engine.time_scale > 0.0 else 1.0
	await ticks(roundi(duration * Engine.physics_ticks_per_second / time_scale))


## Call this before adding bodies: a few steps may pass before the rate takes hold.
func set_tick_rate(hz: int) -> void:
	Engine.physics_ticks_per_second = hz
	await _start_new_frame()


## Like `set_tick_rate`, for `Engine.time_scale`.
func set_time_scale(time_scale: float) -> void:
	Engine.time_scale = time_scale
	await _start_new_frame()


## Sets the whole world's gravity, in m/s².
func set_gravity(gravity: Vector3) -> void:
	var space := get_world_3d().space
	var direction := gravity.normalized() if gravity else Vector3.DOWN
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, gravity.length())
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR, direction)


## Adds a 1 m box.
func add_body(mass := 1.0, at := Vector3.ZERO) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	body.position = at
	body.add_child(_box_shape(Vector3.ONE))
	add_child(body)
	return body


## Adds a static box, centred on `pose`. With no arguments its top is the plane y = 0.
func add_ground(
	size := Vector3(1000, 1, 1000), pose := Transform3D(Basis.IDENTITY, Vector3(0, -0.5, 0))
) -> StaticBody3D:
	var ground := StaticBody3D.new()
	ground.transform = pose
	ground.add_child(_box_shape(size))
	add_child(ground)
	return ground


## Holds a key down until `release` or the end of the test.
func press(physical_keycode: Key) -> void:
	test_record.send_key(physical_keycode, true)


func release(physical_keycode: Key) -> void:
	test_record.send_key(physical_keycode, false)


func is_jolt() -> bool:
	return ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"


func _judge(passed: bool, complaint: String, values: Array, message) -> bool:
	test_record.checks += 1
	if not passed:
		var note := str(message)
		test_record.fail(_caller(), (note + ": " if note else "") + complaint % values)
	return passed


func _caller() -> String:
	return Journal.locate(Engine.capture_script_backtraces())


# Godot reads the tick rate and time scale once per drawn frame, which may hold several steps.
func _start_new_frame() -> void:
	await get_tree().process_frame
	await get_tree().physics_frame


func _box_shape(size: Vector3) -> CollisionShape3D:
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	return collision
