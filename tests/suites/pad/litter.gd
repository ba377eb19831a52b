extends "res://tests/support/pad_suite.gd"
## Light bodies beneath all of a craft's pads neither drag it nor strand it.


func test_a_sheet_that_slides_beneath_every_pad_does_not_drag_it():
	await ride([_over_sliding_sheet])


func test_litter_in_mid_air_does_not_drag_it():
	await ride([_over_flying_sheet], func(): pass)


func test_it_drives_on_a_tall_light_crate():
	await ride([_on_crate])


func test_litter_on_a_conveyor_passes_the_conveyor_on():
	await ride([_on_belt], func(): add_ground().constant_linear_velocity = Vector3.RIGHT * 2.0)


func _lane(mass):
	return Vector3(0, 0, 0 if mass == 1.0 else 100)


func _add_litter(mass, size, at):
	var litter = add_body(mass / 5.0, _lane(mass) + at)
	litter.get_child(0).shape.size = size
	return litter


func _level_motion(craft):
	return craft.linear_velocity.slide(Vector3.UP).length() + absf(craft.angular_velocity.y)


func _over_sliding_sheet(mass):
	var sheet = _add_litter(mass, Vector3(30, 0.4, 30), Vector3(0, 0.2, 0))
	sheet.physics_material_override = PhysicsMaterial.new()
	sheet.physics_material_override.friction = 0.0
	var craft = add_racer(mass, _lane(mass) + Vector3.UP * 1.4, {grip = 12.0})
	await seconds(1.0)
	sheet.linear_velocity = Vector3.RIGHT * 5.0
	sheet.angular_velocity = Vector3.UP
	check_below(await greatest(_level_motion.bind(craft), 1.0), 0.1, label(mass))
	check_above(sheet.position.x, 4.0, label(mass, "the sheet has slid"))
	check(craft.pads.all(func(pad): return pad.get_collider() == sheet), label(mass))


func _over_flying_sheet(mass):
	var sheet = _add_litter(mass, Vector3(30, 0.4, 30), Vector3(0, -1.5, 0))
	sheet.linear_velocity = Vector3.RIGHT * 10.0
	sheet.angular_velocity = Vector3.UP
	var craft = add_racer(mass, _lane(mass), {grip = 12.0})
	await ticks(2)
	check_eq(craft.pads[0].get_collider(), sheet, label(mass))
	check_below(await greatest(_level_motion.bind(craft), 1.0), 0.1, label(mass))


func _on_crate(mass):
	_add_litter(mass, Vector3(30, 3, 30), Vector3(0, 1.5, 0))
	var craft = add_racer(mass, _lane(mass) + Vector3.UP * 4.0, {pitch_angle = 0.0})
	await seconds(1.0)
	craft.drive.forward_input = 1.0
	await seconds(1.0)
	check_near(craft.linear_velocity.z, -12.0, 0.1, label(mass))


func _on_belt(mass):
	var sheet = _add_litter(mass, Vector3(30, 0.4, 30), Vector3(0, 0.2, 0))
	var craft = add_racer(mass, _lane(mass) + Vector3.UP * 1.4)
	await seconds(3.0)
	check_eq(craft.pads[0].get_collider(), sheet, label(mass))
	check_near(craft.linear_velocity.x, 2.0, 0.02, label(mass))
