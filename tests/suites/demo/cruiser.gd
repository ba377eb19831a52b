extends "res://tests/support/demo_suite.gd"
# timeout: 400

const BATTLE = "res://demo/cruiser/battle.tscn"
const RAID = "res://demo/cruiser/raid.tscn"


func test_by_mouse_and_sights_the_cruiser_wins_with_its_wingmen_and_missiles():
	var scene = await open(BATTLE)
	var cruiser = scene.get_node("HeavyCruiser")
	var drones = scene.get_node("Drones").find_children("*", "ModularShip")
	var hits = {}
	for side in ["Drones", "Wingmen", "HeavyCruiser/midship/bow/frontL"]:
		hits[side] = []
		for gun in scene.get_node(side).find_children("*", "ShipWeapon"):
			gun.hit.connect(func(collider, _point): hits[side].append(collider))
	await seconds(3.0)
	check(hits.values().all(func(it): return it.is_empty()), "at peace at first")
	for step in 90 * 60:
		if scene.get_node("Frame").is_goal_reached or scene.player.is_destroyed():
			break
		_play_by_sight(scene)
		await ticks(1)
	check(scene.get_node("Frame").is_goal_reached, "goal")
	check_above(hits.Drones.count(cruiser), 10, "the drones fought back")
	var bodies = drones.map(func(it): return it.get_body())
	for side in hits.keys().slice(1):
		check_above(hits[side].filter(func(it): return it in bodies).size(), 10, "hits of " + side)
	for key in [KEY_W, KEY_F, KEY_X]:
		release(key)
	await seconds(1.0)
	for pilot in scene.get_node("Wingmen").find_children("*", "ShipAutopilot"):
		check(not pilot.is_active() or pilot.target == cruiser, "the wingmen come back")


func test_a_missile_goes_for_the_drone_in_the_reticle():
	var scene = await open(BATTLE)
	var drone = scene.get_node("Drones/Drone1")
	var way = drone.global_position - scene.get_node("HeavyCruiser").position
	scene.get_node("HeavyCruiser/PilotSeat").set_aim_direction(way)
	await seconds(0.3)
	check_eq(scene.get_node("HeavyCruiser/Launcher").target, drone, "locked")
	var hull = drone.get_node("ModularShip")
	scene.get_node("Wingmen").process_mode = PROCESS_MODE_DISABLED
	await tap(KEY_X)
	check_eq(scene.get_node("HeavyCruiser/Launcher").ammo, 3)
	await seconds(7.0)
	check_below(hull.health, hull.max_health, "through its shield")


func test_a_cruiser_that_never_fires_is_hurt_and_its_wingmen_do_not_win_for_it():
	var scene = await _open_without_sights(BATTLE)
	press(KEY_W)
	await seconds(6.0)
	release(KEY_W)
	await seconds(20.0)
	check_below(scene.player.health, scene.player.max_health, "through its shield")
	check_above(scene.get_node("Frame").status.left(1).to_int(), 4, "drones left, of 8")


func test_the_fighter_can_take_the_cruiser_apart():
	var scene = await _open_without_sights(RAID)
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
	var scene = await _open_without_sights(RAID)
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
	var scene = await _open_without_sights(RAID)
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


## Drawing them takes time.
func _open_without_sights(path):
	var scene = await open(path)
	for sight in ["Reticle", "Brackets"]:
		scene.get_node(sight).free()
	return scene


## Points the nose at the nearest living target, from `distance` away, until the fight is over.
func _fight(scene, body, targets, distance):
	for step in 90 * 60:
		var living = targets.filter(func(target): return not target.is_destroyed())
		if living.is_empty() or scene.player.is_destroyed():
			break
		var bare = living.filter(_is_in_sight.bind(body))
		var ways = (bare if bare else living).map(
			func(target): return target.global_position - body.position
		)
		ways.sort_custom(func(a, b): return a.length() < b.length())
		body.get_node("PilotSeat").set_aim_direction(ways[0])
		steer(ways[0].length() - distance, 15.0, KEY_W, KEY_S)
		await ticks(1)
	await ticks(2)


func _is_in_sight(part, body):
	var ray = PhysicsRayQueryParameters3D.create(body.position, part.global_position)
	ray.exclude = [body.get_rid()]
	var hit = get_world_3d().direct_space_state.intersect_ray(ray)
	return hit and ShipPart.find_part(hit.collider, hit.shape) == part


## Moves the mouse toward the lead marker, or else toward the nearest enemy's brackets or arrow.
func _play_by_sight(scene):
	var reticle = scene.get_node("Reticle")
	var marks = scene.get_node("Brackets").marks.filter(
		func(it): return not it.is_friend and not it.is_missile
	)
	if marks.is_empty() or not reticle.aim_position.is_finite():
		return
	var goal = reticle.lead_position if reticle.lead_position.is_finite() else marks[0].position
	var height = reticle.get_viewport_rect().size.y
	var motion = InputEventMouseMotion.new()
	motion.screen_relative = ((goal - reticle.aim_position) / height * 60.0).limit_length(8.0)
	Input.parse_input_event(motion)
	hold(KEY_W, marks[0].distance > 170.0)
	hold(KEY_F, reticle.is_on_target)
	hold(KEY_X, reticle.is_on_target)
