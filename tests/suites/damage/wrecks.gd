extends "res://tests/support/modular_suite.gd"


class Gauge:
	extends Node
	var reads = 0
	var level = 1.0:
		get:
			reads += 1
			return level


func test_what_lies_beneath_a_destroyed_part_stops():
	var kinds = [
		[RocketEngine, {throttle = 1.0, terminal_speed = 0.0}],
		[HoverDrive, {forward_input = 1.0}],
		[ForceNode, {force = Vector3(0, 0, -100)}],
	]
	var nodes = []
	for kind in kinds:
		var arm = add_part(add_hull({}, Vector3(nodes.size() * 9, 0, 0)))
		nodes.append([arm, add_to(add_to(add_part(arm), Node3D), kind[0], kind[1])])
	var power = record(nodes[1][1].power_changed)
	var burning = record(nodes[0][1].burning_changed)
	await ticks(10)
	for pair in nodes:
		pair.append(pair[1].get_body().linear_velocity)
		check_above(pair[2].length(), 1.0)
		pair[0].destroy()
	check_eq([power, burning], [[false], [false]])
	await ticks(10)
	for pair in nodes:
		check(not pair[1].is_active())
		check_near(pair[1].get_body().linear_velocity, pair[2], 1e-4)
		pair[0].repair(1.0)
		pair[0].get_child(0).repair(1.0)
	await ticks(10)
	for pair in nodes:
		check_above(pair[1].get_body().linear_velocity.length(), pair[2].length() + 1.0)


func test_a_standby_drive_takes_over_until_the_hull_goes():
	var ship = add_hull()
	var body = ship.get_body()
	body.gravity_scale = 1.0
	var pod = add_part(ship)
	add_to(pod, HoverDrive, {forward_input = 1.0, top_speed = 6.0})
	add_to(body, HoverDrive, {forward_input = 1.0, top_speed = 2.0})
	await seconds(4.0)
	check_near(body.linear_velocity, Vector3(0, 0, -6), 0.02)
	pod.destroy()
	await seconds(4.0)
	check_near(body.linear_velocity, Vector3(0, 0, -2), 0.02)
	check_near(body.position.y, 0.0, 0.001)
	ship.destroy()
	await seconds(1.0)
	check_near(body.linear_velocity.y, -9.8, 0.2)


func test_nodes_that_arrive_beneath_a_wreck_are_wrecked():
	var ship = add_hull()
	var part = add_part(ship)
	part.destroy()
	var late = add_part(part)
	var force = add_to(late, ForceNode)
	var seat = add_to(ship.get_body(), PilotSeat)
	seat.reparent(part)
	check(not force.is_active() and not seat.is_active())
	await ticks(1)
	check(late.is_destroyed())
	force.reparent(ship.get_body())
	check(force.is_active())
	ship.destroy()
	check(not add_to(ship.get_body(), RocketEngine).is_active())
	ship.free()
	await ticks(1)
	check(force.is_active(), "the body is no longer a destroyed ship")


func _battered():
	var ship = add_hull({name = "Ship", hull_mass = 30.0, max_shield = 10.0})
	var body = ship.get_body()
	add_to(body, HoverDrive, {name = "Drive", top_speed = 20.1})
	var slower = effect("../Drive", "top_speed", PartEffect.OPERATION_MULTIPLY, 0.3)
	var wing = add_block(ship, Vector3(2, 0, 0), {name = "Wing", mass = 10.0})
	wing.effects = effects([slower])
	add_to(wing, ForceNode, {name = "Force"})
	add_to(body, MeshInstance3D, {name = "Wing_mesh"})
	var box = {name = "Wing2", shape = BoxShape3D.new(), position = Vector3(4, 0, 0)}
	add_to(body, CollisionShape3D, box)
	await ticks(2)
	wing.apply_damage(210.0)
	ship.health = 40.0
	await ticks(2)
	return body


func _condition(body):
	var node = body.get_node
	return [
		node.call("Ship").health,
		node.call("Ship").shield,
		node.call("Wing").health,
		snappedf(node.call("Drive").top_speed, 0.001),
		node.call("Wing").visible,
		node.call("Wing_mesh").visible,
		node.call("Wing/Force").is_active(),
		body.mass,
	]


func _solid(body):
	return [2, 4].map(func(x): return part_under(body.to_global(Vector3(x, 0, 0))) != null)


func test_copies_of_a_battered_ship_start_whole():
	var body = await _battered()
	body.get_node("Ship").repair(40.0)
	for node in body.get_children() + body.get_node("Wing").get_children():
		node.owner = body
	var scene = PackedScene.new()
	scene.pack(body)
	ResourceSaver.save(scene, "user://battered_%d.tscn" % OS.get_process_id())
	var saved = load("user://battered_%d.tscn" % OS.get_process_id())
	DirAccess.remove_absolute(saved.resource_path)
	var copies = [body.duplicate(), scene.instantiate(), saved.instantiate()]
	for copy in copies:
		copy.position.z = 10.0 * get_child_count()
		add_child(copy)
		check_eq(
			_condition(copy), [100.0, 10.0, 100.0, snappedf(20.1, 0.001), true, true, true, 40.0]
		)
	await ticks(2)
	for copy in copies:
		check_eq(_solid(copy), [true, true])
		check_near(copy.center_of_mass, Vector3(0.75, 0, 0), 1e-5)
		copy.get_node("Ship").hull_mass = 0.0
	await ticks(1)
	for copy in copies:
		check_eq([copy.mass, copy.inertia, copy.center_of_mass_mode], [10.0, Vector3.ZERO, 0])
	check_near(body.get_node("Drive").top_speed, 6.03, 1e-5, "the original is as it was")


func test_a_pooled_ship_keeps_its_damage():
	var body = await _battered()
	var battered = [40.0, 0.0, 0.0, snappedf(6.03, 0.001), false, false, false, 30.0]
	var signals = [body.get_node("Wing").destroyed, body.get_node("Wing").repaired].map(record)
	for pause in [0, 2, 0]:
		remove_child(body)
		await ticks(pause)
		add_child(body)
		check_eq(_condition(body), battered)
		await ticks(2)
		check_eq(_condition(body), battered)
		check_eq(_solid(body), [false, false])
	check_eq(signals, [[], []])
	check_eq(body.get_shape_owners().size(), 3)
	body.get_node("Wing").repair(100.0)
	await ticks(2)
	check_eq(_solid(body), [true, true])


# A ship that ticks reads the properties that its effects hold, which shows when it has stopped.
func test_an_idle_ship_stops_ticking():
	var ship = add_hull({max_shield = 10.0, shield_recharge_rate = 5.0, collision_damage = 1.0})
	var gauges = ["A", "B"].map(func(letter): return add_to(ship, Gauge, {name = letter}))
	var parts = []
	for gauge in gauges:
		var halved = effect(gauge.get_path(), "level", PartEffect.OPERATION_MULTIPLY, 0.5)
		halved.gradual = true
		parts.append(add_block(ship, Vector3.UP, {effects = effects([halved])}))
	parts[0].apply_damage(50.0)
	await seconds(4.0)
	check_eq(ship.shield, 10.0)
	check_above(gauges[0].reads, 150, "ticks while recharging")
	check_eq(gauges[1].reads, 0, "the whole part")
	gauges[0].reads = 0
	await seconds(1.0)
	check_eq(gauges[0].reads, 0)
