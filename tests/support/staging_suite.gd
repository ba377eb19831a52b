extends "res://tests/support/propellant_suite.gd"
## Builds weightless rockets of several stages.

## The exhaust speeds of the three kinds of engine, in m/s.
const BOOSTER = 100.0
const CORE = 150.0
const UPPER = 200.0


## Adds a part with a tank and an engine, whose throttle is closed. `engine` is its thrust, its
## specific impulse and its stage.
func add_stage(parent, title, at, masses, engine, stage):
	var part = add_block(parent, at, {name = title, mass = masses[0], stage = stage})
	part.stage_speed = 0.0
	add_tank(part, masses[1])
	add_engine(part, engine[0], engine[1], {stage = engine[2], throttle = 0.0})
	return part


## Adds a rocket of 1,800 kg, and returns its ModularShip. Stage 1 lights the core and two boosters,
## 2 drops the boosters, and 3 drops the core and lights the upper engine. Each engine takes
## 100 kg/s, so the boosters last 2 s, the core 4 s and the upper stage 1 s.
func add_stack(at = Vector3.ZERO):
	var body = add_craft(1.0, at)
	var hull = add_to(body, ModularShip, {name = "Hull", hull_mass = 300.0})
	add_tank(body, 100.0)
	add_engine(body, 100.0 * UPPER, UPPER / G0, {stage = 3, throttle = 0.0})
	var main = [100.0 * CORE, CORE / G0, 1]
	var core = add_stage(body, "Core", Vector3.DOWN * 2.0, [400.0, 400.0], main, 3)
	var side = [100.0 * BOOSTER, BOOSTER / G0, 1]
	add_stage(core, "Left", Vector3.LEFT * 2.0, [100.0, 200.0], side, 2)
	add_stage(core, "Right", Vector3.RIGHT * 2.0, [100.0, 200.0], side, 2)
	return hull


## The Δv of each of that rocket's stages.
func stack_gains():
	return [
		(CORE + 2.0 * BOOSTER) / 3.0 * log(1800.0 / 1200.0),
		CORE * log(1000.0 / 800.0),
		UPPER * log(400.0 / 300.0),
	]


## Opens every engine's throttle.
func open_up(body):
	for engine in body.find_children("*", "RocketEngine", true, false):
		engine.throttle = 1.0


func tap(key):
	press(key)
	await ticks(2)
	release(key)
	await ticks(2)
