extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/default_gravity = 0.0
## What holds for every node that pushes. Each is set to give 12 m/s² along +Y.

const TICK = 12.0 / 60.0

var pushers = [
	[ForceNode, {force = Vector3(0, 12, 0)}, "force_scale"],
	[HoverDrive, {climb_input = 1.0, climb_speed = 1000.0}, "climb_input"],
	[RocketEngine, {throttle = 1.0, thrust = 12.0 / 9.81, air_density = 0.0}, "throttle"],
]


class Scripted:
	extends Node3D
	var input
	var calls = 0

	func _ready():
		calls += 1

	func _physics_process(_delta):
		calls += 1
		if input:
			set(input, 1.0)


func test_it_pushes_the_nearest_body_at_any_depth_and_follows_reparenting():
	for pusher in pushers:
		var outer = _add_hull()
		var inner = _add_hull()
		inner.reparent(outer)
		var node = add_to(add_to(add_to(inner, Node3D), Node3D), pusher[0], pusher[1])
		check(node.get_body() == inner and node.is_active())
		await _check_gain(inner, TICK, node)
		check_eq(outer.linear_velocity, Vector3.ZERO)
		node.reparent(outer)
		await _check_gain(outer, TICK, node)
		await _check_gain(inner, 0.0, node)
		node.reparent(self)
		check(node.get_body() == null and not node.is_active())
		await _check_gain(outer, 0.0, node)


func test_a_script_does_not_stop_it_and_its_input_wakes_the_body_that_tick():
	for pusher in pushers:
		var node = pusher[0].new()
		node.set_script(Scripted)
		for property in pusher[1]:
			node.set(property, pusher[1][property])
		node.set(pusher[2], 0.0)
		var body = _add_hull()
		body.add_child(node)
		await seconds(1.5)
		check(body.sleeping and node.calls > 2, node.get_class())
		node.input = pusher[2]
		await _check_gain(body, TICK, node)
		await _check_gain(body, TICK, node)


func test_enabled_and_process_mode_switch_it():
	for node in _add_all():
		var body = node.get_body()
		node.enabled = false
		check(not node.is_active())
		await _check_gain(body, 0.0, node)
		node.enabled = true
		await _check_gain(body, TICK, node)
		node.process_mode = PROCESS_MODE_DISABLED
		await _check_gain(body, 0.0, node)
		node.process_mode = PROCESS_MODE_INHERIT
		await _check_gain(body, TICK, node)


func test_nothing_piles_up_while_frozen():
	expect_error("is not applied")
	await _check_no_pile_up(func(body, stopped): body.freeze = stopped)


func test_nothing_piles_up_while_paused():
	await _check_no_pile_up(func(_body, stopped): get_tree().paused = stopped)


func test_nothing_piles_up_on_a_body_that_processes_while_paused():
	process_mode = PROCESS_MODE_ALWAYS
	await _check_no_pile_up(func(_body, stopped): get_tree().paused = stopped)


func test_nothing_piles_up_while_the_body_is_disabled():
	await _check_no_pile_up(
		func(body, stopped): body.process_mode = PROCESS_MODE_DISABLED if stopped else 0
	)


func test_time_scale_changes_nothing_but_the_pace():
	for time_scale in [0.0, 0.1, 4.0]:
		await set_time_scale(time_scale)
		var nodes = _add_all()
		await seconds(2.0)
		for node in nodes:
			check_near(node.get_body().linear_velocity.y, 24.0 if time_scale else 0.0, 0.01)
		if time_scale == 0.0:
			await set_time_scale(1.0)
			await ticks(1)
			for node in nodes:
				check_below(node.get_body().linear_velocity.y, 5 * TICK, "nothing piled up")


func test_it_composes_with_the_users_forces_and_leaves_the_body_as_it_was():
	for node in _add_all():
		var body = node.get_body()
		body.linear_velocity = Vector3.ZERO
		body.constant_force = Vector3(0, 6, 0)
		body.apply_central_impulse(Vector3.UP)
		await _check_gain(body, 1.0 + 1.5 * TICK, node)
		check_eq([body.constant_force.y, body.mass, body.gravity_scale], [6.0, 1.0, 1.0])


func test_copies_of_a_live_ship_push_the_same():
	set_gravity(Vector3(0, -6, 0))
	var parked = add_ship(HoverDrive)
	var nodes = _add_all()
	await seconds(1.0)
	for node in nodes:
		for copy in _copies(node.get_body()):
			var lift = TICK if node is HoverDrive else TICK / 2.0
			await _check_gain(copy, lift, node)
			await _check_gain(copy, lift, node)
			check_eq(copy.get_child_count(true), node.get_body().get_child_count(true))
	for copy in _copies(parked.get_body()):
		await seconds(1.0)
		check_below(copy.position.length(), 0.001)
		copy.get_child(1).enabled = false
		await ticks(1)
		check_near(copy.linear_velocity.y, -0.1, 1e-4)


func test_the_nodes_own_axes_count():
	for node in _add_all():
		node.rotation = Vector3(0, PI / 2, 0) if node is HoverDrive else Vector3(0, 0, PI / 2)
		if node is HoverDrive:
			node.control(0, 1, 0)
		node.get_body().linear_velocity = Vector3.ZERO
		await ticks(1)
		check_near(node.get_body().linear_velocity, Vector3.LEFT * TICK, 1e-4, node.get_class())


func test_only_the_authority_pushes_unless_told_otherwise():
	for node in _add_all():
		var body = node.get_body()
		body.set_multiplayer_authority(2, false)
		await _check_gain(body, 0.0, node)
		check(not ForceNode.get_forces(body).applied)
		node.simulate_on_all_peers = true
		await _check_gain(body, TICK, node)
		check(ForceNode.get_forces(body).applied)


func test_with_no_peer_at_all_it_simulates_quietly():
	var peer = multiplayer.multiplayer_peer
	multiplayer.multiplayer_peer = null
	for node in _add_all():
		await _check_gain(node.get_body(), TICK, node)
	multiplayer.multiplayer_peer = peer


func _add_hull():
	var body = add_body()
	body.collision_mask = 0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return body


func _add_all():
	return pushers.map(func(pusher): return add_to(_add_hull(), pusher[0], pusher[1]))


func _copies(body):
	for child in body.find_children("*", "", true, false):
		child.owner = body
	var scene = PackedScene.new()
	scene.pack(body)
	var copies = [body.duplicate(), scene.instantiate()]
	for copy in copies:
		add_child(copy)
	return copies


func _check_gain(body, gain, node):
	var before = body.linear_velocity.y
	await ticks(1)
	check_near(body.linear_velocity.y - before, gain, 1e-3, node.get_class())


func _check_no_pile_up(stop):
	for node in _add_all():
		var body = node.get_body()
		await ticks(2)
		stop.call(body, true)
		await ticks(30)
		stop.call(body, false)
		body.linear_velocity = Vector3.ZERO
		await ticks(1)
		check_near(body.linear_velocity.y, TICK, 1e-3, node.get_class())
