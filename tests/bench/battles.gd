extends SceneTree
## Times whole battles beside the same bodies bare, and prints a Markdown table.

const Battle := preload("battle.gd")
const Fleet := preload("fleet.gd")

const ROUNDS := 3
const CASES := {
	"Battle: turrets": [],
	"Battle: ships dying": ["dying"],
	"Battle: autopilots": ["autopilots"],
	"Battle: missiles": ["missiles"],
	"Battle: all of those": ["autopilots", "missiles", "dying"],
}

var _failed := false


func _initialize() -> void:
	await physics_frame
	var columns := "Mean, ms | Bare, ms | Mean / bare, at most 8 | 98th percentile / median, at most 2"
	print("\n| 1,000 ships | %s | Mean / that of 100 ships, at most 12 |" % columns)
	print("|---|---|---|---|---|---|")
	for title: String in CASES:
		if title.containsn(OS.get_cmdline_user_args()[-1]) or not OS.get_cmdline_user_args()[-1]:
			await _fight(title)
	quit(1 if _failed else 0)


func _fight(title: String) -> void:
	var rounds := []
	for turn in ROUNDS:
		var bare := await _measure(1000, ["bare"])
		var small := await _measure(100, CASES[title])
		var run := await _measure(1000, CASES[title])
		if run.hits == 0 or (run.deaths > 100) != ("dying" in CASES[title]):
			push_error("%s: %d hits and %d deaths." % [title, run.hits, run.deaths])
			_failed = true
		var ratios := [run.mean / bare.mean, run.slow / run.median, run.mean / small.mean]
		rounds.append([run.mean, bare.mean] + ratios)
	var column := func(index: int) -> float:
		return Fleet.median(rounds.map(func(figures: Array) -> float: return figures[index]))
	print("| %s | %.1f | %.1f | %.1f | %.1f | %.1f |" % ([title] + range(5).map(column)))


func _measure(count: int, traits: Array) -> Dictionary:
	var battle := Battle.new(count, traits)
	root.add_child(battle)
	var figures := await battle.measure()
	battle.free()
	await physics_frame
	return figures
