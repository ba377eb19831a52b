extends "res://tests/support/combat_suite.gd"
## Flies the HeavyCruiser with each of its parts shot off, and again once it is repaired.

const CRUISER = preload("res://demo/cruiser/heavy_cruiser.tscn")
const ENGINE = 200000.0
## Over the two seconds of a trial: three engines on 40 t, two lasers at 10 /s, two guns at 0.8 /s.
const WHOLE = {
	acceleration = 3 * ENGINE / 40000.0,
	shield = 300.0,
	recharge = 20.0,
	boost_seconds = 100.0 / 25.0,
	boost_recharge = 12.0,
	laser_shots = 40,
	gun_shots = 4,
}
const LOSSES = {
	"front%s": {acceleration = 3 * ENGINE / 38500.0, laser_shots = 20},
	"part%s":
	{
		acceleration = 3 * ENGINE / 38000.0,
		shield = 200.0,
		recharge = 12.0,
		boost_seconds = 70.0 / 25.0,
		boost_recharge = 8.0,
	},
	"sidearm%s": {acceleration = 2 * ENGINE / 34500.0, gun_shots = 2},
	"sidearm%sfront": {acceleration = 3 * ENGINE / 38500.0, gun_shots = 2},
}


func test_it_has_its_parts_and_no_script_for_its_systems():
	var cruiser = _add_cruiser()
	var paths = cruiser.get_node("ModularShip").get_parts().map(
		func(part): return str(cruiser.get_path_to(part))
	)
	check_eq(paths.size(), 12, "parts besides the stern")
	check("turretBottom" in paths and "midship/bow/turretTop" in paths, "turrets")
	for side in ["L", "R"]:
		for path in [
			"midship/bow/front?", "midship/bow/part?", "sidearm?", "sidearm?/sidearm?front"
		]:
			check(path.replace("?", side) in paths, path)
	for node in [cruiser] + cruiser.find_children("*"):
		if node.get_script() != null:
			check(node.get_script().resource_path.contains("pintle/effects/"), node.name)


func test_each_loss_changes_its_own_systems_and_repair_brings_them_back():
	var running = [0]
	for pattern in LOSSES:
		for side in ["L", "R"]:
			running[0] += 1
			_lose_and_repair(pattern % side, WHOLE.merged(LOSSES[pattern], true), running)
	while running[0] > 0:
		await ticks(1)


func test_an_arm_shot_off_in_flight_takes_its_front_and_the_course_holds():
	var cases = [["sidearmL"], ["sidearmR", "partR", "frontR"], ["sidearmL", "sidearmR"]]
	var cruisers = cases.map(func(_lost): return _add_cruiser())
	for cruiser in cruisers:
		cruiser.get_node("ThrusterDrive").linear_input = Vector3.FORWARD
	await seconds(1.0)
	for index in cases.size():
		for lost in cases[index]:
			cruisers[index].find_child(lost).apply_damage(
				700.0 if lost == cases[index][0] else 320.0
			)
			check(cruisers[index].find_child(lost).is_destroyed(), lost)
		var arm = cases[index][0]
		check(cruisers[index].get_node("%s/%sfront" % [arm, arm]).is_destroyed(), "its front")
	var worst = 0.0
	for step in 8 * 60:
		await ticks(1)
		for cruiser in cruisers:
			worst = maxf(worst, cruiser.linear_velocity.angle_to(Vector3.FORWARD))
			worst = maxf(worst, cruiser.basis.z.angle_to(Vector3.BACK))
	check_below(rad_to_deg(worst), 1.0, "degrees off course or heading")
	for cruiser in cruisers:
		check_near(cruiser.linear_velocity.length(), 40.0, 0.1, "top speed")


func test_a_shot_can_reach_each_part():
	var cruiser = _add_cruiser()
	var ship = cruiser.get_node("ModularShip")
	ship.shield = 0.0
	ship.shield_recharge_rate = 0.0
	await ticks(2)
	for part in ship.get_parts():
		var side = 1.0 if part.name in ["turretTop", "midship"] else -1.0
		var mount = add_box(part.global_position + Vector3.UP * 30.0 * side)
		add_to(mount, ShipWeapon, {rotation = Vector3(-PI / 2 * side, 0, 0)}).fire()
	await seconds(0.3)
	for part in ship.get_parts():
		check_near(part.max_health - part.health, 8.0, 1e-3, part.name)
	check_near(ship.health, 1000.0 - 12 * 2.0, 1e-3, "the hull takes the rest")


