extends Suite
## A game that quits in mid-fight exits cleanly. The harness fails a suite that crashes or leaks.


func test_with_shots_and_missiles_in_flight_and_lambdas_listening():
	var level = Node3D.new()
	var tower = StaticBody3D.new()
	level.add_child(tower)
	var heard = []
	for scene in [null, preload("res://demo/cruiser/missile.tscn")]:
		var weapon = ShipWeapon.new()
		weapon.projectile_scene = scene
		weapon.firing = true
		weapon.struck.connect(func(hit): heard.append(hit))
		tower.add_child(weapon)
	get_tree().root.add_child(level)
	await ticks(20)
	check_above(tower.get_child(0).get_shots().size(), 0, "shots")
	check_above(tower.get_child(1).get_projectiles().size(), 0, "missiles")
