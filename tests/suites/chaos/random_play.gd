extends Suite
# timeout: 3600
## Random gameplay code against random ships. See "Chaos" in docs/contributing.md.

const Coverage = preload("res://tests/support/chaos/coverage.gd")
const Episode = preload("res://tests/support/chaos/episode.gd")

const EPISODE_LENGTH = 1000
const DEFAULT_OPERATIONS = 12000
## What is logged through no fault of Pintle's.
const UNAVOIDABLE = [
	Journal.EMITTER_FREED,
	# godot-rust refuses a mask that does not fit 32 bits, and `callv` reports that again.
	"`u32` cannot store the given value",
	"::set_collision_mask'",
	# An effect that has been moved away from its node says what it needs.
	" above it.",
	# Rounding in GodotPhysics3D's own sum of the inertia of turned shapes.
	'"!is_symmetric()" is true',
]

var _coverage = Coverage.new()


func test_nothing_crashes_panics_leaks_or_turns_non_finite():
	test_record.tolerates = _is_expected
	var first = _setting("PINTLE_CHAOS_SEED", 1)
	var operations = _setting("PINTLE_CHAOS_OPERATIONS", DEFAULT_OPERATIONS)
	for episode_seed in range(first, first + operations / EPISODE_LENGTH):
		print("seed ", episode_seed)
		check_eq((await _play(episode_seed, EPISODE_LENGTH)).faults, [], "seed %d" % episode_seed)
	# A shorter run replays a few seeds, and cannot reach everything.
	if operations >= DEFAULT_OPERATIONS:
		check_eq(_coverage.missed(), [], "what never happened")


func test_a_seed_replays_exactly():
	test_record.tolerates = _is_expected
	var traces = []
	for episode_seed in [7, 8, 7, 8]:
		traces.append((await _play(episode_seed, EPISODE_LENGTH / 2)).trace)
	check_eq(_first_difference(traces[0], traces[2]), [], "the same seed, the same run")
	check_eq(_first_difference(traces[1], traces[3]), [], "the same seed, the same run")
	check(traces[0] != traces[1], "another seed, another run")


func _play(episode_seed, length):
	var episode = Episode.new(episode_seed, _coverage)
	add_child(episode)
	await episode.play(length)
	var outcome = {trace = episode.trace.entries, faults = episode.faults}
	episode.free()
	await ticks(1)
	return outcome


## The index at which two traces part, and the entry of each there. Empty if they never do.
static func _first_difference(one, other):
	for i in maxi(one.size(), other.size()):
		if one.slice(i, i + 1) != other.slice(i, i + 1):
			return [i, one.slice(i, i + 1), other.slice(i, i + 1)]
	return []


## Pintle's own messages about bad input are what should happen. A panic is not one of them.
static func _is_expected(entry):
	if UNAVOIDABLE.any(func(fragment): return fragment in entry.text):
		return true
	var ours = entry.file.replace("\\", "/").begins_with("rust/extension/")
	return ours and not "panic" in entry.text


func _setting(variable, default):
	return int(OS.get_environment(variable)) if OS.has_environment(variable) else default
