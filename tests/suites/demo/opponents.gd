extends "res://tests/support/demo_suite.gd"
# timeout: 400
## The race's autopilots, on its track.

const SCENE = "res://demo/hover_race/hover_race.tscn"
## The road is 9 m wide on either side of the line, and a racer 1.8 m.
const ON_ROAD = 7.2

var scene
var curve
var pilots


func open_race():
	scene = await open(SCENE)
	curve = scene.get_node("RacingLine").curve
	pilots = scene.find_children("*", "ShipAutopilot")


func test_they_wait_for_the_player_who_is_told_the_place():
	await open_race()
	var frame = scene.get_node("Frame")
	await seconds(2.0)
	check_eq(pilots.size(), 5)
	check(pilots.all(func(it): return it.get_body().linear_velocity.length() < 0.1), "waiting")
	press(KEY_W)
	await seconds(2.0)
	check(pilots.all(func(it): return it.get_body().linear_velocity.length() > 25.0), "racing")
	var ship = scene.get_node("Ship")
	var ahead = pilots.filter(func(it): return it.global_position.z < ship.position.z).size()
	check_above(ahead, 2, "on the first straight")
	check(frame.status.begins_with("%dth of 6" % (ahead + 1)), frame.status)
	for pilot in pilots.slice(1):
		pilot.max_speed = 10.0
	await seconds(2.0)
	check(frame.status.begins_with("2nd of 6"), frame.status)


func test_six_racers_lap_ten_times_at_30_hz():
	await _lap(30, 10)


func test_six_racers_lap_ten_times_at_60_hz():
	await _lap(60, 10)


func test_six_racers_lap_ten_times_at_240_hz():
	await _lap(240, 10)


func test_racers_that_are_put_off_the_road_rejoin():
	await open_race()
	var places = {
		"in the desert, facing back": [Vector3(-35, 1.5, -20), Vector3(0, PI, 0)],
		"upside down": [Vector3(120, 1.0, -170), Vector3(0, 0, PI)],
		"beneath the loop": [Vector3(100, 1.5, -84), Vector3(0, PI, 0)],
		"beneath a bank": [Vector3(64, 1.5, -254), Vector3(0, -PI / 2, 0)],
		"beneath the jump": [Vector3(0, 1.2, -73), Vector3.ZERO],
	}
	await tap(KEY_W)
	await seconds(1.0)
	scene.get_node("Ship").position.x = -100.0
	for index in 5:
		var body = pilots[index].get_body()
		body.position = places.values()[index][0]
		body.rotation = places.values()[index][1]
		body.linear_velocity = Vector3.ZERO
	await seconds(30.0)
	var before = pilots.map(func(it): return it.get_path_progress())
	var widest = await _race(30.0)
	for index in 5:
		var covered = pilots[index].get_path_progress() - before[index]
		check_above(covered, curve.get_baked_length(), places.keys()[index])
	check_below(widest, ON_ROAD, "from the line")


func test_a_parked_player_is_passed():
	for place in [Vector3(0, 1.8, -15), Vector3(60, 6.5, -248), Vector3(120, 1.8, -90)]:
		await open_race()
		await tap(KEY_W)
		var ship = scene.get_node("Ship")
		ship.position = place
		ship.rotation.y = -PI * place.x / 120.0
		var touched = watch_contacts([ship])
		var widest = await _race(25.0)
		for pilot in pilots:
			check_above(pilot.get_path_progress(), curve.get_closest_offset(place) + 100.0)
		check_eq(touched, [])
		check_below(widest, ON_ROAD, "from the line")


func _lap(hz, laps):
	await set_tick_rate(hz)
	await open_race()
	var own = ShipAutopilot.new()
	scene.get_node("Ship").add_child(own)
	own.follow_path(scene.get_node("RacingLine"))
	pilots.append(own)
	await ticks(3)
	# The scene's search for the player's place costs more than the race.
	scene.set_physics_process(false)
	var touched = watch_contacts(pilots.map(func(it): return it.get_body()))
	var widest = await _race(laps * 28.0)
	for pilot in pilots:
		var covered = pilot.get_path_progress() / curve.get_baked_length()
		check_above(covered, laps, "laps of %s" % pilot.get_body().name)
	check_below(widest, ON_ROAD, "from the line")
	check_below(touched.size(), laps, str(touched))


## Returns the furthest that a racer strays from its place on the line, in m. Over the jump, only
## what is to the side counts.
func _race(duration):
	var widest = 0.0
	for look in int(duration * 5.0):
		await seconds(0.2)
		for pilot in pilots:
			var line = curve.sample_baked(
				fposmod(pilot.get_path_progress(), curve.get_baked_length())
			)
			var gap = pilot.global_position - line
			widest = maxf(widest, absf(gap.x) if absf(line.x) < 0.01 else gap.length())
	return widest
