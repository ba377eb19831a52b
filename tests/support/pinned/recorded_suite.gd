extends Suite
## Plays the released ships, and compares what they do with a recording.
## See "Pinned behaviour" in docs/contributing.md.

const Plain = preload("plain.gd")
const Recorder = preload("recorder.gd")

const RELEASED = "res://tests/fixtures/released/"

var _recorder = Recorder.new(self)


## Adds `ships/<kind>.tscn`, and listens to its signals.
func launch(kind, at = Vector3.ZERO, title = "Ship"):
	var ship = load(RELEASED + "ships/%s.tscn" % kind).instantiate()
	ship.name = title
	ship.position = at
	# The first release left debris where it was.
	for part in ship.find_children("*", "ShipPart"):
		part.debris_speed = 0.0
	_recorder.listen_to(ship)
	add_child(ship)
	return ship


## Lets `duration` pass, then takes the readouts of every body and device.
func fly(duration):
	await seconds(duration)
	_recorder.take_readouts()


## Compares all that has happened with the recording called `title`.
func check_recording(title):
	var engine = "jolt" if is_jolt() else "godot_physics"
	var file = "fixtures/released/recordings/%s.%s.json" % [title, engine]
	var path = "res://tests/" + file
	if OS.get_environment("PINTLE_RECORD") == "1":
		# `res://` is a throwaway copy. Cargo names the checkout's own tests folder.
		path = OS.get_environment("CARGO_MANIFEST_DIR").path_join(file)
		_write(path)
	var recording = Plain.read(path)
	_check_entries(_recorder.signals, recording.signals, "signal")
	_check_entries(_recorder.readouts, recording.readouts, "readout")


## Stops at the first entry that differs, since the rest follow from it.
func _check_entries(actual, recorded, what):
	for index in maxi(actual.size(), recorded.size()):
		var now = actual[index] if index < actual.size() else null
		var then = recorded[index] if index < recorded.size() else null
		if not check(
			Plain.differences(now, then).is_empty(),
			"%s %d is %s, and was %s" % [what, index, JSON.stringify(now), JSON.stringify(then)]
		):
			return


func _write(path):
	var lists = [_recorder.signals, _recorder.readouts].map(
		func(entries): return ",\n".join(entries.map(JSON.stringify))
	)
	var text = '{"signals": [\n%s\n], "readouts": [\n%s\n]}\n' % lists
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
