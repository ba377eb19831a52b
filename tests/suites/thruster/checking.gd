extends Suite
## ShipFlightCheck, which gives scripts the editor's figures.

const G = 9.80665


func test_it_reads_a_ship_outside_the_tree_frozen_and_in_flight():
	var body = _twin_engined()
	_check_twin(ShipFlightCheck.of(body), "outside")
	body.freeze = true
	add_child(body)
	_check_twin(ShipFlightCheck.of(body), "frozen")
	body.process_mode = PROCESS_MODE_DISABLED
	_check_twin(ShipFlightCheck.of(body), "stopped")
	body.process_mode = PROCESS_MODE_INHERIT
	body.freeze = false
	body.angular_velocity = Vector3(1, 2, 3)
	await seconds(0.2)
	_check_twin(ShipFlightCheck.of(body), "flying")


func test_it_weighs_a_plain_body_by_its_shapes():
	var body = add_body(12.0)
	_add(body, ThrusterDrive, {})
	_add(body, ForceNode, {allocated = true, torque = Vector3.UP * 6.0})
	# A cube of 1 m has an inertia of a sixth of its mass.
	check_near(ShipFlightCheck.of(body).get_accelerations()["yaw left"], 3.0, 0.03, "at once")
	remove_child(body)
	check_near(ShipFlightCheck.of(body).get_accelerations()["yaw left"], 3.0, 0.03, "outside")
	body.free()


func test_it_names_the_parts_that_the_ship_cannot_do_without():
	var body = _twin_engined()
	add_child(body)
	var before = ShipFlightCheck.of(body)
	var points = before.find_weak_points()
	check_eq(points.keys(), [body.get_node("Left"), body.get_node("Right")], "parts")
	check_eq(points[body.get_node("Left")], PackedStringArray(["move forward"]), "ways")
	check(not body.get_node("Left").is_destroyed(), "on paper only")
	body.get_node("Left").destroy()
	await ticks(2)
	check("move forward" in ShipFlightCheck.of(body).get_missing(), "after the loss")
	check_near(ShipFlightCheck.of(body).get_mass(), 900.0, 1e-3, "its mass")
	body.free()
	_check_twin(before, "one made earlier")
	check_eq(before.find_weak_points(), {}, "of a ship that is gone")


func test_it_gives_a_rockets_stages():
	var body = add_body(1000.0)
	_add(body, PropellantTank, {capacity = 3000.0})
	_add(body, RocketEngine, {thrust_force = 60000.0, specific_impulse = 300.0, stage = 1})
	var result = ShipFlightCheck.of(body)
	check_eq([result.get_accelerations(), result.get_verdict()], [{}, ""], "no ThrusterDrive")
	check_near(result.get_mass(), 4000.0, 1e-3, "mass")
	check_near(result.get_delta_v(), 300.0 * G * log(4.0), 0.01, "Δv")
	var stages = result.get_stages()
	check_eq(stages.map(func(it): return it.stage), [1], "stages")
	check_near(stages[0].thrust_to_weight, 15.0 / 9.8, 1e-4, "thrust to weight")
	check_near(stages[0].burn_time, 3000.0 * 300.0 * G / 60000.0, 1e-3, "burn")


func test_what_is_no_rigid_body_is_refused():
	expect_error("the body is not of class RigidBody3D")
	expect_error("the body is null")
	check_eq([ShipFlightCheck.of(self), ShipFlightCheck.of(null)], [null, null])


## 1 t, with an engine of 5 kN on a part at each side.
func _twin_engined():
	var body = RigidBody3D.new()
	_add(body, CollisionShape3D, {shape = BoxShape3D.new()})
	_add(body, ModularShip, {hull_mass = 800.0})
	_add(body, ThrusterDrive, {})
	for side in [["Left", -2.0], ["Right", 2.0]]:
		var at = Vector3(side[1], 0, 1)
		var part = _add(body, ShipPart, {name = side[0], position = at, mass = 100.0})
		part.shape = BoxShape3D.new()
		_add(part, ForceNode, {allocated = true, force = Vector3.FORWARD * 5000.0})
	return body


func _check_twin(result, when):
	check_near(result.get_mass(), 1000.0, 1e-3, when + ": mass")
	check_near(result.get_center_of_mass(), Vector3(0, 0, 0.2), 1e-4, when + ": centre")
	check_near(result.get_accelerations()["move forward"], 10.0, 0.05, when + ": forward")
	check_eq(result.get_accelerations().size(), 12, when + ": ways")
	check_eq(result.get_missing().size(), 11, when + ": missing")
	check(result.get_verdict().begins_with("Cannot move right, left"), result.get_verdict())


func _add(parent, type, properties):
	var node = type.new()
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node
