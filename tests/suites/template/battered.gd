extends "res://tests/support/design_suite.gd"
## Whatever has happened to a ship, its design is the same, and a save holds the rest.


func test_a_fight_leaves_no_mark_on_the_design():
	for hull_mass in [0, 600]:
		var ship = _gunship(hull_mass)
		var fresh = ShipTemplate.write(ship)
		await _batter(ship)
		check_eq(ShipTemplate.write(ship), fresh, "battered")
		check_eq(ShipTemplate.get_write_warnings(), PackedStringArray())
		ship.get_node("Hull").destroy()
		await ticks(3)
		check_eq(ShipTemplate.write(ship), fresh, "destroyed")
		remove_child(ship)
		check_eq(ShipTemplate.write(ship), fresh, "pooled")
		ship.free()
		_clear()


func test_an_upgrade_in_play_is_part_of_the_design():
	var ship = _gunship(600)
	await _batter(ship)
	ship.get_node("Hull").max_shield = 90
	make("ShipWeapon", {name = "Extra", damage = 3}, ship)
	await ticks(2)
	check_eq(ship.get_node("Hull").max_shield, 45.0, "halved by the lost wing")
	var copy = copy_of(ship)
	check_eq([copy.get_node("Hull").max_shield, copy.get_node("Extra").damage], [90.0, 3.0])
	copy.free()


func test_a_design_and_a_save_rebuild_the_battered_ship():
	for hull_mass in [0, 600]:
		var ship = _gunship(hull_mass)
		await _batter(ship)
		var design = ShipTemplate.write(ship)
		var save = ShipState.capture(ship)
		var states = await _follow(ship)
		_clear()
		await ticks(1)

		ship = build(design)
		add_child(ship)
		check_eq(ShipState.restore(ship, save), OK, ShipState.get_error_message())
		check_eq(ShipState.get_warnings(), PackedStringArray())
		var again = await _follow(ship)
		for key in states:
			check_near(again[key], states[key], 0.01, key)
		check_eq(ShipTemplate.write(ship), design)
		_clear()


func test_parts_that_the_game_has_freed_are_named():
	var ship = _gunship(600)
	await _batter(ship)
	ship.get_node("Wing").free()
	get_node("ShipBooster").free()
	await ticks(2)
	ShipTemplate.write(ship)
	var expected = ["Wing: this part is left out", "Booster: this part is left out"]
	check_warnings(ShipTemplate.get_write_warnings(), expected)


func test_a_piece_has_a_design_of_its_own():
	await _batter(_gunship(600))
	var copy = copy_of(get_node("ShipBooster"))
	check(copy.has_node("ModularShip") and copy.has_node("Booster/Motor"))
	copy.free()


func _gunship(hull_mass):
	rng.seed = 3
	var ship = random_ship("ThrusterDrive")
	ship.get_node("Hull").hull_mass = hull_mass
	ship.get_node("Hull").max_shield = 50
	var box = make("BoxShape3D")
	var booster = {name = "Booster", shape = box, mass = 30, position = Vector3(0, -7, 0)}
	make("RocketEngine", {name = "Motor", burn_time = 3}, make("ShipPart", booster, ship))
	make("MeshInstance3D", {name = "Booster_skin", mesh = BoxMesh.new()}, ship)
	var main = make("ForceNode", {force = Vector3(0, 0, -900)}, ship)
	var lamp = make("OmniLight3D", {}, ship)
	var wing = make(
		"ShipPart", {name = "Wing", shape = box, mass = 40, position = Vector3(9, 0, 0)}
	)
	ship.add_child(wing)
	make("MeshInstance3D", {name = "Wing_skin", mesh = BoxMesh.new()}, ship)
	wing.destroy_mode = ShipPart.DESTROY_DETACH
	wing.debris_lifetime = 0.2
	wing.effects = [
		make("PartEffect", {property = "max_shield", value = 0.5}),
		make("PartEffect", {target = wing.get_path_to(main), property = "force:z", value = 0.5}),
		make("PartEffect", {target = ^"..", property = "gravity_scale", value = 0.5}),
		make("PartEffect", {target = ^"../Tank", property = "amount", value = 0.5}),
		make(
			"PartEffect",
			{target = wing.get_path_to(lamp), operation = PartEffect.OPERATION_DESTROY}
		),
	]
	var turret = make("ShipTurret", {name = "Top", rotation_degrees = Vector3(0, 30, 90)}, ship)
	turret.auto_target = false
	return ship


func _batter(ship):
	add_child(ship)
	steer(ship)
	ship.get_node("Top").yaw = 0.7
	ship.get_node("Top").pitch = 0.3
	ship.get_node("Booster/Motor").throttle = 0.5
	await seconds(0.5)
	ship.get_node("Wing").destroy()
	ship.get_node("Booster").separate(20.0)
	ship.get_node("Hull").apply_damage(80)
	await seconds(1.0)
	check_below(ship.get_node("Tank").amount, ship.get_node("Tank").capacity / 2)
	check(not ship.get_node("Wing_skin").visible and not ship.has_node("Booster"))


func _follow(ship):
	await seconds(2.0)
	var hull = ship.get_node("Hull")
	return {
		place = ship.transform * Vector3.ONE,
		piece = get_node("ShipBooster").position,
		levels = Vector4(hull.health, hull.max_shield, ship.get_node("Tank").amount, ship.mass),
		wing = ship.get_node("Wing").health,
		aim = ship.get_node("Top").basis.z,
	}


func _clear():
	for child in get_children():
		child.free()
