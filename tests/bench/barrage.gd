extends Node3D
## 10,000 shots in flight among scattered bodies, or as many bare ray casts along the same paths.

const Fleet := preload("fleet.gd")

const GUNS := 200
const SHOTS_PER_GUN := 50
const SPEED := 60.0
const SPREAD := 0.2
const TICKS := 30

var _guns: Array[ShipWeapon] = []
var _places := PackedVector3Array()
var _strides := PackedVector3Array()
var _query := PhysicsRayQueryParameters3D.new()
var _started := 0
var _times: Array[float] = []


## The shots of ships that move at `drift` are also swept as those see them.
func _init(armed: bool, drift := Vector3.ZERO) -> void:
	var shape := BoxShape3D.new()
	var random := RandomNumberGenerator.new()
	for index in GUNS:
		var body := RigidBody3D.new()
		body.gravity_scale = 0.0
		body.linear_velocity = drift
		body.position = Vector3(index % 20, index / 20, 0) * 30.0
		body.shape_owner_add_shape(body.create_shape_owner(body), shape)
		add_child(body)
		if armed:
			_add_gun(body)
		for shot in 0 if armed else SHOTS_PER_GUN:
			var aside := Vector3(random.randfn(), random.randfn(), 0.0) * SPREAD / 2.0
			_places.append(body.position + Vector3.FORWARD * 3.0)
			_strides.append((Vector3.FORWARD + aside).normalized() * SPEED / 60.0 + drift / 60.0)
	add_child(Fleet.Marker.new(-(1 << 30), func(_delta): _started = Time.get_ticks_usec()))
	add_child(Fleet.Marker.new(1 << 30, func(_delta): _note_time()))


func _physics_process(_delta: float) -> void:
	var space := get_world_3d().direct_space_state
	for index in _places.size():
		_query.from = _places[index]
		_places[index] += _strides[index]
		_query.to = _places[index]
		space.intersect_ray(_query)


## The median µs of a tick's scripts, for each shot.
func measure() -> Dictionary:
	for gun in _guns:
		gun.fire()
	while _times.size() < TICKS + 3:
		await get_tree().physics_frame
	for gun in _guns:
		assert(gun.get_shots().size() == SHOTS_PER_GUN, "Some shots are not in flight.")
	return {script = Fleet.median(_times.slice(3))}


func _add_gun(body: RigidBody3D) -> void:
	var gun := ShipWeapon.new()
	gun.shots_per_fire = SHOTS_PER_GUN
	gun.spread = SPREAD
	gun.projectile_speed = SPEED
	body.add_child(gun)
	_guns.append(gun)


func _note_time() -> void:
	_times.append(float(Time.get_ticks_usec() - _started) / (GUNS * SHOTS_PER_GUN))
