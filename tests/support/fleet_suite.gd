extends Suite
## Flies one scenario at each tick rate, with a light and a heavy ship side by side.

const MASSES = [1.0, 100000.0]


## Calls `scenario(mass)` for both masses at once, at each rate in turn.
func at_each_rate(scenario):
	for rate in RATES:
		await set_tick_rate(rate)
		var running = [MASSES.size()]
		for mass in MASSES:
			_run(scenario, mass, running)
		while running[0] > 0:
			await ticks(1)
		for child in get_children():
			child.free()


## Adds a body that collides with nothing, and returns the new `type` node beneath it.
func add_ship(type, mass = 1.0, properties = {}, at = Vector3.ZERO):
	var body = add_body(mass, at)
	body.collision_layer = 0
	body.collision_mask = 0
	return add_to(body, type, properties)


func add_to(parent, type, properties = {}):
	var node = type.new()
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func step_length():
	return 1.0 / Engine.physics_ticks_per_second


func label(mass, what = ""):
	return "%s at %d Hz, %d kg" % [what, Engine.physics_ticks_per_second, mass]


## Waits until `condition` holds, and returns the seconds that took, or INF past `limit`.
func time_until(condition, limit):
	var elapsed = 0.0
	while not condition.call():
		if elapsed > limit:
			return INF
		await ticks(1)
		elapsed += step_length()
	return elapsed


func _run(scenario, mass, running):
	await scenario.call(mass)
	running[0] -= 1
