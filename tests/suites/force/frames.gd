extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/default_gravity = 0.0

const CENTRE = Vector3(0.3, -0.2, 0.5)
const FORCE = Vector3(1, 2, -3)
const TORQUE = Vector3(0.5, -1, 0.25)
const POINT = Vector3(0.4, 1, -0.7)


func test_every_combination_of_spaces_matches_its_closed_form():
	await at_each_rate(_combinations)


func _combinations(mass):
	var cases = []
	for bits in 8:
		var body = _add_lopsided_body(mass)
		body.transform = Transform3D(Basis.from_euler(Vector3(0.4, 1.1, -0.7)), Vector3(3, 2, 1))
		var pivot = add_to(body, Node3D, {position = Vector3(1, 0, 0), scale = Vector3(2, 2, 2)})
		pivot.rotation = Vector3(0, 0.3, 0.9)
		var node = add_to(pivot, ForceNode, {position = Vector3(0, 0.5, 0), force_scale = mass})
		node.rotation = Vector3(0.5, 0, 0)
		node.scale = Vector3(1, 3, 0.5)
		node.force = FORCE
		node.torque = TORQUE
		node.point = POINT
		node.space = bits & 1
		node.point_space = bits >> 1 & 1
		node.through_center_of_mass = bits >= 4

		var turn = Basis.IDENTITY if bits & 1 else body.basis * _rotation(pivot) * _rotation(node)
		var point = POINT if bits & 2 else node.global_transform * POINT
		var lever = Vector3.ZERO if bits >= 4 else point - body.transform * CENTRE
		var force = turn * FORCE
		var torque = turn * TORQUE + lever.cross(force)
		var listed = ForceNode.get_forces(body)
		check_near(listed.force / mass, force, 1e-4, label(mass, "listed force %d" % bits))
		check_near(listed.torque / mass, torque, 1e-4, label(mass, "listed torque %d" % bits))
		check_near(listed.forces[0].point, body.transform * CENTRE + lever, 1e-4)
		cases.append([body, force, torque])
	await ticks(1)
	for case in cases:
		check_near(case[0].linear_velocity / step_length(), case[1], 1e-3, label(mass, "force"))
		check_near(case[0].angular_velocity / step_length(), case[2], 1e-2, label(mass, "torque"))


func test_a_body_under_a_scaled_parent_gets_the_unscaled_force():
	var parent = add_to(self, Node3D, {scale = Vector3(2, 2, 2)})
	var body = add_to(parent, RigidBody3D, {inertia = Vector3.ONE})
	add_to(body, CollisionShape3D, {shape = BoxShape3D.new(), position = Vector3(0, 0, 1)})
	await ticks(2)
	var node = add_to(body, ForceNode, {force = Vector3.UP, position = Vector3(1, 0, 0)})
	var state = PhysicsServer3D.body_get_direct_state(body.get_rid())
	var lever = node.global_position - body.global_position - state.center_of_mass
	await ticks(1)
	check_near(body.linear_velocity * 60.0, Vector3.UP, 1e-4)
	check_near(body.angular_velocity * 60.0, lever.cross(Vector3.UP), 1e-3)


func test_a_balanced_thruster_on_a_new_lopsided_body_leaves_no_spin():
	var body = add_to(self, RigidBody3D)
	add_to(body, CollisionShape3D, {shape = BoxShape3D.new(), position = Vector3(1, 0, 0)})
	add_to(body, ForceNode, {force = Vector3.UP, position = Vector3(1, 0, 0)})
	await seconds(1.0)
	check_near(body.angular_velocity, Vector3.ZERO, 0.001)


func test_it_follows_an_animated_pivot_on_the_same_tick():
	var body = add_body()
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	var pivot = add_to(body, Node3D)
	add_to(pivot, ForceNode, {force = Vector3.UP})
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:rotation:z")
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, 1.0, 20.0)
	var player = add_to(pivot, AnimationPlayer)
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("swing", animation)
	player.play("swing")
	for tick in 20:
		var before = body.linear_velocity
		await ticks(1)
		check_near((body.linear_velocity - before) * 60.0, pivot.basis.y, 1e-3)
	check_above(pivot.rotation.z, 5.0, "the pivot swung")


func test_it_follows_its_own_moves_and_a_broken_transform_chain():
	var turned = add_ship(ForceNode, 1.0, {force = Vector3.UP})
	var loose_body = add_ship(ForceNode).get_body()
	loose_body.rotation.z = 1.0
	add_to(add_to(loose_body, Node), ForceNode, {force = Vector3.UP})
	turned.rotation.z = PI / 2
	await ticks(1)
	check_near(turned.get_body().linear_velocity * 60.0, Vector3.LEFT, 1e-4)
	check_near(loose_body.linear_velocity * 60.0, Vector3.UP, 1e-4)


func test_get_forces_lists_each_node_and_the_sum():
	var first = add_ship(ForceNode, 2.0, {force = Vector3(0, 3, 0), point = Vector3.RIGHT})
	var body = first.get_body()
	add_to(body, ForceNode, {force = Vector3.ONE, enabled = false})
	var engine = add_to(body, RocketEngine, {throttle = 1.0, thrust = 1.0, rcs_rate = 0.0})
	await ticks(1)
	first.force_scale = 2.0
	var listed = ForceNode.get_forces(body)
	check(listed.applied)
	check_eq(listed.forces.map(func(entry): return entry.node), [engine, first])
	check_near(listed.force, Vector3(0, 6 + 19.62, 0), 0.02)
	check_near(listed.torque, Vector3(0, 0, 6), 0.01)
	check_eq(ForceNode.get_forces(add_body(1.0, Vector3(9, 0, 0))).forces, [])
	expect_error("the body is null")
	check_eq(ForceNode.get_forces(null).applied, false)


func test_on_an_immovable_body_it_is_listed_and_named_once():
	var frozen = add_body()
	frozen.freeze = true
	for body in [add_to(self, StaticBody3D), add_to(self, CharacterBody3D), frozen]:
		var node = add_to(body, ForceNode, {force = Vector3.UP, name = "On" + body.get_class()})
		expect_error('%s" is not applied' % node.name)
		await ticks(3)
		node.force_scale = 2.0
		await ticks(3)
		var listed = ForceNode.get_forces(body)
		check_eq(
			[listed.applied, listed.force, body.position], [false, Vector3(0, 2, 0), Vector3.ZERO]
		)


func _add_lopsided_body(mass):
	var body = add_to(
		self, RigidBody3D, {mass = mass, inertia = Vector3.ONE * mass, collision_mask = 0}
	)
	add_to(body, CollisionShape3D, {shape = BoxShape3D.new()})
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = CENTRE
	return body


func _rotation(node):
	return Basis.from_euler(node.rotation)