func test_its_turrets_cover_it_from_above_and_below_until_bow_and_hull_are_destroyed():
	var cruiser = _add_cruiser()
	var enemies = [add_hull(Vector3(50, 40, 0), 1), add_hull(Vector3(0, -60, 30), 1)]
	await seconds(2.0)
	var ship = cruiser.get_node("ModularShip")
	check_eq([ship.shield, ship.health], [300.0, 1000.0], "it does not hit itself")
	var parts = ship.get_parts()
	cruiser.get_node("midship/bow").destroy()
	ship.destroy()
	check(parts.all(func(part): return part.is_destroyed()), "every part goes")
	await seconds(0.6)
	var healths = enemies.map(func(enemy): return enemy.health)
	check_below(healths.max(), 1e6 - 20.0, "both were hit")
	await seconds(1.0)
	check_eq(enemies.map(func(enemy): return enemy.health), healths, "a wreck holds its fire")


func test_cut_in_two_each_half_fights_on_until_its_turret_is_shot_off():
	var cruiser = _add_cruiser()
	var ship = cruiser.get_node("ModularShip")
	var parts = ["bow", "turretTop", "turretBottom"].map(cruiser.find_child)
	await ticks(2)
	cruiser.get_node("midship").destroy()
	await seconds(0.2)
	check_near(Vector2(cruiser.mass, parts[0].get_body().mass), Vector2(21500, 16000), 0.01)
	check_eq(ship.max_shield, 100.0, "the side boxes have gone with the bow")
	var enemies = [add_hull(Vector3(50, 40, 0), 1), add_hull(Vector3(0, -60, 30), 1)]
	await seconds(2.0)
	check_below(maxf(enemies[0].health, enemies[1].health), 1e6, "both were hit")
	parts[1].destroy()
	parts[2].destroy()
	await seconds(0.6)
	var healths = enemies.map(func(enemy): return enemy.health)
	await seconds(1.0)
	check_eq(enemies.map(func(enemy): return enemy.health), healths)


func _add_cruiser():
	set_gravity(Vector3.ZERO)
	var cruiser = CRUISER.instantiate()
	cruiser.position.x = 100.0 * get_child_count()
	add_child(cruiser)
	return cruiser


func _lose_and_repair(part_name, expected, running):
	var cruiser = _add_cruiser()
	var part = cruiser.find_child(part_name)
	part.detached.connect(func(debris): debris.queue_free())
	await _check_trial(cruiser, WHOLE, "before losing " + part_name)
	part.destroy()
	await _check_trial(cruiser, expected, "without " + part_name)
	for each in cruiser.get_node("ModularShip").get_parts():
		each.repair(1000.0)
	await _check_trial(cruiser, WHOLE, "with a repaired " + part_name)
	running[0] -= 1


func _check_trial(cruiser, expected, what):
	var measured = await _fly_trial(cruiser)
	for key in expected:
		check_near(
			float(measured[key]), float(expected[key]), 0.01 * expected[key], key + " " + what
		)
	check_below(rad_to_deg(cruiser.basis.z.angle_to(Vector3.BACK)), 1.0, "heading " + what)


## Two seconds of full thrust and fire from rest, then a whole pool of boost.
func _fly_trial(cruiser):
	var ship = cruiser.get_node("ModularShip")
	var drive = cruiser.get_node("ThrusterDrive")
	await ticks(2)
	ship.shield = 1e6
	var measured = {shield = ship.shield}
	ship.shield = 0.0
	ship.boost = 0.0
	cruiser.linear_velocity = Vector3.ZERO
	drive.linear_input = Vector3.FORWARD
	var lasers = cruiser.find_children("Laser")
	var guns = ["sidearmL/sidearmLfront/Gun", "sidearmR/sidearmRfront/Gun"].map(cruiser.get_node)
	var counts = (lasers + guns).map(tally)
	for weapon in lasers + guns:
		weapon.firing = true
	await seconds(2.0)
	for weapon in lasers + guns:
		weapon.firing = false
	measured.acceleration = -cruiser.linear_velocity.z / 2.0
	measured.recharge = ship.shield / 2.0
	measured.boost_recharge = ship.boost / 2.0
	measured.laser_shots = counts[0].shots + counts[1].shots
	measured.gun_shots = counts[2].shots + counts[3].shots
	ship.boost = 1e6
	ship.boosting = true
	await ticks(1)
	measured.boost_seconds = await time_until(func(): return not ship.is_boost_active(), 9.0)
	ship.boosting = false
	drive.linear_input = Vector3.ZERO
	await seconds(ship.boost_cooldown)
	return measured
