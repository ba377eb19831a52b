extends RefCounted
## What a run has to reach, lest it pass only because nothing happened.

const Api = preload("../api.gd")
const Upheavals = preload("upheavals.gd")

const SALVO = "several hits in one tick"

var _reached = {}
var _tick_of_last_hit = -1


## Every signal of every class, as in "ShipPart.destroyed".
static func signals() -> Array:
	var events = []
	for type in Api.classes():
		for event in Api.signals(type):
			events.append("%s.%s" % [type, event.name])
	return events


## `what` is a signal or an upheaval.
func reach(what):
	_reached[what] = true
	if what == "ShipWeapon.hit":
		if _tick_of_last_hit == Engine.get_physics_frames():
			reach(SALVO)
		_tick_of_last_hit = Engine.get_physics_frames()


func missed() -> Array:
	return (signals() + Upheavals.NAMES + [SALVO]).filter(func(what): return what not in _reached)
