extends RefCounted
## What an episode has done. PINTLE_CHAOS_TRACE prints it as it happens.

## An entry for each operation, and each body's state at the end.
var entries = []
## How many operations are under way, each inside a handler that the one before set off.
var depth = 0

var _aloud = OS.has_environment("PINTLE_CHAOS_TRACE")


## `place` tells the node from others in a way that a replay repeats.
func note(operation, node, place):
	entries.append([operation, node.get_class(), place])
	if _aloud:
		print("  ".repeat(depth), operation, " ", node)


func remark(object, member, arguments):
	if _aloud:
		print("  ".repeat(depth), "  ", object, ".", member, str(arguments).left(200))
