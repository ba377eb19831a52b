@tool
# timeout: 300
extends "res://tests/support/editor_suite.gd"
## Each warning shows in the scene dock, and goes once the user does as it says.

const CORNERS = [Vector3(1, -1, 1), Vector3(-1, -1, 1), Vector3(-1, -1, -1), Vector3(1, -1, -1)]


func script_with(source):
	var path = "res://scratch_%d.gd" % source.hash()
	FileAccess.open(path, FileAccess.WRITE).store_string("extends RigidBody3D\n" + source)
	return load(path)


func effect(properties):
	var made = PartEffect.new()
	for property in properties:
		made.set(property, properties[property])
	return made


func test_every_node_asks_for_a_body():
	await open_scene()
	var nodes = ship_classes().map(func(type): return add(scene, type))
	for node in nodes:
		await check_warns(node, "Move it beneath a RigidBody3D")
	var pivot = add(add_hull(), Node3D)
	for node in nodes:
		node.reparent(pivot)
	await settle()
	for node in nodes:
		check(row(node) and "no physics body" not in warning(node), node.name)


func test_a_scene_of_one_part_needs_no_body():
	await open_scene(ShipPart.new())
	var force = add(scene, ForceNode)
	await get_tree().create_timer(1.0).timeout
	check(row(force))
	check_eq(warning(scene) + warning(force), "")


func test_a_weapon_that_cannot_launch_its_scene_or_never_cools():
	const Missiles = preload("res://tests/support/missiles.gd")
	await open_scene()
	var gun = add(add_hull(), ShipWeapon)
	gun.projectile_scene = Missiles.pack(Node3D.new())
	await check_warns(gun, "root to RigidBody3D")
	gun.projectile_scene = Missiles.mine()
	gun.heat_per_shot = 0.1
	gun.cooling_rate = 0.0
	await check_warns(gun, "Raise Cooling Rate")


func test_a_body_that_forces_cannot_move():
	await open_scene()
	var body = add_hull({custom_integrator = true})
	var drive = add(body, HoverDrive)
	var gun = add(body, ShipWeapon)
	await check_warns(drive, "Switch off Solver > Custom Integrator")
	check_eq(warning(gun), "")
	body.custom_integrator = false
	await check_clears(drive)
	drive.reparent(add(scene, StaticBody3D))
	await check_warns(drive, "Change its type to RigidBody3D")


func test_a_scale_value_that_nothing_holds():
	await open_scene()
	var body = add_hull()
	var force = add(body, ForceNode, {scale_value = &"throttle"})
	var cures = [
		func(): body.set_script(script_with("var throttle := 0.0")),
		func(): body.set_script(script_with("var throttle")),
		func(): body.set_script(script_with("@export var throttle := 1")),
		func(): scene.set_meta("throttle", 0.5),
	]
	for cure in cures:
		body.set_script(script_with('var throttle := "full"'))
		await check_warns(force, 'Declare "var throttle := 0.0"')
		cure.call()
		await check_clears(force)
	# The editor's own controls lie above the scene, and have this property.
	force.scale_value = &"size_flags_stretch_ratio"
	await check_warns(force, "size_flags_stretch_ratio")


func test_a_rocket_that_cannot_lift_its_weight():
	await open_scene()
	var body = add_hull()
	var engine = add(body, RocketEngine, {thrust = 1.0})
	await check_warns(engine, "add up to more than 1.00")
	engine.thrust = 1.05
	await check_clears(engine)
	body.gravity_scale = 2.0
	await check_warns(engine, "add up to more than 2.00")
	var booster = add(body, RocketEngine, {thrust = 1.0})
	await check_clears(engine)
	booster.enabled = false
	await check_warns(engine, "cannot lift off")
	add(scene, Area3D, {gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE})
	await check_clears(engine)


func test_thrusters_and_their_drive_need_each_other_and_must_lift_the_ship():
	await open_scene()
	var body = add_hull({mass = 10.0})
	var thruster = add_thruster(body, "Lift", Vector3.UP * 50.0)
	await check_warns(thruster, "Add a ThrusterDrive")
	var drive = add(body, ThrusterDrive, {rotation = Vector3(1, 0, 0)})
	await check_clears(thruster)
	await check_warns(drive, "lift with 5.0 m/s² against 9.8 m/s²")
	body.mass = 4.0
	await check_clears(drive)
	thruster.allocated = false
	await check_warns(drive, "switch on Allocated")


func test_a_quadcopter_is_told_of_auto_tilt():
	await open_scene()
	var body = add_hull({mass = 10.0})
	var drive = add(body, ThrusterDrive, {auto_tilt = true})
	add_thruster(body, "Middle", Vector3.UP * 120.0)
	await check_warns(drive, "Auto Tilt does nothing")
	for at in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		add_thruster(body, "Rotor", Vector3.UP * 20.0, at)
	await check_clears(drive)
	drive.auto_tilt = false
	await check_warns(drive, "Switch on Auto Tilt")
	drive.flight_assist = false
	await check_clears(drive)
	body.rotation.x = PI
	await check_warns(drive, "cannot rise")
	drive.set_settings({flight_assist = true, auto_tilt = true})
	await check_clears(drive)


