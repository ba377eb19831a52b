extends "res://tests/support/separation_suite.gd"
## What is on a part goes on working on its piece.

const VACUUM = {air_density = 0.0, burn_time = 0.0}


class Logbook:
	extends ShipPart
	var ticks = 0
	var readied = 0

	func _ready():
		readied += 1

	func _physics_process(_delta):
		ticks += 1


func test_a_piece_has_the_ships_settings():
	var ship = add_craft(10.0, {team = 7, max_shield = 5.0, collision_damage = 2.0})
	var body = ship.get_body()
	var settings = {
		collision_layer = 6,
		collision_mask = 9,
		gravity_scale = 0.5,
		linear_damp = 0.25,
		angular_damp = 0.75,
		linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE,
		continuous_cd = true,
		axis_lock_linear_z = true,
		physics_material_override = PhysicsMaterial.new(),
	}
	for key in settings:
		body.set(key, settings[key])
	body.name = "Ship"
	ship.simulate_on_all_peers = true
	ship.set_power(2.0, 1.0, 0.0)
	body.set_multiplayer_authority(5)
	var seen = record(ship.separated)
	var piece = await part_with(add_block(ship, Vector3.UP, {name = "Pod", mass = 1.0}))
	for key in settings:
		check_eq(piece.get(key), settings[key], key)
	var hull = hull_of(piece)
	check_eq([hull.team, hull.collision_damage, hull.engine_power], [7, 2.0, 2.0])
	check_eq([hull.max_shield, piece.get_multiplayer_authority()], [0.0, 5])
	check_eq([seen, piece.name, piece.get_parent()], [[piece], &"ShipPod", self])


func test_nodes_keep_their_identity_state_and_scripts():
	var ship = add_craft()
	var body = ship.get_body()
	var part = add_to(body, Logbook, {name = "Pod", position = Vector3(3, 0, 0), mass = 2.0})
	var mesh = add_to(add_to(body, Node3D), MeshInstance3D, {name = "Pod_mesh"})
	var box = {name = "Pod_shape", shape = BoxShape3D.new(), position = Vector3(3, 0, 1)}
	var shape = add_to(body, CollisionShape3D, box)
	var wreck = add_block(part, Vector3(0, 0, -2), {name = "Wreck"})
	var lost = add_to(body, MeshInstance3D, {name = "Wreck_mesh"})
	for node in [part, wreck]:
		node.owner = body
	wreck.unique_name_in_owner = true
	part.health = 40.0
	wreck.destroy()
	await ticks(2)
	var piece = await part_with(part)
	await ticks(2)
	check_eq([part, mesh, shape].map(func(it): return it.get_parent()), [piece, piece, piece])
	check_eq([part.health, part.ticks, part.readied], [40.0, 5, 1])
	check_eq([ship.get_parts(), hull_of(piece).get_parts()], [[], [part, wreck]])
	check_eq([part.get_node("%Wreck"), lost.visible, mesh.visible], [wreck, false, true])
	check_eq([ray_at(Vector3(3, 0, 1)).collider, part_under(Vector3(3, 0, 1))], [piece, part])
	check_eq(ray_at(Vector3(3, 0, -2)), {})
	wreck.repair(100.0)
	await ticks(1)
	check_eq([part_under(Vector3(3, 0, -2)), lost.visible], [wreck, true])
	part.damage_absorption = 0.5
	part.apply_damage(10.0)
	check_eq([ship.health, hull_of(piece).health], [100.0, 95.0])


func test_a_burning_engine_misses_no_step_and_doubles_none():
	await at_each_rate(_burn)


func _burn(mass):
	var ship = add_craft(mass, {}, Vector3(0 if mass == 1.0 else 40, 0, 0))
	var part = add_block(ship, Vector3.DOWN, {mass = mass})
	var engine = add_to(part, RocketEngine, VACUUM.merged({thrust = 2.0, throttle = 1.0}))
	await ticks(2)
	var changes = record(engine.burning_changed)
	var speed = ship.get_body().linear_velocity.y
	var piece = part.separate()
	await seconds(1.0)
	check_near(piece.linear_velocity.y, speed + 2.0 * 9.81, 0.002, label(mass, "booster"))
	check_near(ship.get_body().linear_velocity.y, speed, 1e-4, label(mass, "core"))
	check_eq(changes, [])


func test_a_force_keeps_the_named_value_that_it_followed():
	var ship = add_craft()
	ship.get_body().set_meta("power", 0.5)
	var part = add_block(ship, Vector3.DOWN, {mass = 2.0})
	add_to(part, ForceNode, {force = Vector3(0, -8, 0), scale_value = "power"})
	var piece = part.separate()
	await seconds(1.0)
	check_near(piece.linear_velocity, Vector3(0, -2, 0), 1e-3)


func test_a_seat_flies_its_piece_and_the_hud_follows():
	var ship = add_craft(10.0, {max_health = 50.0})
	var body = ship.get_body()
	var left = add_to(body, HoverDrive)
	var pod = add_block(ship, Vector3(0, 3, 0), {mass = 1.0})
	add_to(pod, PilotSeat)
	add_to(pod, HoverDrive)
	var huds = [add_to(self, ShipHud, {body = body}), add_to(body, ShipHud), add_to(pod, ShipHud)]
	press(KEY_W)
	await ticks(3)
	check_eq(left.forward_input, 1.0)
	var piece = await part_with(pod)
	await seconds(1.0)
	check_eq(left.forward_input, 0.0)
	check_below(piece.linear_velocity.z, body.linear_velocity.z - 3.0)
	hull_of(piece).announced.emit("Pod away")
	await seconds(0.2)
	for hud in huds:
		check_eq(hud.find_child("Message0", true, false).text, "Pod away")


