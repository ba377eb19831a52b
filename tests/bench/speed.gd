extends SceneTree
## Times each case beside its baseline, in interleaved rounds, and prints a Markdown table.

const Fleet := preload("fleet.gd")
const Ships := preload("ships.gd")

const BODIES := 2000
const ROUNDS := 5
## How far a baseline may end from Pintle's ship, as a share of the distance flown. A baseline
## knows no gravity on its first tick, which accounts for most of this.
const SAME_PATH := 0.03

var _filter := "".join(OS.get_cmdline_user_args())
var _failed := false


func _initialize() -> void:
	await physics_frame
	print("%s, Godot %s\n" % [OS.get_processor_name(), Engine.get_version_info().string])
	print("| Case | Pintle, µs | Baseline, µs | Ratio | Target | Whole tick, µs |")
	print("|---|---|---|---|---|---|")
	await _race("16 ForceNodes", 15.0, Ships.forces, Ships.vary_throttle)
	await _race("HoverDrive", 3.0, Ships.hover)
	await _race("RocketEngine", 3.0, Ships.rocket)

	var flying := Ships.hover.bind(true)
	await _compare("Parked / flying", "script", 0.2, [BODIES, Ships.parked], [BODIES, flying])
	await _compare(
		"5,000 hover ships / bare bodies", "whole", 2.0, [5000, flying], [5000, Ships.drifting]
	)
	await _compare("Growth: 5,000 / 500 hover ships", "script", 1.5, [5000, flying], [500, flying])
	quit(1 if _failed else 0)


## Pintle against the same law in GDScript.
func _race(title: String, target: float, equip: Callable, steer := Callable()) -> void:
	if not title.containsn(_filter) and _filter:
		return
	var results := await _interleave(
		[BODIES, equip.bind(true), steer], [BODIES, equip.bind(false), steer]
	)
	var ends: Array = results.map(func(result: Dictionary) -> Vector3: return result.pose.origin)
	if not ends[0].distance_to(ends[1]) <= SAME_PATH * ends[0].length():
		push_error(
			"%s: Pintle's ship ended at %s, the baseline's at %s" % [title, ends[0], ends[1]]
		)
		_failed = true
	var ratio: float = results[1].script / results[0].script
	_print_row(title, results, "script", "%.1f× faster" % ratio, "%s×" % target, ratio >= target)


## One fleet's cost as a multiple of another's.
func _compare(title: String, phase: String, limit: float, first: Array, second: Array) -> void:
	if not title.containsn(_filter) and _filter:
		return
	var results := await _interleave(first, second)
	var ratio: float = results[0][phase] / results[1][phase]
	_print_row(title, results, phase, "%.2f" % ratio, "at most %s" % limit, ratio <= limit)


## Each argument holds the arguments of a `Fleet`.
func _interleave(first: Array, second: Array) -> Array[Dictionary]:
	var runs := [[], []]
	for turn in ROUNDS * 2:
		var fleet: Fleet = Callable(Fleet, "new").callv([first, second][turn % 2])
		root.add_child(fleet)
		runs[turn % 2].append(await fleet.measure())
		await physics_frame
		fleet.free()
	var results: Array[Dictionary] = []
	for rounds: Array in runs:
		results.append({pose = rounds[0].pose})
		for phase: String in ["script", "whole"]:
			results[-1][phase] = Fleet.median(
				rounds.map(func(run: Dictionary) -> float: return run[phase])
			)
	return results


func _print_row(
	title: String,
	results: Array[Dictionary],
	phase: String,
	ratio: String,
	target: String,
	met: bool
) -> void:
	var cells := [
		title, results[0][phase], results[1][phase], ratio, target, "met" if met else "missed"
	]
	print(
		(
			"| %s | %.2f | %.2f | %s | %s: %s | %.2f / %.2f |"
			% (cells + [results[0].whole, results[1].whole])
		)
	)
