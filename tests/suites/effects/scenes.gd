extends Suite

const Sounds = preload("res://addons/pintle/effects/parts/sounds.gd")


func test_a_flame_stands_at_the_point_and_opposes_the_force():
	var force = _add(_floating_body(), ForceNode.new())
	force.rotation.z = PI / 2
	force.force = Vector3(0, 0.001, 0)
	force.point = Vector3(1, 0, 0)
	force.through_center_of_mass = true
	force.force_scale = 0.5
	var plume = _effect(force, "flame").get_child(0, true)
	await seconds(1.0)
	check_near(plume.global_position, Vector3(0, 1, 0), 0.01, "nozzle")
	check_near(plume.to_global(Vector3.DOWN), Vector3(1.5, 1, 0), 0.01, "tip")
	force.space = ForceNode.SPACE_WORLD
	force.force_scale = -1.0
	await seconds(1.0)
	check_near(plume.to_global(Vector3.DOWN), Vector3(0, 4, 0), 0.01, "tip, reversed")
	force.enabled = false
	await seconds(0.5)
	check(not plume.visible, "out")


func test_flame_and_sound_follow_a_rocket_until_it_runs_dry():
	var engine = _add(_floating_body(), RocketEngine.new())
	var flame = _effect(engine, "flame")
	var sound = _effect(engine, "engine_sound")
	engine.throttle = 0.5
	await seconds(1.5)
	check_near(flame.strength, 0.5, 0.01, "flame")
	check_near(sound.volume_db, -12.0, 0.1, "half the amplitude of -6 dB")
	engine.fuel = 0.0
	await seconds(1.5)
	check(not flame.get_child(0, true).visible, "out")
	check_below(sound.volume_db, -60.0, "silent")


func test_a_hover_drive_hums_higher_when_driven():
	var drive = _add(_floating_body(), HoverDrive.new())
	var sound = _effect(drive, "engine_sound")
	await seconds(1.0)
	var idle = sound.pitch_scale
	check_eq(sound.stream, Sounds.hum(), "stream")
	drive.forward_input = 1.0
	await seconds(1.0)
	check_above(sound.pitch_scale, idle * 1.3, "pitch")


func test_the_sounds_are_loud_enough_and_do_not_clip():
	for stream in [Sounds.roar(), Sounds.hum(), Sounds.wub(), Sounds.boom()]:
		var data = stream.data
		var peak = 0
		for offset in range(0, data.size(), 2):
			peak = maxi(peak, absi(data.decode_s16(offset)))
		check(peak > 10000 and peak < 32767, "peak %d" % peak)


func test_a_flame_with_no_engine_says_so():
	expect_error("needs a ForceNode")
	var flame = _effect(self, "flame")
	await ticks(5)
	check_eq(flame.strength, 0.0, "strength")


func test_the_overlay_draws_a_force_to_scale():
	var force = _add(_floating_body(), ForceNode.new())
	force.force = Vector3(98.1, 0, 0)
	var overlay = _effect(force, "force_overlay")
	await ticks(3)
	check_eq(overlay.get_child_count(true), 1, "arrows")
	var label = overlay.get_child(0, true).get_node("Label")
	check_eq(label.text, "98 N", "label")
	check_near(label.global_position - force.global_position, Vector3(2, 0, 0), 0.01, "arrow")
	force.enabled = false
	await ticks(2)
	check(not label.is_visible_in_tree(), "gone with the force")


func test_the_overlay_sums_forces_and_torques_about_the_centre_of_mass():
	var body = _floating_body()
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = Vector3(0.5, 0, 0)
	body.inertia = Vector3.ONE * 1e6
	for case in [[2.0, 60.0], [-1.0, 20.0]]:
		var force = _add(body, ForceNode.new())
		force.through_center_of_mass = false
		force.position.x = case[0]
		force.force = Vector3(0, case[1], 0)
	var overlay = _effect(body, "force_overlay")
	overlay.weight_length = 9.81
	await ticks(3)
	var arrows = _arrows(overlay)
	check_eq(arrows.keys(), ["60 N", "20 N", "80 N", "60 N·m"], "1.5 m × (60 N − 20 N)")
	for case in [["80 N", Vector3(0, 8, 0)], ["60 N·m", Vector3(0, 0, 6)]]:
		var tail = arrows[case[0]].global_position
		check_near(tail, body.to_global(body.center_of_mass), 0.02, "tail of " + case[0])
		var tip = arrows[case[0]].get_node("Label").global_position
		check_near(tip - tail, case[1], 0.01, "span of " + case[0])
	overlay.show_sum = false
	await ticks(2)
	check_eq(_arrows(overlay).keys(), ["60 N", "20 N"], "without the sum")


func test_the_overlay_draws_a_lone_force_and_torque_once():
	var force = _add(_floating_body(), ForceNode.new())
	force.force = Vector3(50, 0, 0)
	force.torque = Vector3(20, 0, 0)
	var overlay = _effect(force, "force_overlay")
	await ticks(3)
	check_eq(overlay.get_child_count(true), 2, "arrows")
	check_eq(_arrows(overlay).keys(), ["50 N", "20 N·m"], "labels")


func test_a_part_explodes_once_each_time_it_is_lost_in_any_mode():
	for mode in [ShipPart.DESTROY_HIDE, ShipPart.DESTROY_KEEP, ShipPart.DESTROY_DETACH]:
		var body = _floating_body()
		var ship = _add(body, ModularShip.new())
		var arm = _add(body, ShipPart.new())
		var part = _add(arm, ShipPart.new())
		part.shape = BoxShape3D.new()
		part.position = Vector3(3, 0, 0)
		part.destroy_mode = mode
		var blasts = []
		_effect(part, "explosion").exploded.connect(blasts.append)
		await ticks(2)
		part.apply_damage(10.0)
		check_eq(blasts.size(), 0, "after a scratch")
		for victim in [part, arm, ship]:
			blasts.clear()
			victim.destroy()
			await ticks(2)
			if check_eq(blasts.size(), 1, "blasts in mode %d" % mode):
				check(blasts[0].is_visible_in_tree(), "visible")
				check_near(blasts[0].global_position, Vector3(3, 0, 0), 0.05, "place")
			for section in [ship, arm, part]:
				section.repair(100.0)
		for child in get_children():
			child.free()
	await seconds(2.1)


func test_a_blast_outlives_its_ship_and_then_frees_itself():
	var body = _floating_body()
	var part = _add(body, Node3D.new())
	part.add_user_signal("destroyed")
	part.position = Vector3(3, 0, 0)
	var blasts = []
	_effect(part, "explosion").exploded.connect(blasts.append)
	part.hide()
	part.emit_signal("destroyed", null)
	body.queue_free()
	await seconds(0.5)
	check_eq(blasts.size(), 1, "blasts")
	check(blasts[0].is_visible_in_tree(), "visible")
	check_near(blasts[0].global_position, Vector3(3, 0, 0), 0.001, "place")
	await seconds(2.0)
	check(not is_instance_valid(blasts[0]), "freed")


## The overlay's visible arrows, by label.
func _arrows(overlay):
	var arrows = {}
	for arrow in overlay.get_children(true):
		if arrow.visible:
			arrows[arrow.get_node("Label").text] = arrow
	return arrows


func _floating_body():
	set_gravity(Vector3.ZERO)
	return add_body(10.0, Vector3.ZERO)


func _effect(parent, file):
	return _add(parent, load("res://addons/pintle/effects/%s.tscn" % file).instantiate())


func _add(parent, child):
	parent.add_child(child)
	return child
