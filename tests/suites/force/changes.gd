extends "res://tests/support/modular_suite.gd"
## A body's forces are summed once and kept. Whatever changes, the next step gives what the nodes
## then say, which is worked out here one node at a time from their global transforms.

const INERTIA = 500.0

var _body
var _ship
var _part
var _pivot
var _forces = []
var _expected = []


func test_a_write_to_any_property_counts_in_the_next_step():
	await _build()
	_body.set_meta("flow", 0.5)
	for node in _forces:
		for change in [
			["force", Vector3(4, -2, 1)],
			["torque", Vector3(3, 0, -2)],
			["point", Vector3(1, 1, 0)],
			["force_scale", -2.0],
			["space", ForceNode.SPACE_WORLD],
			["point_space", ForceNode.SPACE_WORLD],
			["through_center_of_mass", true],
			["scale_value", &"flow"],
			["allocated", true],
			["allocated", false],
			["enabled", false],
			["enabled", true],
			["process_mode", Node.PROCESS_MODE_DISABLED],
			["process_mode", Node.PROCESS_MODE_INHERIT],
		]:
			node.set(change[0], change[1])
			await _check_step([node.name] + change)
	_body.set_meta("flow", -1.5)
	await _check_step("the named value")


func test_every_way_of_moving_a_node_or_what_carries_it_counts_in_the_next_step():
	await _build()
	for node in _forces + [_part, _pivot]:
		for change in [
			["position", Vector3(0, 2, 1)],
			["rotation", Vector3(0.5, 1, 0)],
			["quaternion", Quaternion(Vector3.BACK, 1.0)],
			["scale", Vector3(2, 2, 2)],
			["global_position", Vector3(-3, 1, 2)],
			["global_basis", Basis(Vector3.RIGHT, 2.0)],
			["transform", Transform3D(Basis(Vector3.UP, 0.7), Vector3(1, -1, 3))],
		]:
			node.set(change[0], change[1])
			await _check_step([node.name] + change)


func test_a_node_that_turns_top_level_stays_behind():
	await _build()
	for node in [_forces[0], _part]:
		node.top_level = true
		_body.position += Vector3(1, 0, 2)
		await _check_step([node.name, "left behind"])
		node.top_level = false
		_body.rotate_x(0.8)
		await _check_step([node.name, "carried again"])


func test_a_change_of_the_body_counts_in_the_next_step():
	await _build()
	for change in [
		["mass", 25.0],
		["center_of_mass", Vector3(1, -1, 0.5)],
		["rotation", Vector3(1, 2, 0.3)],
		["gravity_scale", 0.5],
	]:
		_body.set(change[0], change[1])
		await _check_step(change)
	set_gravity(Vector3(3, 0, 0))
	await _check_step("gravity")
	_body.linear_damp = 30.0
	await _check_step("damping")


func test_a_change_of_parent_counts_in_the_next_step():
	await _build()
	var other = add_floating_body(Vector3(0, 0, 50))
	for move in [[0, _part], [1, _pivot], [2, _body], [2, _forces[0]], [0, other], [0, _body]]:
		_forces[move[0]].reparent(move[1], false)
		await _check_step(move)
	check_above(other.linear_velocity.length(), 0.001, "the other body had its turn")
	_part.reparent(_pivot, false)
	_forces[1].reparent(_part, false)
	await _check_step("beneath a part, beneath a pivot")
	_pivot.rotate_z(1.0)
	await _check_step("which turns")
	_body.reparent(add_to(self, Node3D, {rotation = Vector3(0, 1, 0)}), false)
	await _check_step("the body's own parent")
	_forces.pop_back().free()
	await _check_step("freed")
	_forces.append(add_to(_body, ForceNode, {force = Vector3.LEFT}))
	await _check_step("added")


