extends "res://tests/support/demo_suite.gd"
# timeout: 300

const SWARM = "res://demo/swarm/swarm.tscn"


func test_the_swarm_can_be_led_through_the_gate():
	var scene = await open(SWARM)
	var ship = scene.get_node("Ship")
	var frame = scene.get_node("Frame")
	_set_ships(scene, 200)
	await seconds(5.0)
	check(not frame.is_goal_reached, "the swarm waits for its leader")
	press(KEY_W)
	for step in 1200:
		var gap = ship.to_local(scene.get_node("Gate").position)
		if frame.is_goal_reached:
			break
		steer(atan2(gap.x, -gap.z), 0.1, KEY_D, KEY_A)
		await ticks(1)
	check(frame.is_goal_reached, frame.status)


func test_the_slider_sets_how_many_ships_fly_about_the_lure():
	var scene = await open(SWARM)
	var flock = scene.get_node("Flock")
	await seconds(0.5)
	check_eq(flock.get_child_count(), 1000)
	for count in [100, 350]:
		_set_ships(scene, count)
		await seconds(3.0)
		check_eq(flock.get_child_count(), count)
		check(scene.get_node("Frame").status.begins_with("0 of %d through" % count))
	for dart in flock.get_children():
		check_below(dart.position.distance_to(flock.lure.global_position), 70.0, "distance")
		check_above(dart.position.y, 2.0, "height")
		check_above(dart.linear_velocity.length(), 2.0, "speed")


func test_in_a_battle_both_teams_lose_ships_and_are_refilled():
	var scene = await open(SWARM)
	var flock = scene.get_node("Flock")
	_set_ships(scene, 100)
	await tap(KEY_X)
	await seconds(10.0)
	check_above(flock.losses.min(), 5, "the lesser losses")
	check_near(flock.get_child_count(), 100, 5, "ships")
	await tap(KEY_X)
	await seconds(0.2)
	check_eq(
		[flock.get_child_count(), flock.find_children("*", "ShipTurret", true, false)], [100, []]
	)


func _set_ships(scene, count):
	scene.get_node("Frame").get_node("%Sliders/Ships/Slider").value = count
