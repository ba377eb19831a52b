extends "res://tests/support/separation_suite.gd"
## Severing, repairs, refusals, and the moments at which a part may be told to separate.


## A hull, a spine that severs, and on that a bow with a force and a fin.
func _cruiser():
	var ship = add_craft()
	var spine = add_block(ship, Vector3(0, 0, -1), {destroy_mode = ShipPart.DESTROY_SEVER})
	var bow = add_block(spine, Vector3(0, 0, -1), {mass = 200.0, damage_absorption = 1.0})
	var fin = add_block(spine, Vector3(1, 0, 0), {mass = 1.0})
	var jet = add_to(bow, ForceNode, {force = Vector3.ZERO})
	return {ship = ship, body = ship.get_body(), spine = spine, bow = bow, fin = fin, jet = jet}


func test_a_severed_spine_frees_each_living_part():
	var it = _cruiser()
	var dead = add_block(it.spine, Vector3(-1, 0, 0), {initial_health = 0.0})
	var pieces = record(it.ship.separated)
	await ticks(1)
	var fallen = record(it.ship.part_destroyed)
	it.spine.destroy()
	check(it.jet.is_active() and not it.bow.is_destroyed())
	await ticks(1)
	check_eq(pieces, [it.bow.get_body(), it.fin.get_body()])
	check_eq([fallen, dead.get_body(), it.spine.visible], [[it.spine], it.body, false])
	check(it.jet.is_active() and it.bow.health == 100.0)
	check_near(pieces[0].mass, 200.0, 1e-3)
	check_near(it.body.mass, 10.0, 1e-6)
	it.spine.repair(100.0)
	await ticks(1)
	check_eq([part_under(Vector3(0, 0, -1)), it.bow.get_body()], [it.spine, pieces[0]])


func test_a_bow_outlives_its_hull_unless_it_is_destroyed_before_it_leaves():
	var it = _cruiser()
	await ticks(1)
	it.ship.destroy()
	it.fin.destroy()
	await ticks(2)
	check_eq([bodies().size(), it.fin.get_body()], [2, it.body])
	check(it.jet.is_active() and not hull_of(it.bow.get_body()).is_destroyed())


func test_a_piece_is_destroyed_with_its_part_and_can_be_repaired():
	var it = _cruiser()
	var hull = hull_of(await part_with(it.bow))
	var deaths = record(hull.destroyed)
	it.bow.apply_damage_from(500.0, "shell")
	check_eq([deaths, it.ship.health, it.jet.is_active()], [["shell"], 100.0, false])
	hull.repair(100.0)
	it.bow.repair(100.0)
	check(it.jet.is_active())


func test_a_piece_is_severed_in_turn():
	var it = _cruiser()
	var first = await part_with(it.spine)
	it.spine.destroy()
	await ticks(1)
	check_eq(bodies().size(), 4)
	check(hull_of(first).is_destroyed() and it.jet.is_active())


func test_asking_twice_gives_one_piece():
	var it = _cruiser()
	var seen = record(it.ship.separated)
	var piece = it.bow.separate(2.0)
	check_eq(it.bow.separate(50.0), piece)
	await ticks(1)
	check_eq(it.bow.separate(50.0), piece)
	await ticks(2)
	check_eq([seen, bodies().size()], [[piece], 2])
	check_near(piece.linear_velocity.distance_to(it.body.linear_velocity), 2.0, 1e-4)


func test_refusals_name_their_cause_and_change_nothing():
	var it = _cruiser()
	expect_error("speed must be a finite number")
	check_eq(it.bow.separate(NAN), null)
	it.fin.destroy()
	expect_error("since it is destroyed")
	check_eq(it.fin.separate(), null)
	it.body.set_multiplayer_authority(2)
	expect_error("another peer")
	check_eq(it.bow.separate(), null)
	it.body.set_multiplayer_authority(1)
	remove_child(it.body)
	expect_error("not on a body in the running scene")
	check_eq(it.bow.separate(), null)
	add_child(it.body)
	it.ship.reparent(it.bow)
	expect_error("ModularShip is beneath it")
	check_eq(it.bow.separate(), null)
	await ticks(2)
	check_eq(bodies(), [it.body])


func test_on_another_peers_ship_a_severed_part_takes_the_rest_with_it():
	var it = _cruiser()
	it.body.set_multiplayer_authority(2)
	await ticks(1)
	it.spine.health = 0.0
	await ticks(2)
	check_eq([bodies(), it.bow.is_destroyed()], [[it.body], true])


func test_a_piece_that_is_never_needed_is_freed():
	for spoil in ["destroy", "bow", "body"]:
		var it = _cruiser()
		var piece = it.bow.separate()
		if spoil == "destroy":
			it.bow.destroy()
		else:
			it[spoil].free()
		await ticks(3)
		check(not is_instance_valid(piece), spoil)


func test_freeing_the_promised_piece_keeps_the_part_aboard():
	var it = _cruiser()
	it.bow.separate().free()
	await ticks(2)
	check_eq([bodies(), it.bow.get_body(), it.bow.health], [[it.body], it.body, 100.0])


func test_a_ship_that_is_paused_or_pooled_separates_when_it_flies_again():
	var it = _cruiser()
	await ticks(1)
	it.spine.destroy()
	remove_child(it.body)
	await ticks(2)
	add_child(it.body)
	get_tree().paused = true
	await ticks(2)
	get_tree().paused = false
	await ticks(2)
	check_eq([bodies().size(), it.bow.health], [3, 100.0])


func test_from_godots_own_callbacks():
	var it = _cruiser()
	var sensor = add_to(it.bow, Area3D)
	add_to(sensor, CollisionShape3D, {shape = SphereShape3D.new(), position = Vector3(0, 5, 0)})
	sensor.body_entered.connect(func(_body): it.bow.separate())
	var rock = add_floating_body(Vector3(0, 5, -2))
	rock.tree_exiting.connect(it.fin.separate)
	await ticks(4)
	rock.free()
	var level = Node3D.new()
	var part = add_block(add_to(level, RigidBody3D), Vector3.UP * 20)
	part.ready.connect(part.separate)
	add_child(level)
	await ticks(2)
	check_eq([bodies().size(), level.get_child_count()], [3, 2])


func test_a_script_may_free_or_restore_anything_as_its_node_is_moved():
	for act in ["ship", "piece", "restore"]:
		var it = _cruiser()
		await ticks(1)
		var text = ShipState.capture(it.body)
		var piece = it.bow.separate()
		it.fin.separate()
		var acts = {
			ship = it.body.queue_free,
			piece = piece.queue_free,
			restore = func(): check_eq(ShipState.restore(it.body, text), OK),
		}
		it.jet.tree_entered.connect(acts[act], CONNECT_ONE_SHOT)
		await ticks(3)
		check_eq(bodies().size(), 1 if act == "restore" else 2, act)
		for body in bodies():
			body.free()
