extends RefCounted
## A level whose ships have a node of every class, and a short fight that raises every signal.
##
## The fight is directed from outside the level, and carries on with whatever a handler leaves.

## How the victim is hurt. Each lands two hits in one tick.
enum Means { SHOTS, BEAMS, CALLS, ROCKS }

const Missiles = preload("missiles.gd")

## The ticks that the fight lasts.
const LENGTH = 32
## The shots a second of each ship's `Flare`, a gun that points at the sky.
const FLARE_RATE = 20.0

var level = Node3D.new()
var raider
var victim
var replica
var buoy

var _means


## Adds a named node to `parent`, and returns it.
static func fit(parent, title, type, properties = {}):
	var node = type.new()
	node.name = title
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


static func box(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return shape


## Adds a ship that keeps its height and heading, with armour on its nose.
static func add_ship(parent, title, team, at):
	var ship = RigidBody3D.new()
	ship.name = title
	ship.position = at
	ship.mass = 100.0
	ship.lock_rotation = true
	ship.axis_lock_linear_y = true
	fit(ship, "Shape", CollisionShape3D, {shape = box(Vector3(3, 1, 2))})
	var hull = {team = team, max_health = 30.0, max_shield = 4.0, collision_damage = 5.0}
	fit(ship, "Hull", ModularShip, hull.merged({hull_mass = 100.0}))
	_add_armour(ship)
	fit(ship, "Pod", ShipPart, {position = Vector3(0, 0, 2), shape = box(Vector3.ONE), mass = 1.0})
	fit(ship, "Hover", HoverDrive)
	fit(ship, "Pad", HoverPad, {position = Vector3(0, -0.5, 0), sheet_rate = 30.0})
	fit(ship, "Rocket", RocketEngine, {burn_time = 0.1})
	fit(ship, "Tank", PropellantTank, {capacity = 1.0})
	fit(ship, "Thrusters", ThrusterDrive)
	fit(ship, "Jet", ForceNode, {allocated = true, force = Vector3(0, 0, -50)})
	fit(ship, "Seat", PilotSeat, {enabled = false})
	fit(ship, "Autopilot", ShipAutopilot)
	fit(ship, "Port", ShipDock, {position = Vector3(-1.5, 0, 0), rotation = Vector3(0, PI / 2, 0)})
	fit(ship, "Hud", ShipHud)
	fit(ship, "Replicator", ShipReplicator)
	fit(ship, "Left", ShipWeapon, {position = Vector3(-0.5, 0, -2), fire_rate = 15.0})
	fit(ship, "Right", ShipWeapon, {position = Vector3(0.5, 0, -2), fire_rate = 15.0})
	var flare = {position = Vector3(1, 1, 0), rotation = Vector3(PI / 2, 0, 0)}
	fit(ship, "Flare", ShipWeapon, flare.merged({fire_rate = FLARE_RATE}))
	var turret = fit(ship, "Turret", ShipTurret, {position = Vector3(0, 1.5, 0), enabled = false})
	fit(turret, "Gun", ShipWeapon, {position = Vector3(0, 0, -0.5)})
	parent.add_child(ship)
	return ship


static func _add_armour(ship):
	var effect = PartEffect.new()
	effect.target = ^"."
	effect.property = "damage_sharing"
	effect.operation = PartEffect.OPERATION_ADD
	effect.value = 0.5
	effect.message = "Armour lost"
	var armour = {position = Vector3(0, 0, -1.3), shape = box(Vector3(3, 1, 0.4)), mass = 10.0}
	var part = fit(ship, "Armour", ShipPart, armour)
	part.max_health = 6.0
	part.destroy_mode = ShipPart.DESTROY_DETACH
	part.debris_lifetime = 0.05
	part.effects = [effect] as Array[PartEffect]
	fit(part, "Lamp", ShipPart, {position = Vector3(0, 0.7, 0), shape = box(Vector3.ONE * 0.2)})


func _init(means):
	_means = means
	level.name = "Level"
	var ground = fit(level, "Ground", StaticBody3D, {position = Vector3(0, -1.8, 0)})
	fit(ground, "Shape", CollisionShape3D, {shape = box(Vector3(200, 1, 200))})
	raider = add_ship(level, "Raider", 1, Vector3.ZERO)
	victim = add_ship(level, "Victim", 2, Vector3(0, 0, -12))
	victim.rotation.y = PI
	replica = add_ship(level, "Replica", 1, Vector3(0, 0, 12))
	buoy = fit(level, "Buoy", RigidBody3D, {position = Vector3(-2.5, 0, 0), gravity_scale = 0.0})
	fit(buoy, "Shape", CollisionShape3D, {shape = box(Vector3.ONE * 0.5)})
	fit(buoy, "Port", ShipDock, {position = Vector3(0.3, 0, 0), rotation = Vector3(0, -PI / 2, 0)})
	var tube = {position = Vector3(-1, 1, 0), rotation = Vector3(PI / 2, 0, 0), heat_per_shot = 1.0}
	tube.merge({max_ammo = 1, reload_time = 0.05, projectile_lifetime = 0.1})
	fit(raider, "Tube", ShipWeapon, tube)
	for gun in ["Left", "Right"]:
		raider.get_node(gun).projectile_speed = 0.0 if means == Means.BEAMS else 300.0


## The ships that have not been freed.
func ships():
	return [raider, victim, replica].filter(is_instance_valid)


## Does what is due at `tick`, from 0 to `LENGTH`.
func direct(tick):
	match tick:
		2:
			_order(replica, ".", "set_multiplayer_authority", [2])
			_order(replica, "Replicator", "set_pilot_peer", [3])
			_order(raider, "Turret", "set_enabled", [_means in [Means.SHOTS, Means.BEAMS]])
			_order(victim, "Rocket", "set_throttle", [1.0])
			_order(raider, "Autopilot", "hold", [])
		3:
			_order(replica, "Replicator", "set_pilot_peer", [0])
			_dock()
		4:
			_order(raider, "Autopilot", "set_order", [ShipAutopilot.ORDER_FOLLOW])
			_order(raider, "Seat", "set_occupied", [false])
			_order(raider, "Hover", "set_enabled", [false])
			_order(raider, "Jet", "set_enabled", [false])
		6:
			_order(raider, "Autopilot", "cancel", [])
			_order(replica, "Hull", "apply_damage", [1.0])
		8:
			_separate(victim)
			_order(raider, "Tube", "set_projectile_scene", [Missiles.rocket()])
			_order(raider, "Tube", "fire", [])
		9:
			_stage(raider)
		10, 16:
			_attack()
		20:
			_order(buoy, "Port", "set_enabled", [false])
		26:
			_order(raider, "Turret", "set_enabled", [false])
			_order(raider, "Left", "set_firing", [false])
			_order(raider, "Right", "set_firing", [false])
		30:
			_order(victim, "Hull", "repair", [100.0])
			_order(victim, "Armour", "repair", [100.0])


func _attack():
	match _means:
		Means.SHOTS, Means.BEAMS:
			_order(raider, "Left", "set_firing", [true])
			_order(raider, "Right", "set_firing", [true])
		Means.CALLS:
			_order(victim, "Armour", "apply_damage_from", [20.0, "mine"])
			_order(victim, "Hull", "apply_blast", [Vector3.ZERO, 1000.0, 30.0, "mine"])
		Means.ROCKS:
			_throw_rock(-0.8)
			_throw_rock(0.8)


func _separate(ship):
	var pod = ship.get_node_or_null("Pod") if is_instance_valid(ship) else null
	if pod and pod.is_inside_tree() and not pod.is_destroyed():
		pod.separate(2.0)


func _dock():
	if is_instance_valid(buoy):
		_order(raider, "Port", "dock", [buoy.get_node("Port")])


func _stage(ship):
	if is_instance_valid(ship) and ship.is_inside_tree():
		_order(ship, "Pod", "set_stage", [1])
		_order(ship, "Rocket", "set_stage", [1])
		_order(ship, "Hull", "next_stage", [])


func _throw_rock(x):
	if is_instance_valid(level):
		var flight = {position = Vector3(x, 0, -9), linear_velocity = Vector3(0, 0, -15)}
		var rock = fit(level, "Rock", RigidBody3D, flight.merged({mass = 200.0}))
		fit(rock, "Shape", CollisionShape3D, {shape = box(Vector3.ONE * 0.8)})


func _order(ship, path, method, arguments):
	if is_instance_valid(ship) and ship.has_node(path):
		ship.get_node(path).callv(method, arguments)