func test_pads_must_surround_the_centre_of_mass():
	await open_scene()
	var body = add_hull()
	var drive = add(body, HoverDrive, {lift_mode = HoverDrive.LIFT_PADS})
	await check_warns(drive, "Put one under each corner")
	var pads = CORNERS.map(func(corner): return add(body, HoverPad, {position = corner}))
	await check_clears(drive)
	check_eq(warning(pads[0]), "")

	# A part as large as the hull draws the centre half way to it, to z = 1.5.
	var cargo = add(body, ShipPart, {shape = box(Vector3.ONE * 2.0), position = Vector3(0, 0, 3)})
	await check_warns(pads[0], "will tip over")
	cargo.shape.size.y = 0.5
	await check_clears(pads[0])

	cargo.free()
	drive.free()
	pads[1].enabled = false
	pads[3].enabled = false
	await check_warns(pads[0], "can roll over")
	body.lock_rotation = true
	await check_clears(pads[0])


func test_a_part_needs_a_shape_from_any_of_three_places():
	await open_scene()
	var body = add_hull()
	var wing = add(body, ShipPart, {name = "Wing"})
	await check_warns(wing, '"Wing_shape"')
	wing.shape = box()
	await check_clears(wing)
	wing.shape = null
	await check_warns(wing, "no shape")
	var shape = add(body, CollisionShape3D, {name = "Wing_shape", shape = box()})
	await check_clears(wing)
	shape.name = "Winglet"
	await check_warns(wing, "no shape")
	shape.reparent(wing)
	await check_clears(wing)


func test_an_effect_needs_a_target_and_a_number_on_it():
	await open_scene()
	var body = add_hull()
	var part = add(body, ShipPart, {shape = box()})
	var weakening = effect({property = "max_shield"})
	part.effects.assign([effect({message = "Only words"}), weakening])
	await check_warns(part, "Effect 1 has no target")
	add(body, ModularShip)
	await check_clears(part)
	weakening.target = ^"../Engine"
	await check_warns(part, '"../Engine", which does not exist')
	add(body, ForceNode, {name = "Engine"})
	await check_warns(part, '"Engine" has no number of that name')
	weakening.property = "force:z"
	await check_clears(part)
	weakening.target = ^".."
	weakening.property = "crew"
	await check_warns(part, '"crew"')
	body.set_script(script_with("var crew := 5"))
	await check_clears(part)
	part.effects.append(null)
	await check_warns(part, "Effect 2 is empty")


func test_a_second_hull_and_an_unarmed_turret():
	await open_scene()
	var body = add_hull()
	var first = add(body, ModularShip)
	var second = add(body, ModularShip)
	var turret = add(body, ShipTurret)
	await check_warns(second, "Remove one of the two")
	await check_warns(turret, "Add a ShipWeapon")
	check_eq(warning(first), "")
	first.free()
	add(add(turret, Node3D), ShipWeapon)
	await check_clears(second)
	await check_clears(turret)


func test_a_second_replicator():
	await open_scene()
	var body = add_hull()
	var first = add(body, ShipReplicator)
	var second = add(body, ShipReplicator)
	await check_warns(second, "another ShipReplicator")
	check_eq(warning(first), "")
	first.free()
	await check_clears(second)


func test_an_autopilot_needs_a_drive_and_a_weapon_to_attack_with():
	await open_scene()
	var body = add_hull()
	var pilot = add(body, ShipAutopilot)
	for type in [HoverDrive, ThrusterDrive, RocketEngine]:
		await check_warns(pilot, "Add a HoverDrive")
		var drive = add(body, type)
		await check_clears(pilot)
		drive.free()
	add(body, HoverDrive)
	pilot.attack(add(scene, Marker3D))
	await check_warns(pilot, "Add a ShipWeapon")
	add(add(body, ShipTurret), ShipWeapon)
	await check_clears(pilot)


func test_an_order_needs_a_target_that_is_off_the_ship():
	await open_scene()
	var body = add_hull()
	add(body, HoverDrive)
	var pilot = add(body, ShipAutopilot, {order = ShipAutopilot.ORDER_FOLLOW})
	await check_warns(pilot, "Assign Target")
	pilot.order = ShipAutopilot.ORDER_GO_TO
	await check_clears(pilot)
	pilot.follow(body)
	await check_warns(pilot, '"RigidBody3D" is on this ship')
	var marker = add(body, Marker3D)
	pilot.target = marker
	await check_warns(pilot, '"Marker3D" is on this ship')
	marker.reparent(scene)
	await check_clears(pilot)
	# The editor keeps a deleted node, for undo.
	scene.remove_child(marker)
	await check_warns(pilot, "Assign Target")
	marker.free()


func test_a_path_order_needs_a_path_with_a_curve():
	await open_scene()
	var body = add_hull()
	add(body, HoverDrive)
	var order = {order = ShipAutopilot.ORDER_FOLLOW_PATH, target = add(scene, Marker3D)}
	var pilot = add(body, ShipAutopilot, order)
	await check_warns(pilot, "Assign a Path3D")
	var path = add(scene, Path3D)
	pilot.target = path
	await check_warns(pilot, "Give it a Curve")
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3.ZERO)
	await settle()
	await check_warns(pilot, "Give it a Curve")
	path.curve.add_point(Vector3.FORWARD)
	await check_clears(pilot)


func test_the_demo_draws_no_warning_from_pintle():
	for folder in DirAccess.get_directories_at("res://demo"):
		for file in DirAccess.get_files_at("res://demo/" + folder):
			var path = "res://demo/%s/%s" % [folder, file]
			if (
				not file.ends_with(".tscn")
				or "RigidBody3D" not in FileAccess.get_file_as_string(path)
			):
				continue
			await open(path)
			await settle()
			for type in ship_classes():
				for node in scene.find_children("*", type):
					check_eq(warning(node), "", "%s: %s" % [file, scene.get_path_to(node)])
			EditorInterface.close_scene()
