extends RefCounted
## What one test did. It outlives the test's nodes, whose removal may log errors too.

var checks := 0
var expected_errors: Array[Dictionary] = []
## Given a logged entry, says whether it is acceptable in any number. It is asked after the suite
## has been freed, so it has to be static: a method of the suite tolerates nothing.
var tolerates := func(_entry: Dictionary) -> bool: return false
var held_keys := {}


## Reports a failure at once, so that a later crash cannot lose it.
func fail(place: String, message: String) -> void:
	print("[fail] ", place + ": " if place else "", message.replace("\n", " "))


## Matches what was `logged` against what the test expected, one for one.
func judge(logged: Array[Dictionary]) -> void:
	for entry in logged:
		var index := expected_errors.find_custom(
			func(expected: Dictionary) -> bool: return expected.text in entry.text
		)
		if index >= 0:
			expected_errors.remove_at(index)
		elif not (tolerates.is_valid() and tolerates.call(entry)):
			fail(entry.place, "unexpected error: " + entry.text)
	for expected in expected_errors:
		fail(expected.place, 'no error containing "%s" was logged' % expected.text)
	if checks == 0:
		fail("", "the test made no check")


func send_key(key: Key, pressed: bool) -> void:
	if pressed:
		held_keys[key] = true
	else:
		held_keys.erase(key)
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()