func test_damage_effects_and_repair_count_in_the_next_step():
	await _build()
	_part.damage_absorption = 1.0
	var fade = effect("../OnBody", "force_scale", PartEffect.OPERATION_MULTIPLY, 0.0)
	fade.gradual = true
	var off = effect("../Pivot/OnPivot", "", PartEffect.OPERATION_DESTROY)
	_part.effects = effects([fade, off])
	await ticks(1)
	_part.apply_damage(25.0)
	check_near(_forces[0].force_scale, 0.75, 1e-6)
	await _check_step("damaged")
	_part.destroy()
	await _check_step("destroyed")
	check_eq(_expected, [Vector3.ZERO, Vector3.ZERO], "one faded, one is lost and one is off")
	_part.repair(100.0)
	await _check_step("repaired")
	_ship.destroy()
	await _check_step("the hull destroyed")


func test_a_restored_state_counts_in_the_next_step():
	await _build()
	_part.effects = effects([effect("../OnBody", "force_scale", PartEffect.OPERATION_ADD, 2.0)])
	await ticks(1)
	var states = [ShipState.capture(_body)]
	_part.destroy()
	await _check_step("destroyed")
	states.append(ShipState.capture(_body))
	_forces[2].enabled = false
	await _check_step("switched off")
	states.append(ShipState.capture(_body))
	for index in [0, 1, 2, 1, 0, 2]:
		check_eq(ShipState.restore(_body, states[index]), OK)
		check_eq(_forces[0].force_scale, 3.0 if index > 0 else 1.0)
		check_eq([_part.is_destroyed(), _forces[2].enabled], [index > 0, index < 2])
		await _check_step(["restored", index])


## One force on the body, one on a part, and one beneath a plain node, which announces no move.
func _build():
	_ship = add_hull()
	_body = _ship.get_body()
	_body.collision_mask = 0
	_body.rotation = Vector3(0.3, 0.6, -0.4)
	_body.can_sleep = false
	_body.inertia = Vector3.ONE * INERTIA
	_body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	_body.center_of_mass = Vector3(0.2, 0.1, -0.3)
	_part = add_part(_ship, {name = "Part", position = Vector3(2, 0, 0)})
	_pivot = add_to(_body, Node3D, {name = "Pivot", position = Vector3(0, 0, -2)})
	for place in [["OnBody", _body], ["OnPart", _part], ["OnPivot", _pivot]]:
		var push = Vector3(1, 2, 3 + _forces.size())
		var settings = {name = place[0], force = push, point = Vector3.UP, position = Vector3.ONE}
		_forces.append(add_to(place[1], ForceNode, settings))
	await ticks(3)
	await _check_step("as built")


func _check_step(what):
	var before = _expected
	_body.linear_velocity = Vector3.RIGHT * 0.01
	_body.angular_velocity = Vector3.ZERO
	var damped = _body.linear_velocity * (1.0 - _body.linear_damp * step_length())
	var force = _gravity() * _body.gravity_scale * _body.mass
	var torque = Vector3.ZERO
	for node in _forces.filter(_acts):
		var axes = Basis() if node.space else node.global_basis.orthonormalized()
		var size = node.force_scale * (_body.get_meta("flow") if node.scale_value else 1.0)
		var push = axes * node.force * size
		force += push
		torque += axes * node.torque * size
		if not node.through_center_of_mass:
			var point = node.point if node.point_space else node.to_global(node.point)
			torque += (point - _body.to_global(_body.center_of_mass)).cross(push)
	_expected = [force / _body.mass - _body.linear_velocity * _body.linear_damp, torque]
	if before:
		var change = _expected[0].distance_to(before[0]) + _expected[1].distance_to(before[1])
		check_above(change, 0.05, "%s makes a difference" % [what])
	await ticks(1)
	var gained = (_body.linear_velocity - damped) / step_length()
	check_near(gained, force / _body.mass, 0.002, "force after %s" % [what])
	var turned = _body.angular_velocity / step_length()
	check_near(turned * INERTIA, torque, 0.005, "torque after %s" % [what])


func _acts(node):
	var lost = _ship.is_destroyed() or (_part.is_destroyed() and _part.is_ancestor_of(node))
	var on = node.enabled and node.can_process() and not node.allocated
	return on and not lost and _body.is_ancestor_of(node)


func _gravity():
	var space = get_world_3d().space
	var direction = PhysicsServer3D.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR)
	return direction * PhysicsServer3D.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY)
