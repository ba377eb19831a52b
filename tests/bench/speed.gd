extends SceneTree
## Times each case beside its baseline, in interleaved rounds, and prints a Markdown table.

const Barrage := preload("barrage.gd")
const Fleet := preload("fleet.gd")
const Inputs := preload("inputs.gd")
const Parts := preload("parts.gd")
const Salvo := preload("salvo.gd")
const Ships := preload("ships.gd")
const Spawning := preload("spawning.gd")
const Wreckage := preload("wreckage.gd")

const BODIES := 2000
const ROUNDS := 7
## How far a baseline may stray from Pintle's ship: a share of the distance flown, and radians.
## A baseline knows no gravity on its first tick, which accounts for most of this.
const SAME_PATH := 0.03

var _filter := OS.get_cmdline_user_args()[-1]
var _failed := false
## The heading of the table that the next row opens.
var _heading := ""


func _initialize() -> void:
	await physics_frame
	var machine := [OS.get_processor_name(), OS.get_processor_count(), OS.get_name()]
	print("%s, %d cores, %s, Godot %s." % (machine + [Engine.get_version_info().string]))
	await _race_gdscript()
	await _compare_sizes()
	await _compare_events()
	await _lose_parts()
	quit(1 if _failed else 0)


func _race_gdscript() -> void:
	_heading = "Per body | Pintle, µs | GDScript, µs | Faster by | Target | Whole tick of each, µs"
	await _race("16 ForceNodes, changing throttle", 20, Ships.forces, Ships.vary_throttle)
	await _race("HoverDrive", 3, Ships.hover)
	await _race("RocketEngine", 3, Ships.rocket)
	await _race("ThrusterDrive, 24 thrusters", 30, Ships.thrusters, Ships.vary_course)
	await _race("Four HoverPads", 2, Ships.pads)


func _compare_sizes() -> void:
	_heading = "One case / another | First, µs | Second, µs | Ratio | At most"
	var flying := Fleet.new.bind(Ships.hover.bind(true), Callable())
	var parked := Fleet.new.bind(BODIES, Ships.parked)
	await _compare("A parked ship / a flying one", "script", 0.2, parked, flying.bind(BODIES))
	await _compare(
		"A ship with 100 undamaged parts / with 100 Node3Ds",
		"script",
		1.1,
		Fleet.new.bind(500, Ships.cargo.bind(true)),
		Fleet.new.bind(500, Ships.cargo.bind(false))
	)
	await _compare(
		"Watching the shapes of all parts, per tick: 10,000 / 100",
		"total",
		INF,
		Fleet.new.bind(500, Ships.moored),
		Fleet.new.bind(5, Ships.moored)
	)
	await _compare_tanks()
	var swarm := flying.bind(5000)
	var bare := Fleet.new.bind(5000, Ships.drifting)
	await _compare(
		"Whole tick, per body: 5,000 hover ships / bare bodies", "whole", 1.8, swarm, bare
	)
	await _compare("One of 5,000 hover ships / of 500", "script", 1.5, swarm, flying.bind(500))
	await _compare_autopilot("hover ships", Ships.crossing)
	await _compare_autopilot("thruster ships", Ships.crossing_on_thrusters)
	await _compare_shots("ships at rest", Vector3.ZERO)
	await _compare_shots("ships under way", Vector3.RIGHT * 30.0)
	var ships := [Parts.new.bind(1000), Parts.new.bind(100)]
	await _compare("Building, per part: 1,000 parts / 100", "build", 1.5, ships[0], ships[1])
	await _compare("A hit: 1,000 parts / 100", "hit", 1.5, ships[0], ships[1])
	await _compare("Losing one, per part aboard: 1,000 / 100", "loss", 1.5, ships[0], ships[1])


func _compare_events() -> void:
	var script := Inputs.new.bind(false)
	for way: String in ["property", "method"]:
		var title := "Setting inputs by a drive's %s / calling a GDScript method" % way
		await _compare(title, way, 1, Inputs.new.bind(true), script)
	var wrecks := [Wreckage.new.bind(true), Wreckage.new.bind(false)]
	await _compare(
		"Slowest tick, with 1,000 pieces of debris / the median", "tick", 3, wrecks[0], wrecks[1]
	)
	var spawns := [Spawning.new.bind(true), Spawning.new.bind(false)]
	await _compare("Spawning a cruiser / as many plain nodes", "spawn", 2, spawns[0], spawns[1])


func _compare_shots(from: String, drift: Vector3) -> void:
	var title := "One of 10,000 shots from %s / a bare ray cast" % from
	await _compare(
		title, "script", 1.3, Barrage.new.bind(true, drift), Barrage.new.bind(false, drift)
	)


