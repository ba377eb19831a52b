extends Suite
## For tests that go through a table: what Godot logs is judged row by row, so that a failure can
## name its row.

const Api = preload("../api.gd")
const Arguments = preload("arguments.gd")
const Skirmish = preload("../skirmish.gd")

var _journal = Journal.new()
var _taken = []


func _enter_tree():
	OS.add_logger(_journal)
	test_record.tolerates = _is_among.bind(_taken)


func _exit_tree():
	OS.remove_logger(_journal)


## The errors and warnings since the last call. The caller judges them, so the runner does not.
func take_errors() -> Array:
	var texts = Array(_journal.take()).map(func(entry): return entry.text)
	_taken.append_array(texts)
	return texts


## Static, because the runner asks after the suite has been freed.
static func _is_among(entry, texts):
	return entry.text in texts
