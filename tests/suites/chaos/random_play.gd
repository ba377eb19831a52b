extends Suite
# timeout: 3600
## Random gameplay code against random ships. See "Chaos" in docs/contributing.md.

const Episode = preload("res://tests/support/chaos/episode.gd")

const EPISODE_LENGTH = 1000


func test_nothing_crashes_panics_leaks_or_turns_non_finite():
	test_record.tolerates = _is_refusal
	var first = _setting("PINTLE_CHAOS_SEED", 1)
	for episode_seed in range(
		first, first + _setting("PINTLE_CHAOS_OPERATIONS", 20000) / EPISODE_LENGTH
	):
		print("seed ", episode_seed)
		check_eq((await _play(episode_seed)).faults, [], "seed %d" % episode_seed)


func test_a_seed_replays_exactly():
	test_record.tolerates = _is_refusal
	var traces = []
	for episode_seed in [7, 8, 7, 8]:
		traces.append((await _play(episode_seed)).trace)
	check(traces[0] == traces[2] and traces[1] == traces[3], "the same seed, the same run")
	check(traces[0] != traces[1], "another seed, another run")


func _play(episode_seed):
	var episode = Episode.new(episode_seed)
	add_child(episode)
	await episode.play(EPISODE_LENGTH)
	var outcome = {trace = episode.trace, faults = episode.faults}
	episode.free()
	await ticks(1)
	return outcome


## Pintle's own messages about bad input are what should happen. A panic is not one of them.
func _is_refusal(entry):
	var ours = entry.file.replace("\\", "/").begins_with("rust/extension/")
	return ours and not "panic" in entry.text


func _setting(variable, default):
	return int(OS.get_environment(variable)) if OS.has_environment(variable) else default
