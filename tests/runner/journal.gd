extends Logger
## Collects the errors and warnings that Godot logs, from any thread.

## Jolt says this on a busy machine, then waits and carries on.
const HARMLESS := "exceeded the maximum number of jobs"
## What Godot says when a handler frees the node that is emitting, whatever its class.
## It fails a test like any other error, unless the test tolerates it.
const EMITTER_FREED = "was freed or unreferenced while a signal is being emitted from it"

var _entries: Array[Dictionary] = []
var _mutex := Mutex.new()


## The script lines that led here, innermost first, without the runner's own.
static func locate(backtraces: Array[ScriptBacktrace]) -> String:
	var places := PackedStringArray()
	for trace in backtraces:
		for frame in trace.get_frame_count():
			var file := trace.get_frame_file(frame)
			if not file.begins_with("res://tests/runner/"):
				places.append("%s:%d" % [file.get_file(), trace.get_frame_line(frame)])
	return " < ".join(places.slice(0, 3))


## Hands over what was logged since the last call, as `{text, file, place}`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _entries
	_entries = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	script_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := (rationale + " " + code).strip_edges()
	if HARMLESS in text:
		return
	var place := locate(script_backtraces)
	if not place:
		place = "%s:%d" % [file.get_file(), line]
	_mutex.lock()
	_entries.append({text = text, file = file, place = place})
	_mutex.unlock()
