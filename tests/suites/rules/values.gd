extends "res://tests/support/fleet_suite.gd"

const CLASSES = ["ForceNode", "HoverDrive", "RocketEngine", "PilotSeat", "ShipWeapon", "ShipTurret"]


func test_non_finite_numbers_and_unknown_enum_values_are_refused():
	for type in CLASSES:
		var node = ClassDB.instantiate(type)
		node.name = "Probe"
		for property in ClassDB.class_get_property_list(type, true):
			var old = node.get(property.name)
			for value in _bad_values(property):
				expect_error('%s "Probe": %s must be' % [type, property.name])
				node.set(property.name, value)
				check_eq(node.get(property.name), old, property.name)
		node.free()


func test_a_bad_argument_to_control_changes_no_input():
	var drive = add_ship(HoverDrive)
	var engine = add_ship(RocketEngine)
	expect_error("turn_input must be a finite number")
	drive.control(1, 1, NAN)
	expect_error("pitch_input must be a finite number")
	engine.control(1, INF, 1)
	check_eq([drive.climb_input, engine.throttle_input, engine.roll_input], [0.0, 0.0, 0.0])


func test_finite_values_are_clamped():
	var drive = add_ship(HoverDrive, 1.0, {grip = -1.0, climb_input = 1e300, turn_input = -2})
	check_eq([drive.grip, drive.climb_input, drive.turn_input], [0.0, 1.0, -1.0])
	var engine = add_ship(RocketEngine, 1.0, {fuel = 2.0, throttle = -1.0, air_density = -1.0})
	check_eq([engine.fuel, engine.throttle, engine.air_density], [1.0, 0.0, 0.0])


func test_the_order_of_properties_never_matters():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	for type in CLASSES:
		for attempt in 30:
			var values = {}
			for property in ClassDB.class_get_property_list(type, true):
				if property.type == TYPE_FLOAT:
					values[property.name] = [0.0, 0.5, 3.0][random.randi() % 3]
				elif property.type == TYPE_BOOL:
					values[property.name] = random.randf() < 0.5
			var names = values.keys()
			var results = []
			for direction in 2:
				var node = ClassDB.instantiate(type)
				for property in names:
					node.set(property, values[property])
				results.append(values.keys().map(node.get))
				node.free()
				names.reverse()
			check_eq(results[0], results[1], type)


func test_a_handler_sees_the_new_state_and_may_call_back():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, burn_time = 0.1})
	var seen = []
	engine.fuel_depleted.connect(
		func():
			seen.append([engine.fuel, engine.is_burning()])
			engine.fuel = 1.0
	)
	var drive = add_ship(HoverDrive)
	drive.power_changed.connect(func(_powered): drive.enabled = true)
	drive.enabled = false
	await seconds(0.25)
	check(drive.is_powered())
	check_eq(seen, [[0.0, false], [0.0, false]])


func test_a_handler_may_queue_its_ship_for_freeing():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, burn_time = 0.1})
	var body = engine.get_body()
	engine.fuel_depleted.connect(body.queue_free)
	await seconds(0.5)
	check(not is_instance_valid(body))


func test_freeing_the_ship_in_a_handler_is_only_godots_error():
	var engine = add_ship(RocketEngine, 1.0, {throttle = 1.0, burn_time = 0.1})
	var drive = add_ship(HoverDrive)
	var seat = add_ship(PilotSeat)
	var bodies = [engine.get_body(), drive.get_body(), seat.get_body()]
	var signals = [engine.burning_changed, drive.power_changed, seat.occupied_changed]
	for index in 3:
		signals[index].connect(func(_value): bodies[index].free())
		expect_error("while a signal is being emitted")
	drive.enabled = false
	seat.occupied = false
	await seconds(0.5)
	check(not bodies.any(is_instance_valid))


func _bad_values(property):
	match property.type:
		TYPE_FLOAT:
			return [NAN, INF, -INF]
		TYPE_VECTOR3:
			return [Vector3(0, NAN, 0), Vector3.INF]
	return [-1, 99] if property.hint == PROPERTY_HINT_ENUM else []
