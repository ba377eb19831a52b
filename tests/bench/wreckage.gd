extends Node3D
## A battle of 1,000 ships, each of which may lose a part as debris in the same tick.

const Battle := preload("battle.gd")
const Fleet := preload("fleet.gd")

const TICKS := 40

var _battle := Battle.new(1000, ["models"])
var _breaks: bool


func _init(breaks: bool) -> void:
	_breaks = breaks
	add_child(_battle)


## In µs: the slowest tick from the losses on, or with none the median.
func measure() -> Dictionary:
	var times := []
	for tick in Battle.WARM_UP_TICKS / 2:
		await get_tree().physics_frame
	for tick in TICKS:
		var start := Time.get_ticks_usec()
		for ship in _battle.get_children() if _breaks and tick == 0 else []:
			(ship.get_child(2) as ShipPart).destroy()
		await get_tree().physics_frame
		times.append(Time.get_ticks_usec() - start)
	return {tick = times.max() if _breaks else Fleet.median(times)}
