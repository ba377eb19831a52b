extends "watchful_suite.gd"
## Plays a skirmish for each signal of each class, with a drastic handler on that signal.

## A handler acts on this many emissions, which covers both hits of a tick and the next.
const MOST_ACTS = 3

## The present row's fight, and its name for messages.
var skirmish
var row = ""

var _acts = 0
var _acting = false


## `action(emitter)` is the handler, and `verify()` checks its outcome once the fight is over.
## Nothing may be logged, except `Journal.EMITTER_FREED` if the action `frees_emitter`.
func for_every_signal(action, verify, frees_emitter = false):
	var bystander = Skirmish.add_ship(self, "Bystander", 1, Vector3(5000, 0, 0))
	for means in Skirmish.Means.values():
		for type in _classes_that_signal(means):
			for event in Api.signals(type):
				row = "%s.%s with %s" % [type, event.name, Skirmish.Means.find_key(means)]
				print(row)
				await _play(means, type, event.name, action)
				if check_above(_acts, 0, row + ": emissions"):
					await verify.call()
				await check_in_order([bystander])
				await _clear()
				var errors = take_errors().filter(
					func(text): return not (frees_emitter and Journal.EMITTER_FREED in text)
				)
				check_eq(errors, [], row)


## Mends the ships, and checks that each takes one step a tick: not none, and not two.
func check_in_order(ships):
	var shots = {}
	for ship in ships:
		ship.set_multiplayer_authority(1)
	await ticks(2)
	for ship in ships:
		ship.get_node("Hull").repair(100.0)
		ship.get_node("Hull").set_power(1.0, 1.0, 1.0)
		ship.get_node("Flare").firing = true
	await ticks(4)
	var count = func(ship): shots[ship] += 1
	for ship in ships:
		shots[ship] = 0
		ship.get_node("Flare").fired.connect(count.bind(ship))
	await seconds(6.0 / Skirmish.FLARE_RATE)
	for ship in ships:
		check_near(shots[ship], 6, 1, "%s: the shots of %s" % [row, ship.name])
		ship.get_node("Flare").fired.disconnect(count.bind(ship))


## Without guns, only the classes that take damage behave any differently.
func _classes_that_signal(means):
	var armed = means in [Skirmish.Means.SHOTS, Skirmish.Means.BEAMS]
	return Api.classes() if armed else ["ModularShip", "ShipPart"]


func _play(means, type, event, action):
	skirmish = Skirmish.new(means)
	get_tree().root.add_child(skirmish.level)
	get_tree().current_scene = skirmish.level
	_acts = 0
	_acting = false
	for emitter in skirmish.level.find_children("*", type, true, false):
		emitter.connect(event, _on_signal.bind(emitter, action))
	for tick in Skirmish.LENGTH:
		skirmish.direct(tick)
		await ticks(1)
	_acting = true


func _on_signal(...arguments):
	var action = arguments.pop_back()
	var emitter = arguments.pop_back()
	if not _acting and _acts < MOST_ACTS:
		_acts += 1
		_acting = true
		action.call(emitter)
		_acting = false


func _clear():
	for scene in [skirmish.level, get_tree().current_scene]:
		if is_instance_valid(scene):
			scene.queue_free()
	await ticks(1)
