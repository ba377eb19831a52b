extends "res://tests/support/docking_suite.gd"
## Docked ships with weapons, parts, tanks and pads.


func _arm(body, team):
	body.collision_layer = 1
	return add_to(body, ModularShip, {team = team, max_health = 1000.0})


func test_a_docked_ship_takes_its_own_hits_but_none_from_its_carrier():
	var port = add_cargo(add_crate(100.0), 10.0)
	var hulls = [_arm(port.get_body(), 1), _arm(guest_of(port), 2)]
	var beyond = _arm(add_crate(1.0, Vector3(9, 0, 0)), 3)
	var beam = {projectile_speed = 0.0, damage = 7.0}
	var above = add_to(add_crate(1.0, Vector3(3, 9, 0)), ShipWeapon, beam)
	above.rotation.x = -PI / 2.0
	var own = add_to(port.get_body(), ShipWeapon, {damage = 5.0, rotation = Vector3.DOWN * PI / 2})
	await ticks(2)
	above.fire()
	own.fire()
	await seconds(0.3)
	check_eq([hulls[0].health, hulls[1].health, beyond.health], [1000.0, 993.0, 995.0])
	port.release()
	await seconds(1.0)
	own.fire()
	await seconds(0.3)
	check_eq(hulls[1].health, 988.0, "once it has left")


func test_a_turret_passes_over_a_docked_ship_and_what_that_hides():
	var port = add_cargo(add_crate(100.0), 10.0, 4.0)
	_arm(port.get_body(), 1)
	var guest = _arm(guest_of(port), 2)
	var turret = add_to(port.get_body(), ShipTurret, {position = Vector3(1, 0, 0)})
	add_to(turret, ShipWeapon, {position = Vector3(0, 0, -0.3), damage = 1.0})
	var hidden = _arm(add_crate(1.0, Vector3(20, 0, 0)), 2)
	var open = _arm(add_crate(1.0, Vector3(0, 0, -40)), 2)
	await seconds(2.0)
	check_eq([guest.health, hidden.health], [1000.0, 1000.0])
	check_below(open.health, 1000.0)
	guest.team = 1
	open.destroy()
	guest_of(port).constant_force = Vector3.UP * 100.0
	port.release()
	await seconds(3.0)
	check_eq(guest.health, 1000.0)
	check_below(hidden.health, 1000.0, "the way is clear")


func test_a_ship_stays_docked_with_a_part_that_separates():
	var body = add_crate(100.0)
	add_to(body, ModularShip, {hull_mass = 100.0})
	var box = {position = Vector3(2, 0, 0), shape = BoxShape3D.new(), mass = 30.0}
	var bay = add_to(body, ShipPart, box)
	var port = add_cargo(body, 10.0)
	port.reparent(bay)
	var released = record(port.released)
	await ticks(3)
	var piece = bay.separate(2.6)
	check_below(await worst_play(port, 1.0), 0.01)
	check_eq([port.get_body(), released], [piece, []])
	# The push gives the bay 2 m/s, which it shares with the crate.
	check_near(guest_of(port).linear_velocity, Vector3(1.5, 0, 0), 0.001)
	check_near(body.linear_velocity, Vector3(-0.6, 0, 0), 0.001)


func test_a_rocket_with_a_docked_load_gains_what_the_rocket_equation_says():
	var body = add_crate(100.0)
	add_to(body, PropellantTank, {capacity = 100.0})
	var crate = add_crate(20.0, Vector3.UP * 2.0)
	var spare = add_to(crate, PropellantTank, {capacity = 30.0})
	var port = add_port(body, Vector3.UP, Vector3.UP)
	port.dock(add_port(crate, Vector3.DOWN, Vector3.DOWN))
	var engine = {force = Vector3.UP * 10000.0, specific_impulse = 20.0}
	add_to(body, ForceNode, engine)
	check_below(await worst_play(port, 2.5), 0.01)
	var expected = 20.0 * 9.80665 * log(250.0 / 150.0)
	figure(absf(crate.linear_velocity.y / expected - 1.0), 0.001, "Δv")
	check_eq(spare.amount, 30.0, "each burns its own")


func test_pads_look_through_a_docked_load_and_carry_it():
	add_ground()
	var craft = [0, 20].map(func(x): return add_racer(100.0, Vector3(x, 1.5, 0)).get_body())
	var crate = add_body(50.0, Vector3(0, 1.0, 0))
	crate.get_child(0).shape.size = Vector3(3, 0.2, 5)
	add_port(craft[0], Vector3.DOWN * 0.4, Vector3.DOWN).dock(
		add_port(crate, Vector3.UP * 0.1, Vector3.UP)
	)
	await seconds(4.0)
	check_near(craft[0].position.y, craft[1].position.y, 0.01)
	check_near(craft[0].linear_velocity, Vector3.ZERO, 0.01)
