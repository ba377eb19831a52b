extends "res://tests/support/pad_suite.gd"
## The pads in a viewport share one ray, yet each sees only its own ground.


func test_pads_above_the_hull_look_through_it_and_others_still_see_it():
	add_ground()
	var raised = CORNERS.map(func(corner): return corner * 0.5 + Vector3.UP * 0.6)
	var lower = add_craft(1000.0, Vector3(0, 1.4, 0), {hover_height = 2.0}, raised)
	lower.collision_layer = 1
	var upper = add_craft(0.1, Vector3(0, 2.8, 0), {}, CORNERS.map(func(at): return at * 0.5))
	await seconds(3.0)
	check_near(lower.position.y, 1.4, 0.01)
	check_near(upper.position.y, 2.8, 0.01)
	check_eq(upper.pads[0].get_collider(), lower)


func test_each_pad_keeps_its_own_mask_and_follows_a_change_of_ground():
	var ground = add_ground()
	var deck = add_ground(Vector3(50, 0.2, 50), Transform3D(Basis(), Vector3(0, 0.2, 0)))
	deck.collision_layer = 4
	var craft = add_craft(10.0, Vector3.UP)
	craft.pads[1].collision_mask = 5
	await ticks(2)
	check_eq(craft.pads.map(func(pad): return pad.get_collider()), [ground, deck, ground, ground])
	deck.free()
	await ticks(2)
	check_eq(craft.pads[1].get_collider(), ground)


func test_a_craft_sees_the_world_that_it_is_moved_to():
	add_ground()
	var viewport = add_to(self, SubViewport, {own_world_3d = true})
	var sunken = add_ground()
	sunken.reparent(viewport)
	sunken.position.y -= 0.5
	var craft = add_craft(10.0, Vector3.UP)
	for place in [[self, 1.0], [viewport, 0.5], [self, 1.0]]:
		craft.reparent(place[0])
		await seconds(3.0)
		check_near(craft.position.y, place[1], 0.01)


func test_the_ray_comes_back_if_the_game_frees_it():
	add_ground()
	var craft = add_craft(10.0, Vector3.UP)
	await ticks(2)
	get_viewport().get_node("PintleRay").free()
	await seconds(1.0)
	check_near(craft.position.y, 1.0, 0.01)


func test_a_body_that_the_craft_carries_is_no_ground_until_it_is_let_go():
	var ground = add_ground()
	var craft = add_craft(100.0, Vector3.UP * 3.5, {hover_height = 3.0})
	craft.collision_mask = 0
	var pallet = add_body(1000.0, Vector3.UP * 0.25)
	pallet.get_child(0).shape.size = Vector3(4, 0.5, 6)
	await seconds(1.0)
	check_eq(craft.pads[0].get_collider(), pallet)

	pallet.freeze = true
	pallet.position.y = 2.0
	pallet.reparent(craft)
	var skid = add_to(craft, StaticBody3D, {position = Vector3.DOWN * 0.5})
	add_to(skid, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(3, 0.1, 5)
	await seconds(3.0)
	check_near(craft.position.y, 3.0, 0.03, "over the ground")
	check_eq(craft.pads[0].get_collider(), ground)

	pallet.freeze = false
	await ticks(2)
	check_eq(craft.pads[0].get_collider(), pallet, "falling")
	pallet.top_level = true
	await seconds(4.0)
	check_near(craft.position.y, 3.5, 0.05, "over the pallet")
	check_eq(craft.pads[0].get_collider(), pallet)
