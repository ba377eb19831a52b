extends RefCounted
## Notes the signals and readouts of the nodes beneath a root, each with its physics tick.
##
## The members are listed here, and not taken from ClassDB, so that a new one changes no recording.

const Plain = preload("plain.gd")

const SIGNALS = {
	HoverDrive = ["power_changed"],
	HoverPad = ["sheet_hit"],
	ModularShip =
	[
		"announced",
		"damaged",
		"destroyed",
		"health_changed",
		"part_destroyed",
		"repaired",
		"shield_changed",
	],
	PilotSeat = ["occupied_changed"],
	RocketEngine = ["burning_changed", "fuel_depleted"],
	ShipPart =
	["damage_forwarded", "damaged", "destroyed", "detached", "health_changed", "repaired"],
	ShipTurret = ["target_changed"],
	ShipWeapon = ["fired", "hit"],
	ThrusterDrive = ["authority_changed"],
}

## Properties, and methods that take no argument.
const READOUTS = {
	ForceNode = ["get_output"],
	HoverDrive = ["is_powered", "get_forward_speed", "get_climb_rate", "get_turn"],
	HoverPad = ["get_ground_distance", "get_ground_normal", "get_collider", "get_sheets"],
	ModularShip = ["health", "shield", "boost", "is_boost_active", "max_shield", "engine_power"],
	RigidBody3D =
	["position", "rotation", "linear_velocity", "angular_velocity", "mass", "center_of_mass"],
	RocketEngine =
	["throttle", "fuel", "is_burning", "get_speed", "get_climb_rate", "get_pitch", "get_roll"],
	ShipPart = ["health", "visible"],
	ShipTurret = ["yaw", "pitch", "get_current_target"],
	ShipWeapon = ["is_active", "firing", "damage", "get_charge", "get_shots"],
}

## Each is `[tick, emitter, signal, arguments]`, in the order of emission.
var signals = []
## Each is `[tick, node, values by name]`.
var readouts = []

var _root
var _first_tick = Engine.get_physics_frames()


func _init(root):
	_root = root


func listen_to(ship):
	for node in ship.find_children("*", "", true, false):
		for event in SIGNALS.get(node.get_class(), []):
			node.connect(event, _note_signal.bind(node, event))


func take_readouts():
	for node in _root.find_children("*", "", true, false):
		var values = {}
		for member in READOUTS.get(node.get_class(), []):
			values[member] = node.call(member) if node.has_method(member) else node.get(member)
		if values:
			readouts.append(Plain.of([_tick(), node, values], _root))


func _note_signal(...arguments):
	var event = arguments.pop_back()
	var emitter = arguments.pop_back()
	signals.append(Plain.of([_tick(), emitter, event, arguments], _root))


func _tick():
	return Engine.get_physics_frames() - _first_tick
