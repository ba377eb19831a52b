extends "res://tests/support/hud_suite.gd"


func test_a_hover_ship_shows_its_speed_and_climb_and_nothing_else():
	var drive = add_ship(HoverDrive, 100.0, {top_speed = 12.0, forward_input = 1.0})
	var hud = add_hud(drive.get_body())
	await seconds(4.0)
	check_eq(figures(hud), {Speed = "12 m/s", Climb = "0.0 m/s"}, "cruising")
	check(not inside(hud, "Picture").is_visible_in_tree(), "no schematic")
	drive.control(-1.0, -1.0, 0.0)
	await seconds(5.0)
	var velocity = drive.get_body().linear_velocity
	check_near(figures(hud).Speed.to_float(), -velocity.z, 0.51, "backward is negative")
	check_near(figures(hud).Climb.to_float(), velocity.y, 0.51, "sinking")
	check_below(velocity.y, -2.0, "it does sink")


func test_a_rocket_shows_its_throttle_and_its_fuel_in_percent():
	var engine = add_ship(RocketEngine, 100.0, {burn_time = 10.0, throttle = 0.8})
	var hud = add_hud(engine.get_body())
	await seconds(2.5)
	check_eq(figures(hud).keys(), ["Speed", "Climb", "Throttle", "Fuel"], "gauges")
	check_eq(figures(hud).Throttle, "80%", "throttle")
	check_eq(figures(hud).Fuel, "80%", "a fifth is burnt")
	check_near(bar(hud, "Fuel"), 0.8, 0.02, "bar")
	engine.throttle = 0.0
	for case in [[0.001, "1%"], [0.0, "0%"]]:
		engine.fuel = case[0]
		await refresh()
		check_eq(figures(hud).Fuel, case[1], "only an empty tank reads 0")
	engine.burn_time = 0.0
	await refresh()
	check(not figures(hud).has("Fuel"), "an endless tank has no gauge")


func test_tanks_read_as_the_sum_of_their_propellant():
	var body = add_ship(RocketEngine, 100.0, {specific_impulse = 300.0}).get_body()
	var pod = add_part(body)
	add_to(pod, PropellantTank, {capacity = 15000.0})
	add_to(body, PropellantTank, {capacity = 5000.0, amount = 820.0})
	var hud = add_hud(body)
	await refresh()
	check_eq([figures(hud).Propellant, figures(hud).has("Fuel")], ["15.8 t", false])
	check_near(bar(hud, "Propellant"), 0.79, 0.02, "bar")
	pod.health = 0.0
	await refresh()
	check_eq(figures(hud).Propellant, "820 kg", "one is shot off")


func test_several_engines_read_as_the_mean_of_those_that_work():
	var first = add_ship(RocketEngine, 100.0, {burn_time = 1e4, throttle = 1.0})
	var second = add_to(first.get_body(), RocketEngine, {burn_time = 1e4, fuel = 0.5})
	var hud = add_hud(first.get_body())
	await refresh()
	check_eq([figures(hud).Throttle, figures(hud).Fuel], ["50%", "75%"], "both")
	second.enabled = false
	await refresh()
	check_eq([figures(hud).Throttle, figures(hud).Fuel], ["100%", "100%"], "one")


func test_a_rocket_with_a_dead_engine_still_shows_its_fall():
	var engine = add_ship(RocketEngine, 100.0, {enabled = false})
	var hud = add_hud(engine.get_body())
	await seconds(2.0)
	check_near(figures(hud).Climb.to_float(), engine.get_body().linear_velocity.y, 1.0, "climb")
	check_below(figures(hud).Climb.to_float(), -15.0, "falling")


func test_a_thruster_ship_in_space_shows_its_busiest_thruster_and_no_climb():
	var body = add_floating_body()
	add_to(body, ForceNode, {allocated = true, force = Vector3(0, 0, -100)})
	add_to(body, ForceNode, {allocated = true, force = Vector3(0, 0, 100)})
	add_to(body, ThrusterDrive, {flight_assist = false, linear_input = Vector3(0, 0, -0.5)})
	var hud = add_hud(body)
	await seconds(2.0)
	check_eq(figures(hud), {Speed = "10 m/s", Throttle = "50%"}, "2 s at 5 m/s²")


