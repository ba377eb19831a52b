extends "res://tests/support/fleet_suite.gd"
## Weightless, undamped bodies to shoot from and at.

var _chores = []


func add_box(at, size = Vector3.ONE, velocity = Vector3.ZERO):
	var body = add_body(1000.0, at)
	body.get_child(0).shape.size = size
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.linear_velocity = velocity
	return body


## Returns the ModularShip of a new box.
func add_hull(at, team, size = Vector3.ONE * 4, velocity = Vector3.ZERO):
	return add_to(add_box(at, size, velocity), ModularShip, {team = team, max_health = 1e6})


## Counts a weapon's shots and hits from now on.
func tally(weapon):
	var count = {shots = 0, hits = 0}
	weapon.fired.connect(func(): count.shots += 1)
	weapon.hit.connect(func(_collider, _point): count.hits += 1)
	return count


func clear():
	for child in get_children():
		child.free()


## Adds a box of a kind that only scripts move.
func add_scripted(type, at, size = Vector3.ONE):
	var body = type.new()
	body.position = at
	body.add_child(_box_shape(size))
	add_child(body)
	return body


## Calls `work` at the start of every physics step of this test.
func each_step(work):
	if _chores.is_empty():
		get_tree().physics_frame.connect(_do_chores)
	_chores.append(work)


func _do_chores():
	for work in _chores:
		work.call()


## Returns a list that gains each `struck` of a weapon from now on.
func strikes(weapon):
	var all = []
	weapon.struck.connect(all.append)
	return all


## A weapon on a new box of its own.
func add_gun(at, properties = {}):
	return add_to(add_box(at), ShipWeapon, properties)
