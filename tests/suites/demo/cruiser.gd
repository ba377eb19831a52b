extends "res://tests/support/demo_suite.gd"

const BATTLE = "res://demo/cruiser/battle.tscn"
const RAID = "res://demo/cruiser/raid.tscn"


func test_the_cruiser_can_destroy_the_drones():
	var scene = await open(BATTLE)
	var cruiser = scene.get_node("HeavyCruiser")
	var drones = scene.get_node("Drones").find_children("*", "ModularShip")
	await seconds(10.0)
	check(drones.all(func(drone): return drone.health == drone.max_health), "out of reach at first")
	await tap(KEY_3)
	press(KEY_F)
	var hits = []
	for gun in scene.get_node("Drones").find_children("*", "ShipWeapon"):
		gun.hit.connect(func(collider, ..._rest): hits.append(collider))
	await _fight(scene, cruiser, drones, 70.0)
	check(scene.get_node("Frame").is_goal_reached, "goal")
	check_above(hits.count(cruiser), 0, "the drones fought back")


func test_the_fighter_can_take_the_cruiser_apart():
	var scene = await open(RAID)
	var ship = scene.get_node("HeavyCruiser/ModularShip")
	await tap(KEY_3)
	press(KEY_F)
	press(KEY_SPACE)
	await seconds(2.0)
	release(KEY_SPACE)
	await _fight(scene, scene.get_node("Fighter"), ship.get_parts(), 170.0)
	check(scene.get_node("Frame").is_goal_reached, "goal")
	check(not ship.is_destroyed(), "the parts were shot off, and did not go with the hull")


func test_shots_at_its_waist_cut_the_cruiser_in_two_and_a_load_mends_it():
	var scene = await open(RAID)
	var cruiser = scene.get_node("HeavyCruiser")
	var bow = cruiser.get_node("midship/bow")
	cruiser.get_node("ShipAutopilot").hold()
	await tap(KEY_K)
	await tap(KEY_3)
	press(KEY_F)
	await _fight(scene, scene.get_node("Fighter"), [cruiser.get_node("midship")], 170.0)
	release(KEY_F)
	check(bow.get_body() != cruiser and not bow.is_destroyed(), "the bow flies on")
	check_above(bow.get_body().linear_velocity.distance_to(cruiser.linear_velocity), 4.0)
	await tap(KEY_L)
	await ticks(2)
	check_eq(bow.get_body(), cruiser)


func test_a_fighter_that_sits_still_is_shot_down():
	var scene = await open(RAID)
	await seconds(40.0)
	check(scene.player.is_destroyed(), "destroyed")
	check(scene.get_node("Frame").status.contains("lost"), "the frame says so")


func test_keys_route_power_and_change_sides():
	var scene = await open(BATTLE)
	var drive = scene.get_node("HeavyCruiser/ThrusterDrive")
	for case in [[KEY_1, 30.0], [KEY_2, 7.5], [KEY_3, 7.5], [KEY_4, 15.0]]:
		await tap(case[0])
		check_near(drive.get_max_acceleration(Vector3.FORWARD), case[1], 0.1, "acceleration")
	for side in [RAID, BATTLE]:
		await tap(KEY_C)
		check_eq(get_tree().current_scene.scene_file_path, side)


func test_a_quick_save_is_loaded_into_a_new_battle():
	var scene = await open(BATTLE)
	await tap(KEY_L)
	press(KEY_W)
	await seconds(2.0)
	release(KEY_W)
	scene.get_node("HeavyCruiser/sidearmL").destroy()
	scene.get_node("Drones/Drone3/ModularShip").destroy()
	await tap(KEY_K)
	var place = scene.get_node("HeavyCruiser").position
	scene = await open(BATTLE)
	await tap(KEY_L)
	check_near(scene.get_node("HeavyCruiser").position, place, 0.1, "place")
	check(scene.get_node("HeavyCruiser/sidearmL").is_destroyed(), "the arm")
	check_eq(scene.get_node("Frame").status, "7 of 8 drones left")
	scene.get_node("Drones/Drone4/ModularShip").destroy()
	await seconds(10.0)
	await tap(KEY_L)
	check_eq(scene.get_node("Frame").status, "7 of 8 drones left", "loaded a second time")


## Points the nose at the nearest living target, from `distance` away, until the fight is over.
func _fight(scene, body, targets, distance):
	for step in 90 * 60:
		var living = targets.filter(func(target): return not target.is_destroyed())
		if living.is_empty() or scene.player.is_destroyed():
			break
		var places = living.map(func(target): return body.to_local(_place_of(target)))
		places.sort_custom(func(a, b): return a.length() < b.length())
		var place = places[0]
		var error = Vector3.FORWARD.cross(place.normalized())
		error -= body.angular_velocity * body.basis * 0.1
		steer(error.y, 0.003, KEY_A, KEY_D)
		steer(error.x, 0.003, KEY_UP, KEY_DOWN)
		steer(place.length() - distance, 15.0, KEY_W, KEY_S)
		await ticks(1)
	await ticks(2)


func _place_of(target):
	return (target.get_body() if target is ModularShip else target).global_position
