extends "res://tests/support/modular_suite.gd"
## Builds weightless ships that burn tanks.

const G0 = 9.80665
## An engine in a vacuum that does not steer.
const BARE = {air_density = 0.0, rcs_rate = 0.0, steer_rate = 0.0}


## An undamped 1 m box of `mass` kg that collides with nothing.
func add_craft(mass, at = Vector3.ZERO):
	var body = add_floating_body(at)
	body.mass = mass
	body.collision_layer = 0
	body.collision_mask = 0
	return body


func add_tank(parent, capacity, at = Vector3.ZERO):
	return add_to(parent, PropellantTank, {name = "Tank", capacity = capacity, position = at})


## It is at full throttle.
func add_engine(parent, force, impulse, properties = {}):
	var own = {name = "Engine", thrust_force = force, specific_impulse = impulse, throttle = 1.0}
	return add_to(parent, RocketEngine, properties.merged(own).merged(BARE))


## Calls `scenario` at each rate in turn.
func each_rate(scenario):
	for rate in RATES:
		await set_tick_rate(rate)
		await scenario.call()
		for child in get_children():
			child.free()


## Checks that `actual` is within `percent` of `expected`, and prints by how much it is off.
func check_within(actual, expected, percent, what):
	var off = 100.0 * (actual / expected - 1.0)
	what = "%s at %d Hz" % [what, Engine.physics_ticks_per_second]
	print("%s: %+.4f%%" % [what, off])
	check_near(off, 0.0, percent, what)
