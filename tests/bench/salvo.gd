extends Node3D
## A ship of 1,000 parts, each with a thruster, that loses some of them in one tick.

const Ships := preload("ships.gd")
const Tally := preload("../support/tally.gd")

var _losses: int


func _init(losses: int) -> void:
	_losses = losses


## The ms that the losses and their tick take, and how often mass and allocation were renewed.
func measure() -> Dictionary:
	var body := Ships.modular(1000)
	(body.get_child(0) as ModularShip).hull_mass = 5000.0
	var parts := body.get_children().filter(is_instance_of.bind(ShipPart))
	for part: ShipPart in parts:
		Ships.add(part, ForceNode.new(), {allocated = true, force = Vector3.FORWARD * 10.0})
	var drive: ThrusterDrive = Ships.add(body, ThrusterDrive.new(), {})
	add_child(body)
	await _ticks(3)
	body.set_script(Tally)
	var tally := body as Tally
	drive.authority_changed.connect(tally.count_allocation)

	var start := Time.get_ticks_usec()
	for part: ShipPart in parts.slice(0, _losses):
		part.destroy()
	await _ticks(1)
	var time := (Time.get_ticks_usec() - start) / 1000.0
	await _ticks(3)
	return {time = time, weighings = tally.masses.size(), allocations = tally.allocations}


func _ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame
