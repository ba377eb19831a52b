extends "res://tests/support/modular_suite.gd"
## What a ship of 1,000 parts works out again when it loses many at once.

const Tally := preload("res://tests/support/tally.gd")


func test_mass_and_allocation_follow_a_hundred_losses_once():
	var ship = add_hull({hull_mass = 1000.0})
	var body = ship.get_body()
	var drive = add_to(body, ThrusterDrive, {flight_assist = false, linear_input = Vector3.FORWARD})
	var parts = []
	for index in 1000:
		var place = Vector3(index % 10 - 4.5, index / 10 % 10 - 4.5, index / 100 + 1)
		parts.append(add_block(ship, place, {mass = 1.0}))
		add_to(parts[-1], ForceNode, {allocated = true, force = Vector3.FORWARD * 2.0})
	await ticks(4)
	check_near(await _acceleration(body), 2000.0 / 2000.0, 0.001, "whole")
	body.set_script(Tally)
	drive.authority_changed.connect(body.count_allocation)
	for part in parts.slice(900):
		part.destroy()
	check_near(await _acceleration(body), 1800.0 / 1900.0, 0.001, "in the very next step")
	await ticks(10)
	check_eq(body.masses, [1900.0])
	check_eq(body.allocations, 1)


func _acceleration(body):
	var before = body.linear_velocity.z
	await ticks(1)
	return (before - body.linear_velocity.z) / step_length()
