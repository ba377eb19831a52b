extends Node3D
## Two fleets that fight from 200 m apart, and the clock that times their ticks.

const Fleet := preload("fleet.gd")
const Ships := preload("ships.gd")

const GAP := 200.0
const SPACING := 24.0
const WARM_UP_TICKS := 120
const TIMED_TICKS := 240
const CORNERS: Array[Vector3] = [
	Vector3(2, 0, 1.5), Vector3(-2, 0, 1.5), Vector3(2, 0, -1.5), Vector3(-2, 0, -1.5)
]

var hits := 0
var deaths := 0

var _traits: Array
var _hull := BoxShape3D.new()
var _pod := BoxShape3D.new()
var _model := BoxMesh.new()
var _missile: PackedScene


## `traits` may hold "bare", which leaves only the bodies, "autopilots", "missiles", "dying" and
## "models", which gives each part a mesh.
func _init(count: int, traits: Array) -> void:
	_traits = traits
	_hull.size = Vector3(3, 1.5, 6)
	_missile = _make_missile() if "missiles" in traits else null
	var columns := ceili(sqrt(count / 2.0))
	for index in count:
		var ship := _make_ship(index)
		var row := index / 2 / columns
		ship.position = Vector3(index / 2 % columns + row % 2 * 0.5, row, 0) * SPACING
		ship.position.z = GAP * (0.5 - index % 2)
		ship.rotation.y = PI * (index % 2)
		add_child(ship)
	for index in count if "autopilots" in traits else 0:
		Ships.add(get_child(index), ShipAutopilot.new(), {}).attack(get_child(index ^ 1))


## The mean, the median and the 98th percentile of a whole tick, in ms.
func measure() -> Dictionary:
	var times: Array[float] = []
	var last := 0
	for tick in WARM_UP_TICKS + TIMED_TICKS:
		await get_tree().physics_frame
		var now := Time.get_ticks_usec()
		if tick >= WARM_UP_TICKS:
			times.append((now - last) / 1000.0)
		last = now
	times.sort()
	var total: float = times.reduce(func(sum: float, it: float) -> float: return sum + it)
	return {
		mean = total / TIMED_TICKS,
		median = Fleet.median(times),
		slow = times[ceili(0.98 * TIMED_TICKS) - 1],
		hits = hits,
		deaths = deaths,
	}


## 1 t, with 4 parts, 12 thrusters and 2 turrets.
func _make_ship(index: int) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.linear_velocity = Vector3.RIGHT * 5.0
	Ships.add(body, CollisionShape3D.new(), {shape = _hull})
	if "bare" in _traits:
		for corner in CORNERS:
			Ships.add(body, CollisionShape3D.new(), {shape = _pod, position = corner})
		return body
	# Deaths are spread over the timed ticks.
	var health := 60.0 + index * 37 % 500 if "dying" in _traits else 1e9
	var settings := {hull_mass = 800.0, max_health = health, team = 1 + index % 2}
	var hull: ModularShip = Ships.add(body, ModularShip.new(), settings)
	hull.destroyed.connect(_bury.bind(body).unbind(1), CONNECT_ONE_SHOT)
	if index < 10:
		hull.damaged.connect(func(_amount: float, _source: Variant) -> void: hits += 1)
	for corner in CORNERS:
		_add_pod(body, corner, health / 2.0)
	var sway := Vector3(0.1 - index % 2 * 0.2, 0.02 * sin(index), 0.0)
	Ships.add(body, ThrusterDrive.new(), {linear_input = sway, gyro_acceleration = 2.0})
	for side: float in [1.0, -1.0]:
		var mount := {position = Vector3.UP * side * 1.2, rotation = Vector3.BACK * acos(side)}
		var turret := Ships.add(body, ShipTurret.new(), mount)
		Ships.add(turret, ShipWeapon.new(), {position = Vector3.FORWARD})
	if _missile and index % 5 == 0:
		var launcher := {position = Vector3.FORWARD * 4.0, projectile_scene = _missile}
		launcher.merge({fire_rate = 0.4 + index % 7 * 0.03, projectile_speed = 30.0, firing = true})
		Ships.add(body, ShipWeapon.new(), launcher)
	return body


func _add_pod(body: RigidBody3D, corner: Vector3, health: float) -> void:
	var settings := {shape = _pod, position = corner, mass = 50.0, max_health = health}
	settings.destroy_mode = ShipPart.DESTROY_DETACH
	var part := Ships.add(body, ShipPart.new(), settings)
	if "models" in _traits:
		Ships.add(part, MeshInstance3D.new(), {mesh = _model})
	var inward := -corner.sign()
	for way in [inward * Vector3.RIGHT, inward * Vector3.BACK, Vector3.UP * inward.x * inward.z]:
		Ships.add(part, ForceNode.new(), {allocated = true, force = way * 8000.0})


func _make_missile() -> PackedScene:
	var body := RigidBody3D.new()
	body.gravity_scale = 0.0
	Ships.add(body, CollisionShape3D.new(), {shape = SphereShape3D.new()})
	Ships.add(body, ModularShip.new(), {max_health = 10.0})
	Ships.add(body, ForceNode.new(), {allocated = true, force = Vector3.FORWARD * 60.0})
	Ships.add(body, ThrusterDrive.new(), {gyro_acceleration = 30.0, max_speed = 120.0})
	Ships.add(body, ShipAutopilot.new(), {})
	for child in body.get_children():
		child.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func _bury(body: RigidBody3D) -> void:
	deaths += 1
	body.queue_free()
