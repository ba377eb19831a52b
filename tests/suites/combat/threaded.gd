extends "res://tests/support/combat_suite.gd"
# setting: physics/3d/run_on_separate_thread = true

const Missiles = preload("res://tests/support/missiles.gd")


func test_a_missile_and_a_scripts_blast_work_with_physics_on_its_own_thread():
	var enemy = add_hull(Vector3(5, 0, -30), 2)
	var tube = add_gun(Vector3.ZERO, {projectile_scene = Missiles.dart(), blast_radius = 5.0})
	await ticks(2)
	tube.fire()
	await seconds(1.5)
	check_near(enemy.health, 1e6 - 10.0, 0.1)
	await get_tree().process_frame
	ModularShip.blast(self, Vector3(5, 0, -23), 10.0, 100.0, null)
	await ticks(3)
	check_near(enemy.health, 1e6 - 60.0, 0.1)
	check_near(enemy.get_body().linear_velocity, Vector3.FORWARD * 0.05, 1e-4)
