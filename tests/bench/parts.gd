extends Node3D
## One ship of many parts, timed as it is built and shot at.

const Ships := preload("ships.gd")

const HITS := 2000

var _count: int


func _init(count: int) -> void:
	_count = count


## In µs: building, per part; a hit; and a hit that destroys a part, per part aboard. The first and
## the last include a physics tick, in which the ship settles.
func measure() -> Dictionary:
	var start := Time.get_ticks_usec()
	var body := Ships.modular(_count)
	add_child(body)
	await get_tree().physics_frame
	var build := float(Time.get_ticks_usec() - start) / _count
	await get_tree().physics_frame

	start = Time.get_ticks_usec()
	for index in HITS:
		ModularShip.apply_hit(body, index % _count, 1.0, null)
	var hit := float(Time.get_ticks_usec() - start) / HITS

	start = Time.get_ticks_usec()
	ModularShip.apply_hit(body, 0, 1e7, null)
	await get_tree().physics_frame
	return {build = build, hit = hit, loss = float(Time.get_ticks_usec() - start) / _count}
