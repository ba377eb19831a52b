@tool
# timeout: 300
extends "res://tests/support/editor_suite.gd"
## The flight check, as the inspector shows it.

const WAYS = ["Right", "Left", "Up", "Down", "Back", "Forward"]
const TURNS = ["Pitch Up", "Pitch Down", "Yaw Left", "Yaw Right", "Roll Left", "Roll Right"]
const AXES = [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]


func reading(label):
	for panel in EditorInterface.get_inspector().find_children(
		"*", "PintleFlightCheck", true, false
	):
		var found = panel.find_child(label, true, false)
		return found.text if found.is_visible_in_tree() else ""
	return ""


func check_reads(label, text):
	await until(func(): return reading(label) == text)
	check_eq(reading(label), text, label)


## For each half-axis, four thrusters of 40 N that stand 1 m from it.
func add_all_round(body):
	for axis in AXES:
		var side = Vector3(axis.y, axis.z, axis.x).abs()
		var other = Vector3(axis.z, axis.x, axis.y).abs()
		for at in [side, other, -side, -other]:
			add_thruster(body, "Thruster", axis * 40.0, at)


func test_it_gives_all_twelve_figures_and_follows_edits():
	await open_scene()
	var body = add_hull({mass = 10.0, inertia = Vector3.ONE * 20.0, rotation = Vector3(1, 2, 3)})
	add_all_round(body)
	await select(body)
	var width = EditorInterface.get_inspector().size.x
	await select(add(body, ThrusterDrive))
	# 4 × 40 N on 10 kg, and 4 × 40 N·m on 20 kg·m², which is 8 rad/s² or 458 °/s².
	for way in WAYS:
		await check_reads(way, "16.0")
	for turn in TURNS:
		await check_reads(turn, "458")
	await check_reads("Verdict", "Can move and turn every way.")
	await check_reads("Losses", "No single thruster's loss removes an axis.")
	check_eq(EditorInterface.get_inspector().size.x, width, "the inspector's width")
	body.mass = 20.0
	await check_reads("Up", "8.00")


func test_it_says_what_is_missing_in_the_axes_of_the_drive():
	await open_scene()
	var body = add_hull()
	var drive = add(scene, ThrusterDrive)
	await select(drive)
	await check_reads("Verdict", "Move this node beneath a RigidBody3D.")
	drive.reparent(body)
	await select(drive)
	await check_reads("Verdict", "Cannot move or turn.")
	for axis in AXES:
		add_thruster(body, "Push", axis)
		if axis != Vector3.BACK:
			add(body, ForceNode, {allocated = true, torque = axis})
	await check_reads("Verdict", "Cannot roll left.")
	await check_reads("Roll Left", "none")
	drive.rotation.y = PI
	await check_reads("Verdict", "Cannot roll right.")
	drive.gyro_acceleration = deg_to_rad(30.0)
	await check_reads("Roll Right", "30.0")


func test_it_counts_what_a_quadcopter_gains_by_tilting():
	await open_scene()
	var body = add_hull({mass = 10.0, inertia = Vector3.ONE * 10.0})
	for at in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		add_thruster(body, "Rotor", Vector3.UP * 40.0, at)
	var drive = add(body, ThrusterDrive)
	await select(drive)
	await check_reads("Forward", "none")
	check(reading("Verdict").ends_with("Switch on Auto Tilt to move by tilting."))
	drive.auto_tilt = true
	# 9.8 m/s² × tan 35°, and one rotor's 40 N·m on 10 kg·m².
	await check_reads("Forward", "6.86")
	await check_reads("Roll Left", "229")
	var verdict = "Cannot yaw left or right.\nThe figures are for hovering with Auto Tilt."
	await check_reads("Verdict", verdict)


func test_it_names_the_parts_that_the_ship_cannot_spare():
	await open_scene()
	var body = add_hull({center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM})
	var arm = add(body, ShipPart, {name = "Arm"})
	add_thruster(add(arm, ShipPart, {name = "[b]Pod"}), "Main", Vector3.FORWARD)
	var lift = add_thruster(add(body, ShipPart, {name = "Belly"}), "Lift", Vector3.UP)
	add_thruster(body, "Spare", Vector3.UP)
	var reactor = add(body, ShipPart, {name = "Reactor"})
	await select(add(body, ThrusterDrive))
	var forward = "Without Arm: cannot move forward.\nWithout [b]Pod: cannot move forward."
	await check_reads("Losses", forward)

	for target in [lift.get_parent(), body.get_node("Spare")]:
		reactor.effects.append(PartEffect.new())
		reactor.effects[-1].target = reactor.get_path_to(target)
	reactor.effects[0].operation = PartEffect.OPERATION_DESTROY
	reactor.effects[1].property = "force_scale"
	reactor.effects[1].value = 0.0
	await check_reads("Losses", forward + "\nWithout Reactor: cannot move up.")


func test_a_lost_counterweight_unbalances_the_engine():
	await open_scene()
	var body = add_hull()
	add_thruster(body, "Main", Vector3.FORWARD)
	add(body, ShipPart, {name = "Port", shape = box(), position = Vector3.LEFT * 2.0})
	var kept = {shape = box(), position = Vector3.RIGHT * 2.0, destroy_mode = ShipPart.DESTROY_KEEP}
	add(body, ShipPart, kept)
	await select(add(body, ThrusterDrive))
	await check_reads("Losses", "Without Port: cannot move forward.")


func test_it_agrees_with_the_running_game_on_a_lopsided_ship():
	await open_scene()
	var wedge = ConvexPolygonShape3D.new()
	wedge.points = [Vector3.ZERO, Vector3(2, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 3)]
	var readings = []
	for hull_mass in [0.0, 30.0]:
		var body = add(scene, RigidBody3D, {mass = 10.0, position = Vector3.UP * hull_mass})
		add(body, CollisionShape3D, {shape = wedge, position = Vector3(-0.3, 0, -0.5)})
		add(body, CollisionShape3D, {name = "Tank_shape", shape = CapsuleShape3D.new()})
		add(body, ShipPart, {name = "Tank", mass = 4.0})
		var wing = {shape = box(Vector3(2, 0.3, 1)), position = Vector3(1, 0.4, 0), mass = 9.0}
		add(body, ShipPart, wing).rotate_z(0.4)
		add(body, ModularShip, {hull_mass = hull_mass, engine_power = 2.0})
		add_all_round(body)
		await select(add(body, ThrusterDrive, {rotation = Vector3(0, 0.3, 0)}))
		await check_reads("Verdict", "Can move and turn every way.")
		readings += (WAYS + TURNS).map(func(label): return reading(label).to_float())

	EditorInterface.save_scene_as(scene.scene_file_path, false)
	var output = []
	var game = ["--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://")]
	game += ["--script", "res://tests/fixtures/print_envelopes.gd", "--", scene.scene_file_path]
	check_eq(OS.execute(OS.get_executable_path(), game, output), 0)
	var figures = output[0].split_floats("\n", false)
	if check_eq(figures.size(), 24, output[0]):
		for index in 24:
			var label = (WAYS + TURNS)[index % 12]
			check_near(readings[index], figures[index], 0.01 * figures[index], label)
