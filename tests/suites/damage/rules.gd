extends "res://tests/support/modular_suite.gd"


func test_a_hit_is_divided_between_shield_part_and_hull():
	var ship = add_hull({max_shield = 30.0, shield_absorption = 0.8})
	var part = add_part(ship)
	var signals = [ship.shield_changed, part.damaged, part.health_changed, ship.damaged].map(record)
	part.apply_damage(10.0)
	check_eq([ship.shield, part.health, ship.health], [22.0, 99.0, 99.0])
	check_eq(signals, [[22.0], [1.0], [99.0], [1.0]])


func test_an_armour_plate_spares_the_hull_until_it_is_gone():
	for overkill in [false, true]:
		var ship = add_hull()
		var plate = add_part(ship, {damage_absorption = 1.0, forward_overkill = overkill})
		plate.apply_damage(60.0)
		check_eq([plate.health, ship.health], [40.0, 100.0])
		plate.apply_damage(60.0)
		check_eq([plate.health, ship.health], [0.0, 80.0 if overkill else 100.0])
		plate.apply_damage(30.0)
		check_eq(ship.health, 50.0 if overkill else 70.0)


func test_damage_is_shared_among_living_children():
	var ship = add_hull({damage_sharing = 0.5})
	var arm = add_part(ship, {damage_sharing = 0.5})
	var tips = [add_part(arm), add_part(add_to(arm, Node3D)), add_part(arm)]
	tips[2].destroy()
	arm.apply_damage(40.0)
	check_eq([arm.health, tips[0].health, tips[1].health, ship.health], [90.0, 95.0, 95.0, 80.0])
	ship.apply_damage(16.0)
	check_eq([arm.health, tips[0].health, tips[1].health, ship.health], [88.0, 94.0, 94.0, 68.0])


# Overkill is worked out here from the health beforehand, so it is no mere remainder.
func test_every_hit_on_a_random_tree_is_accounted_for():
	var random = RandomNumberGenerator.new()
	random.seed = 3
	for trial in 30:
		var ship = add_hull({max_health = 400.0, max_shield = random.randf() * 50.0})
		ship.shield_absorption = random.randf()
		ship.damage_sharing = random.randf()
		var children = {ship: []}
		for count in 12:
			var parent = children.keys()[random.randi() % children.size()]
			var part = add_part(parent, {max_health = random.randf_range(1.0, 40.0)})
			part.damage_absorption = random.randf()
			part.damage_sharing = random.randf()
			part.forward_overkill = random.randf() < 0.5
			children[parent].append(part)
			children[part] = []
		var amounts = []
		for section in children:
			section.damaged.connect(func(amount, _source): amounts.append(amount))
		while not ship.is_destroyed():
			var target = children.keys()[random.randi() % children.size()]
			var hit = random.randf() * 90.0
			var shield = ship.shield
			var through = hit - minf(shield, hit * ship.shield_absorption)
			var fate = _fate(ship if target.is_destroyed() else target, through, children)
			var overkill = fate[0] + maxf(fate[1] - ship.health, 0.0)
			amounts.clear()
			target.apply_damage(hit)
			check_near(shield - ship.shield + sum(amounts) + overkill, hit, 1e-9)
		ship.get_body().free()


## What the parts discard of a hit, and what reaches the hull.
func _fate(section, amount, children):
	var living = children[section].filter(func(child): return not child.is_destroyed())
	var shared = amount * section.damage_sharing if living else 0.0
	var fate = [0.0, amount - shared]
	if section is ShipPart:
		var absorbed = fate[1] * section.damage_absorption
		var excess = maxf(absorbed - section.health, 0.0)
		fate[0] = 0.0 if section.forward_overkill else excess
		fate[1] -= absorbed - excess + fate[0]
	for child in living:
		var below = _fate(child, shared / living.size(), children)
		fate = [fate[0] + below[0], fate[1] + below[1]]
	return fate


func test_a_part_works_with_a_users_own_health():
	var body = add_floating_body()
	var part = add_block(body, Vector3(2, 0, 0), {max_health = 10.0})
	var forwarded = record(part.damage_forwarded)
	await ticks(2)
	var hit = ray_at(Vector3(2, 0, 0))
	check(ModularShip.apply_hit(hit.collider, hit.shape, 20.0, null))
	part.apply_damage(7.0)
	check(part.is_destroyed())
	check_eq(forwarded, [10.0, 7.0])
	check(not ModularShip.apply_hit(body, 0, 1.0, null), "the body's own shape is nobody's")


func test_destruction_takes_what_is_attached_and_repair_starts_at_the_root():
	var ship = add_hull()
	var arm = add_part(ship)
	var tip = add_part(arm)
	var signals = [tip.destroyed, tip.damaged, ship.part_destroyed, tip.repaired].map(record)
	ship.apply_damage_from(100.0, self)
	check_eq(signals, [[self], [], [arm, tip], []])
	for section in [tip, arm, ship]:
		section.repair(30.0)
	check_eq([ship.health, arm.health, tip.health], [30.0, 0.0, 0.0])
	arm.repair(1e30)
	tip.repair(5.0)
	check_eq([arm.health, tip.health, signals[3].size()], [100.0, 5.0, 1])
	check(tip.is_visible_in_tree())


func test_destroyed_fires_once_whatever_the_handlers_do():
	var deeds = [
		func(part, _ship): part.apply_damage(500.0),
		func(part, _ship): part.destroy(),
		func(_part, ship): ship.apply_damage(500.0),
		func(part, _ship): part.queue_free(),
		func(_part, ship): ship.get_body().queue_free(),
	]
	var counts = []
	for deed in deeds:
		for trigger in ["damaged", "health_changed", "damage_forwarded", "destroyed"]:
			var ship = add_hull({hull_mass = 5.0}, Vector3(0, 0, counts.size() * 9))
			var part = add_block(ship, Vector3.RIGHT, {destroy_mode = ShipPart.DESTROY_DETACH})
			counts.append([part.destroyed, add_part(part).destroyed, ship.destroyed].map(record))
			var handler = func(_first = null, _second = null): deed.call(part, ship)
			part.connect(trigger, handler, CONNECT_ONE_SHOT)
			part.apply_damage(200.0)
	await ticks(3)
	for count in counts:
		check_eq(count, [[null], [null], [null]])


func test_a_kill_from_inside_body_entered():
	var ship = add_hull({hull_mass = 50.0})
	var part = add_block(ship, Vector3(2, 0, 0), {destroy_mode = ShipPart.DESTROY_DETACH})
	var signals = [part.destroyed, part.detached].map(record)
	var shell = add_floating_body(Vector3(2, 0, 2))
	shell.linear_velocity = Vector3(0, 0, -20)
	shell.contact_monitor = true
	shell.max_contacts_reported = 4
	shell.body_entered.connect(func(_body): part.apply_damage_from(200.0, shell))
	ship.max_health = 1e6
	await ticks(15)
	check_eq(signals[0], [shell])
	check_eq(signals[1].size(), 1)
	var body = ship.get_body()
	check(body.is_shape_owner_disabled(body.shape_find_owner(1)))


func test_a_blast_falls_off_and_hits_each_part_once():
	var ship = add_hull({max_shield = 50.0})
	var near = add_block(ship, Vector3(8, 0, 0), {damage_absorption = 1.0})
	add_to(near, CollisionShape3D, {shape = BoxShape3D.new(), position = Vector3.UP})
	var far = add_block(ship, Vector3(-3, 0, 0))
	# 2 m from the near part and 10 m from the hull: shares of 5/6 and 1/6.
	# The shield stops 50 of the part's 83.3, and all of the hull's 16.7.
	ship.apply_blast(Vector3(10.5, 0, 0), 12.0, 100.0, null)
	check_near(near.health, 100.0 - (500.0 / 6.0 - 50.0), 1e-3)
	check_eq([ship.health, far.health, ship.shield], [100.0, 100.0, 0.0])
	ship.apply_blast(Vector3(10.5, 0, 0), 12.0, 100.0, null)
	check_near(ship.health, 100.0 - 100.0 / 6.0, 1e-3)


func test_a_blast_costs_shield_and_hull_no_more_for_being_cut_into_parts():
	for settings in [{}, {max_shield = 500.0}, {max_shield = 20.0}, {damage_sharing = 0.5}]:
		var losses = []
		for count in [1, 4, 60]:
			var ship = add_hull(settings)
			var slice = BoxShape3D.new()
			slice.size = Vector3(6.0 / count, 1, 1)
			for index in count:
				var at = Vector3((index + 0.5) * slice.size.x - 3.0, 1, 0)
				add_part(ship, {shape = slice, position = at, damage_absorption = 0.1})
			ship.apply_blast(Vector3(0, 2.5, 0), 10.0, 50.0, null)
			losses.append([100.0 - ship.health, ship.max_shield - ship.shield])
			ship.get_body().free()
		for loss in losses:
			check_below(loss[0], losses[0][0] + 1e-4, "hull, %s" % settings)
			check_below(loss[1], losses[0][1] + 1e-4, "shield, %s" % settings)
			check_below(loss[0] + loss[1], 50.0, "both, %s" % settings)
			check_above(loss[0] + loss[1], 30.0, "both, %s" % settings)


