extends "res://tests/support/pinned/recorded_suite.gd"
## Ships shoot, break and mend as they were recorded, with their signals in the same order.


func test_a_spinning_freighter_loses_parts_and_is_repaired():
	var ship = launch("freighter")
	ship.linear_velocity = Vector3(1, 0, -6)
	ship.angular_velocity = Vector3(0.1, 0.4, 0)
	await fly(0.5)
	ship.get_node("Wing").apply_damage_from(70.0, "flak")
	ship.get_node("Hull").apply_damage(12.0)
	await fly(0.5)
	ship.get_node("Wing").apply_damage_from(200.0, ship)
	await fly(0.5)
	ship.get_node("Mast").destroy()
	await fly(1.0)
	ship.get_node("Mast").repair(15.0)
	ship.get_node("Hull").repair(20.0)
	await fly(0.5)
	ship.get_node("Hull").apply_damage_from(5000.0, "mine")
	await fly(0.5)
	check_recording("losses")


func test_a_freighter_rams_a_wall():
	add_ground(Vector3(40, 40, 1), Transform3D(Basis.IDENTITY, Vector3(0, 0, -8.05))).name = "Wall"
	var ship = launch("freighter")
	ship.get_node("Hull").collision_damage = 9.0
	ship.linear_velocity = Vector3(0, 0, -11)
	ship.lock_rotation = true
	await seconds(0.7)
	check_recording("ram")


func test_twin_guns_shoot_a_freighter_to_pieces():
	await _shoot_with_twin_guns(170.0)
	check_recording("shots")


func test_twin_beams_shoot_a_freighter_to_pieces():
	await _shoot_with_twin_guns(0.0)
	check_recording("beams")


func test_a_turret_swings_to_one_target_and_then_another():
	var turret = launch("gunship").get_node("Turret")
	var first = launch("freighter", Vector3(-25, 6, -20), "First")
	var second = launch("freighter", Vector3(22, 9, 14), "Second")
	turret.target = first
	await fly(0.1)
	await fly(1.0)
	turret.target = second.get_node("Wing")
	await fly(0.4)
	await fly(1.0)
	turret.target = null
	await fly(0.5)
	check_recording("turret")


func _shoot_with_twin_guns(speed):
	var ship = launch("gunship")
	var victim = launch("freighter", Vector3(-3, 0, -45), "Victim")
	victim.get_node("Hull").health = 90.0
	var guns = [ship.get_node("Left"), ship.get_node("Right")]
	for gun in guns:
		gun.projectile_speed = speed
	guns[0].fire()
	await fly(0.5)
	for gun in guns:
		gun.firing = true
	await fly(0.6)
	ship.get_node("Hull").set_power(1.0, 1.0, 4.0)
	await fly(0.6)
	for gun in guns:
		gun.firing = false
	victim.get_node("Hull").health = 5.0
	await fly(0.5)
	ship.position.x = -3.0
	await ticks(2)
	for gun in guns:
		gun.fire()
	await fly(0.5)
	check(victim.get_node("Hull").is_destroyed(), "the last salvo kills")