func test_a_booster_lets_go_of_the_stick_and_keeps_its_throttle():
	var ship = add_craft()
	add_to(ship.get_body(), PilotSeat)
	var part = add_block(ship, Vector3.DOWN, {mass = 1.0})
	var engine = add_to(part, RocketEngine, VACUUM.merged({throttle = 0.5}))
	press(KEY_W)
	await ticks(3)
	check_eq(engine.pitch_input, 1.0)
	await part_with(part)
	await ticks(2)
	check_eq([engine.pitch_input, engine.throttle, engine.is_burning()], [0.0, 0.5, true])


func test_an_autopilot_flies_its_piece_and_another_follows_the_part():
	var ship = add_craft()
	var pod = add_block(ship, Vector3(3, 0, 0), {mass = 1.0})
	add_to(pod, HoverDrive)
	var pilot = add_to(pod, ShipAutopilot)
	var escort = add_ship(HoverDrive, 1.0, {}, Vector3(3, 10, 0)).get_body()
	escort.gravity_scale = 0.0
	add_to(escort, ShipAutopilot).follow(pod, Vector3(0, 10, 0))
	await ticks(2)
	pilot.go_to(Vector3(30, 0, -30))
	var piece = await part_with(pod)
	await seconds(15.0)
	check_near(piece.position, Vector3(30, 0, -30), 2.0)
	check_near(escort.position, Vector3(30, 10, -30), 3.0)
	check_near(ship.global_position, Vector3.ZERO, 0.01)


func test_turrets_go_on_firing_from_a_piece_and_at_it():
	var sides = []
	for team in [1, 2]:
		var ship = add_craft(1e3, {team = team, max_health = 1e6}, Vector3(0, 0, -40 * team))
		var part = add_block(ship, Vector3(3, 0, 0), {mass = 1e3, max_health = 1e6})
		var turret = add_to(part, ShipTurret, {position = Vector3.UP})
		sides.append({part = part, turret = turret, gun = add_to(turret, ShipWeapon)})
	sides[0].turret.target = sides[1].part
	sides[1].turret.target = sides[0].part
	await seconds(4.0)
	var piece = await part_with(sides[0].part, 4.0)
	await seconds(2.0)
	var hits = sides.map(func(side): return record(side.gun.hit))
	await seconds(2.0)
	check(hits[0].size() > 0 and hits[0].all(func(it): return it == sides[1].part.get_body()))
	check(hits[1].size() > 0 and hits[1].all(func(it): return it == piece))


func test_a_shot_in_flight_still_lands():
	var part = add_block(add_craft(), Vector3(3, 0, 0), {mass = 1.0})
	var gun = add_to(part, ShipWeapon, {projectile_speed = 60.0, damage = 7.0})
	var target = add_block(add_craft(10.0, {}, Vector3(0, 0, -30)), Vector3(3, 0, 0))
	var hits = record(gun.hit)
	var wounds = record(target.damaged)
	target.damage_absorption = 1.0
	gun.fire()
	await ticks(1)
	part.separate()
	var struck = await part_with(target)
	await seconds(1.0)
	check_eq([hits, wounds], [[struck], [7.0]])


func test_pads_carry_a_piece():
	add_ground()
	var ship = add_craft(10.0, {}, Vector3(0, 1, 0))
	ship.get_body().gravity_scale = 1.0
	var part = add_block(ship, Vector3(4, 0, 0), {mass = 10.0})
	for holder in [ship.get_body(), part]:
		for corner in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
			add_to(holder, HoverPad, {position = corner * 0.5})
	await seconds(3.0)
	var height = part.global_position.y
	check_above(height, 0.6)
	await part_with(part)
	for step in 60:
		await ticks(1)
		check_near(part.global_position.y, height, 0.02)


func test_a_tank_goes_with_its_part_and_feeds_its_engine_there():
	var ship = add_craft(100.0)
	var body = ship.get_body()
	var part = add_block(ship, Vector3(2, 0, 0), {mass = 20.0})
	var tank = add_to(part, PropellantTank, {capacity = 80.0})
	var jet = {force = Vector3(980.665, 0, 0), specific_impulse = 10.0, enabled = false}
	var engine = add_to(part, ForceNode, jet)
	body.linear_velocity = Vector3(0, 0, 300)
	body.angular_velocity = Vector3(0, 1, 0)
	await ticks(3)
	var before = momenta([body])
	var piece = await part_with(part, 2.0)
	var after = momenta([body, piece])
	check_near(Vector2(body.mass, piece.mass), Vector2(100, 100), 1e-3)
	check_near(after.linear, before.linear, 0.001 * before.linear.length())
	check_near(after.angular, before.angular, 0.001 * before.angular.length())
	engine.enabled = true
	await seconds(1.0)
	check_near(tank.amount, 70.0, 0.01)
	check_near(piece.mass, 90.0, 0.2)