func _compare_autopilot(kind: String, equip: Callable) -> void:
	var fleets := [Fleet.new.bind(1000, equip.bind(true)), Fleet.new.bind(1000, equip.bind(false))]
	var title := "All of 1,000 %s with an autopilot / without" % kind
	await _compare(title, "total", 2, fleets[0], fleets[1])
	await _compare(title + ", whole tick", "span", 2, fleets[0], fleets[1])


## A tank that lies off the centre of mass also moves that, and changes the inertia.
func _compare_tanks() -> void:
	var plain := Fleet.new.bind(BODIES, Ships.rocket.bind(true))
	var places := {"at its centre": Vector3.ZERO, "4 m up": Vector3.UP * 4.0}
	for place: String in places:
		var tanked := Fleet.new.bind(BODIES, Ships.tanked.bind(true, places[place], 60.0))
		var title := "Whole tick: a rocket that burns a tank %s / with none" % place
		await _compare(title, "whole", 4.0 / 3.0, tanked, plain)


func _lose_parts() -> void:
	const TITLE := "Destroying parts in one tick"
	if _is_skipped(TITLE):
		return
	_heading = TITLE + " | That tick, ms | Times weighed | Allocations reported | Target"
	var losses := [10, 100]
	var runs := await _interleave(Salvo.new.bind(losses[0]), Salvo.new.bind(losses[1]))
	for index in 2:
		var cells := [losses[index]]
		for figure in ["time", "weighings", "allocations"]:
			cells.append(_medians(runs, figure)[index])
		cells.append(_verdict(cells[2] == 1 and cells[3] == 1))
		_print_row("%d of 1,000 | %.1f | %d | %d | once: %s" % cells)


## Pintle against the same law in GDScript.
func _race(title: String, target: int, equip: Callable, steer := Callable()) -> void:
	if _is_skipped(title):
		return
	var ours := Fleet.new.bind(BODIES, equip.bind(true), steer)
	var runs := await _interleave(ours, Fleet.new.bind(BODIES, equip.bind(false), steer))
	_check_paths(title, runs[0][0].path, runs[1][0].path)
	var times := _medians(runs, "script")
	var ratio := _ratio(runs[1], runs[0], "script")
	var cells := [title] + times + [ratio, target, _verdict(ratio >= target)]
	cells += _medians(runs, "whole")
	_print_row("%s | %.2f | %.2f | %.1f× | %d×: %s | %.1f / %.1f" % cells)


## One scene's figure as a multiple of another's. A `limit` of INF is none.
func _compare(
	title: String, figure: String, limit: float, first: Callable, second: Callable
) -> void:
	if _is_skipped(title):
		return
	var runs := await _interleave(first, second)
	var times := _medians(runs, figure)
	var ratio := _ratio(runs[0], runs[1], figure)
	var target := (
		"%s: %s" % [snappedf(limit, 0.01), _verdict(ratio <= limit)] if limit < INF else "none"
	)
	_print_row("%s | %.2f | %.2f | %.2f | %s" % ([title] + times + [ratio, target]))


func _is_skipped(title: String) -> bool:
	return _filter and not title.containsn(_filter)


func _print_row(row: String) -> void:
	if _heading:
		print("\n| %s |\n|%s" % [_heading, "---|".repeat(_heading.get_slice_count("|"))])
		_heading = ""
	print("| %s |" % row)


## Each argument makes a node that has `measure()`. Returns the measurements of each.
func _interleave(first: Callable, second: Callable) -> Array:
	var runs := [[], []]
	for turn in ROUNDS * 2:
		var scene: Node = [first, second][turn % 2].call()
		root.add_child(scene)
		runs[turn % 2].append(await scene.measure())
		await physics_frame
		scene.free()
		await physics_frame
	return runs


func _medians(runs: Array, figure: String) -> Array:
	var pick := func(run: Dictionary) -> float: return run[figure]
	return runs.map(func(rounds: Array) -> float: return Fleet.median(rounds.map(pick)))


## Each run is compared with its neighbour, since a machine's speed drifts.
func _ratio(over: Array, under: Array, figure: String) -> float:
	var divide := func(index: int) -> float: return over[index][figure] / under[index][figure]
	return Fleet.median(range(ROUNDS).map(divide))


func _verdict(met: bool) -> String:
	return "met" if met else "**missed**"


func _check_paths(title: String, ours: Array[Transform3D], theirs: Array[Transform3D]) -> void:
	var flown := ours[0].origin.distance_to(ours[-1].origin)
	for tick in ours.size():
		var gap := ours[tick].affine_inverse() * theirs[tick]
		var angle := gap.basis.get_rotation_quaternion().angle_to(Quaternion.IDENTITY)
		if not (gap.origin.length() < SAME_PATH * flown and angle < SAME_PATH):
			var figures := [title, tick, gap.origin.length(), flown, angle]
			push_error("%s: on tick %d the baseline is off by %f of %f m and %f rad." % figures)
			_failed = true
			return
