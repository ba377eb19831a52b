extends "res://tests/support/pad_suite.gd"
## What is jointed to a craft is no ground, unless the craft is moored to it.


func _add_slab(mass, height):
	var slab = add_body(mass, Vector3.UP * height)
	slab.get_child(0).shape.size = Vector3(3, 0.1, 5)
	return slab


func _tie(one, other, properties = {}):
	var ends = {node_a = one.get_path(), node_b = other.get_path(), position = other.position}
	return add_to(self, Generic6DOFJoint3D, properties.merged(ends))


func _check_ground(craft, ground, what = ""):
	check(craft.pads.all(func(pad): return pad.get_collider() == ground), what)


func test_pads_look_through_a_chain_of_cargo():
	var ground = add_ground()
	var craft = add_racer(100.0, Vector3.UP)
	var slabs = [_add_slab(3.0, 0.7), _add_slab(2.0, 0.4)]
	_tie(slabs[0], craft, {exclude_nodes_from_collision = false})
	_tie(slabs[0], slabs[1])
	await seconds(4.0)
	_check_ground(craft, ground)
	# The spring gives by half the height for each weight of the craft's own.
	check_near(craft.position.y, 1.0 - 0.05 / 2.0, 0.01)
	craft.drive.forward_input = 0.4
	await seconds(6.0)
	check_near(craft.linear_velocity.z, -10.0, 0.1)


func test_a_pallet_is_ground_only_while_it_is_not_tied_on():
	var ground = add_ground()
	var pallet = _add_slab(10.0, 0.05)
	var craft = add_craft(100.0, Vector3.UP * 1.1)
	await seconds(2.0)
	_check_ground(craft, pallet, "before")
	var joint = _tie(craft, pallet)
	await seconds(0.2)
	_check_ground(craft, ground, "tied on")
	joint.free()
	await seconds(0.2)
	_check_ground(craft, pallet, "let go")
	_tie(craft, pallet)
	await seconds(0.2)
	pallet.free()
	await seconds(2.0)
	check_near(craft.position.y, 1.0, 0.01, "freed")


func test_what_a_craft_is_moored_to_stays_ground():
	var ground = add_ground()
	for mooring in [ground, _add_slab(5000.0, 0.05)]:
		var at = Vector3(20 if mooring == ground else 0, 1.3, 0)
		var craft = add_craft(100.0, at)
		_tie(mooring, craft, {"linear_limit_y/enabled": false})
		await seconds(3.0)
		_check_ground(craft, mooring)
		check_near(craft.pads[0].get_ground_distance(), 1.0, 0.02)
