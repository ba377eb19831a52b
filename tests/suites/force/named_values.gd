extends "res://tests/support/fleet_suite.gd"
# setting: physics/3d/default_gravity = 0.0
# setting: physics/3d/default_linear_damp = 0.0

const THRUSTER = {force = Vector3(60, 0, 0), scale_value = &"throttle"}


class Holder:
	extends Node3D
	var throttle
	var next

	func _physics_process(_delta):
		if next != null:
			throttle = next


class Saboteur:
	extends Node3D
	var victim
	var throttle:
		get:
			if is_instance_valid(victim):
				victim.free()
			return 1.0


func test_a_value_changed_this_tick_acts_this_tick():
	await at_each_rate(_same_tick)


func _same_tick(mass):
	var holder = add_to(self, Holder, {throttle = 0.0})
	var node = add_ship(ForceNode, mass, THRUSTER.merged({force_scale = mass}))
	node.get_body().reparent(holder)
	await seconds(2.0)
	check(node.get_body().sleeping, label(mass))
	holder.next = 0.5
	await ticks(1)
	check_near(node.get_body().linear_velocity.x, 30.0 * step_length(), 1e-4, label(mass))
	check_eq(node.get_output(), 0.5 * mass)


func test_the_nearest_holder_wins_as_holders_come_and_go():
	var node = add_ship(ForceNode, 1.0, THRUSTER)
	var body = node.get_body()
	check_eq(await _gain(body), 0.0, "held by none")
	set_meta("throttle", 2)
	check_eq(await _gain(body), 2.0, "an ancestor's metadata")
	body.set_meta("throttle", 3.0)
	check_eq(await _gain(body), 3.0, "a nearer one")
	node.set_script(Holder)
	check_eq(await _gain(body), 3.0, "a variable that is still null")
	node.throttle = -1.0
	check_eq(await _gain(body), -1.0, "the node's own")
	node.set_script(null)
	body.remove_meta("throttle")
	check_eq(await _gain(body), 2.0, "back to the furthest")
	node.scale_value = &"metadata/throttle"
	check_eq(await _gain(body), 2.0, "metadata by its full name")
	node.scale_value = &""
	check_eq(await _gain(body), 1.0, "no name")


func test_a_value_that_is_not_finite_counts_as_zero():
	var body = add_ship(ForceNode, 1.0, THRUSTER).get_body()
	body.set_meta("throttle", NAN)
	expect_error('scale_value "metadata/throttle"')
	await ticks(3)
	check_eq(body.linear_velocity, Vector3.ZERO)


func test_a_getter_may_free_the_ship():
	var saboteur = add_to(self, Saboteur)
	var body = add_ship(ForceNode, 1.0, THRUSTER).get_body()
	body.reparent(saboteur)
	await ticks(2)
	saboteur.victim = body
	await ticks(2)
	check(not is_instance_valid(body))


## The speed gained in one tick, which at 60 N on 1 kg equals the factor on the force.
func _gain(body):
	var before = body.linear_velocity.x
	await ticks(1)
	return snappedf(body.linear_velocity.x - before, 0.125)
