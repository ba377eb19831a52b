extends "res://tests/support/combat_suite.gd"
## The flashes and sparks of shots, as the renderer is given them.


func test_an_impact_faces_out_of_the_surface_moves_with_it_and_fades():
	var target = add_box(Vector3(0, 0, -20), Vector3.ONE * 4, Vector3(6, 0, 0))
	target.rotation.y = 0.5
	var gun = add_to(add_box(Vector3.ZERO), ShipWeapon, {projectile_speed = 0.0, shot_size = 0.5})
	await ticks(2)
	gun.fire()
	await ticks(4)
	var first = _impacts()[0]
	check_near(first.normal, target.basis.z * 0.5, 1e-3, "as large as the shot")
	check_near(target.to_local(first.position).z, 2.0, 0.1, "on the face")
	check(not first.shielded)
	await seconds(0.2)
	check_near(_impacts()[0].progress - first.progress, 0.2 / 0.35, 0.01, "progress")
	await seconds(0.3)
	check_eq(_impacts(), [], "faded")


func test_a_shield_shows_while_it_holds():
	var hull = add_hull(Vector3(0, 0, -20), 1)
	hull.max_shield = 20.0
	hull.shield = 20.0
	hull.shield_recharge_rate = 0.0
	var gun = add_to(add_box(Vector3.ZERO), ShipWeapon, {fire_rate = 20.0, firing = true})
	await seconds(0.28)
	check_eq(_impacts().slice(0, 4).map(func(it): return it.shielded), [true, true, false, false])
	gun.shot_size = 0.0
	await seconds(0.6)
	check_eq(_impacts(), [], "at size 0")


func test_a_storm_of_hits_is_bounded():
	var hull = add_hull(Vector3(0, 0, -20), 1)
	var body = add_box(Vector3.ZERO)
	for gun in 2:
		add_to(body, ShipWeapon, {fire_rate = 1000.0, damage = 1.0, firing = true})
	await seconds(0.35)
	check_above(1e6 - hull.health, 500.0, "hits")
	check_eq(_impacts().size(), 256)


func _impacts():
	var multimesh = get_tree().root.find_child("Impacts", true, false).multimesh
	var impacts = []
	var buffer = multimesh.buffer
	for index in maxi(multimesh.visible_instance_count, 0):
		var row = buffer.slice(20 * index, 20 * index + 20)
		var impact = {progress = row[16], shielded = row[18] == 1.0}
		impact.normal = Vector3(row[2], row[6], row[10])
		impact.position = Vector3(row[3], row[7], row[11])
		impacts.append(impact)
	return impacts