func test_bad_values_are_refused_or_clamped():
	var ship = add_hull()
	var part = add_part(ship, {health = 300.0, max_health = 500.0, damage_absorption = 7.0})
	for fragment in ["amount must", "health must", "destroy_mode must", "shield_power must"]:
		expect_error(fragment)
	part.apply_damage(NAN)
	part.health = INF
	part.destroy_mode = 9
	ship.set_power(2.0, NAN, 0.0)
	part.apply_damage(-5.0)
	part.repair(-5.0)
	check_eq([part.health, part.damage_absorption, ship.engine_power], [300.0, 1.0, 1.0])
	check_eq(ShipPart.find_part(null, 0), null)
	for index in [-1, 99, 1 << 40]:
		check_eq(ShipPart.find_part(ship.get_body(), index), null)
	for value in [1e30, -1e30, 0.0]:
		for node in [ship, part]:
			for property in ClassDB.class_get_property_list(node.get_class(), true):
				if property.type == TYPE_FLOAT:
					node.set(property.name, value)
		part.apply_damage(value)
		ship.apply_blast(Vector3.ONE * value, value, value, null)
		await ticks(2)
		check(ship.get_body().linear_velocity.is_finite() and is_finite(ship.health))


func test_a_peer_without_authority_cannot_damage_the_ship():
	var ship = add_hull()
	var part = add_part(ship)
	ship.get_body().set_multiplayer_authority(2)
	part.apply_damage(10.0)
	part.destroy()
	ship.apply_blast(Vector3.ZERO, 5.0, 10.0, null)
	ship.apply_forwarded_damage(10.0, null)
	check(ModularShip.apply_hit(ship.get_body(), 0, 10.0, null))
	check_eq([part.health, ship.health], [100.0, 100.0])
	ship.simulate_on_all_peers = true
	part.apply_damage(10.0)
	check_eq([part.health, ship.health], [95.0, 95.0])


func test_long_chains_do_not_overflow_the_stack():
	var ship = add_hull()
	var parts = []
	for index in 1000:
		var next = effect("../P%d" % ((index + 1) % 1000), "", PartEffect.OPERATION_DESTROY)
		if index >= 500:
			next = effect(next.target, "health", PartEffect.OPERATION_SET, 0.0)
		parts.append(add_part(ship, {name = "P%d" % index, effects = effects([next])}))
	var lost = record(ship.part_destroyed)
	parts[0].destroy()
	check_eq(lost.size(), 1000)


func test_handlers_may_free_other_things_outright():
	var ship = add_hull({hull_mass = 5.0})
	var settings = {destroy_mode = ShipPart.DESTROY_DETACH}
	var parts = range(3).map(func(index): return add_block(ship, Vector3.UP * index, settings))
	var gun = add_to(self, Node)
	var sources = record(parts[0].destroyed)
	ship.damaged.connect(func(_amount, source): source.free())
	parts[0].destroyed.connect(func(_source): parts[1].free())
	parts[0].detached.connect(func(debris): debris.free())
	var last = record(parts[2].detached)
	ship.apply_damage_from(100.0, gun)
	await ticks(2)
	check_eq([sources, last.size()], [[null], 1])


func test_parts_work_on_bodies_that_are_not_rigid():
	for type in [StaticBody3D, CharacterBody3D]:
		var at = Vector3(0, 0, get_child_count() * 9)
		var ship = add_to(add_to(self, type, {position = at}), ModularShip, {hull_mass = 5.0})
		ship.collision_damage = 1.0
		var part = add_block(ship, Vector3.ZERO, {destroy_mode = ShipPart.DESTROY_DETACH})
		part.debris_speed = 0.0
		var debris = record(part.detached)
		await ticks(2)
		check_eq(part_under(at), part)
		part.apply_damage(200.0)
		await ticks(1)
		check(ship.is_destroyed())
		check_near(debris[0].position, at, 0.01)