func test_a_modular_ship_shows_hull_shield_boost_and_power():
	var ship = add_hull({max_health = 400.0, max_shield = 50.0})
	var hud = add_hud(ship.get_body())
	ship.apply_damage(150.0)
	ship.shield = 10.0
	ship.set_power(4.0, 1.0, 1.0)
	await refresh()
	var expected = {Speed = "0 m/s", Hull = "300", Shield = "10", Boost = "100"}
	expected.merge({Engines = "200%", Shields = "50%", Weapons = "50%"})
	check_eq(figures(hud), expected, "figures")
	for case in [["Hull", 0.75], ["Shield", 0.2], ["Boost", 1.0], ["Engines", 2.0 / 3.0]]:
		check_near(bar(hud, case[0]), case[1], 0.02, case[0])
	ship.max_shield = 0.0
	await refresh()
	check_eq(figures(hud).Shield, "0", "a lost shield keeps its place")
	hud.body = add_hull({max_boost = 0.0}, Vector3(5, 0, 0)).get_body()
	await refresh()
	check(not figures(hud).has("Shield") and not figures(hud).has("Boost"), "a ship with neither")


func test_a_replica_shows_its_drives_readouts():
	var drive = add_ship(HoverDrive, 100.0, {top_speed = 12.0, forward_input = 1.0})
	var body = drive.get_body()
	var hud = add_hud(body)
	await seconds(4.0)
	body.set_multiplayer_authority(2)
	body.freeze = true
	body.linear_velocity = Vector3.ZERO
	await seconds(0.5)
	check_eq(figures(hud).Speed, "12 m/s", "the last readout, though the body stands still")


func test_a_body_that_is_moved_by_hand_is_timed():
	var body = add_floating_body()
	body.freeze = true
	var hud = add_hud(body)
	for tick in 60:
		body.position.x += 0.5
		await ticks(1)
	check_eq(figures(hud), {Speed = "30 m/s"}, "half a metre a tick")


func test_shown_leaves_gauges_out():
	var ship = add_hull()
	add_block(ship, Vector3.RIGHT)
	var hud = add_hud(ship.get_body(), {shown = ShipHud.SHOW_HULL | ShipHud.SHOW_FUEL})
	hud.show_message("Hello")
	await refresh()
	check_eq(figures(hud), {Hull = "100"}, "figures")
	check_eq([messages(hud), color_at(hud, 0.2, 0.4)], [[], null], "the rest")
	hud.shown = 0
	await refresh()
	check_eq(hud.size, Vector2.ZERO, "nothing is left")


func test_stages_and_their_delta_v_follow_the_flight():
	var hull = add_hull({hull_mass = 100.0})
	var body = hull.get_body()
	var first = add_part(hull, {mass = 200.0, stage = 2})
	# Each stage halves the mass, and ln 2 is 0.693.
	for stage in [[first, 400.0, 100.0, 1, 0.5], [body, 100.0, 200.0, 2, 0.0]]:
		add_to(stage[0], PropellantTank, {capacity = stage[1]})
		var engine = {specific_impulse = stage[2] / 9.80665, stage = stage[3], throttle = stage[4]}
		add_to(stage[0], RocketEngine, engine.merged({thrust_force = 1e5}))
	var hud = add_hud(body)
	var read = func(): return ["Stages", "Stage Δv", "Δv", "Propellant"].map(_figure.bind(hud))
	await refresh()
	check_eq(read.call(), ["2", "0 m/s", "208 m/s", "500 kg"])
	first.get_child(1).throttle = 0.0
	hull.next_stage()
	await refresh()
	check_eq(read.call(), ["1", "69 m/s", "208 m/s", "500 kg"])
	first.get_child(1).throttle = 1.0
	await seconds(0.6)
	check_eq(read.call(), ["1", "0 m/s", "139 m/s", "100 kg"])
	check_eq(figures(hud).Throttle, "100%", "the unlit engine does not count")
	hull.next_stage()
	await seconds(0.4)
	check_eq(read.call(), ["0", "0 m/s", "0 m/s", "0 kg"])
	hud.shown = ShipHud.SHOW_SPEED
	await refresh()
	check_eq(figures(hud).keys(), ["Speed"])


func _figure(caption, hud):
	return figures(hud).get(caption)
