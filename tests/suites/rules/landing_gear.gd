extends "res://tests/support/fleet_suite.gd"

const SLOPE = Basis(Vector3.RIGHT, deg_to_rad(10.0))


class Eager:
	extends VehicleBody3D

	func _integrate_forces(_state):
		engine_force = 500.0
		steering = 0.5


func test_an_unpowered_vehicle_holds_on_a_slope():
	await at_each_rate(_stand)


func _stand(mass):
	var centre = Vector3(100 if mass > 1.0 else 0, 0, 0)
	add_ground(Vector3(80, 1, 80), Transform3D(SLOPE, centre - SLOPE.y * 0.5))
	var vehicles = []
	for turn in [0.0, PI / 2]:
		for drive in [[HoverDrive, {enabled = false}], [RocketEngine, {engine_on = false}]]:
			var at = centre + Vector3(vehicles.size() * 8, 0, 0) + SLOPE.y * 0.7
			vehicles.append(_add_vehicle(mass, Transform3D(SLOPE.rotated(SLOPE.y, turn), at)))
			add_to(vehicles[-1], drive[0], drive[1])
	await seconds(3.0)
	var starts = vehicles.map(func(vehicle): return vehicle.position)
	await seconds(10.0)
	for index in vehicles.size():
		var what = label(mass, "vehicle %d" % index)
		check_below(vehicles[index].position.distance_to(starts[index]), 0.01, what)
		check_above((vehicles[index].position - centre).dot(SLOPE.y), 0.4, what + " on its wheels")


func test_wheels_take_no_input_until_the_drive_goes():
	add_ground()
	var vehicle = _add_vehicle(100.0, Transform3D(Basis.IDENTITY, Vector3(0, 0.7, 0)))
	var wheel = vehicle.get_child(1)
	wheel.steering = 0.25
	var engine = add_to(vehicle, RocketEngine)
	for tick in 120:
		vehicle.engine_force = 500.0
		await ticks(1)
	check(wheel.brake > 0.0 and wheel.steering == 0.0 and wheel.engine_force == 0.0)
	check_below(Vector2(vehicle.position.x, vehicle.position.z).length(), 0.01)
	engine.free()
	await ticks(1)
	check_eq([wheel.brake, wheel.steering], [0.0, 0.25])


func test_wheels_take_no_input_whenever_it_is_written():
	add_ground()
	var vehicles = []
	var drives = []
	for type in [VehicleBody3D, VehicleBody3D, Eager]:
		var pose = Transform3D(Basis.IDENTITY, Vector3(20 * vehicles.size(), 0.7, 0))
		vehicles.append(_add_vehicle(100.0, pose, type))
		vehicles[-1].can_sleep = false
		drives.append(add_to(vehicles[-1], RocketEngine))
	for frame in 180:
		await get_tree().process_frame
		vehicles[0].engine_force = 500.0
		vehicles[0].brake = 0.0
		vehicles[1].get_child(1).engine_force = 500.0
	for index in 3:
		check_near(vehicles[index].position.slide(Vector3.UP), Vector3(20 * index, 0, 0), 0.01)
		drives[index].free()
	await ticks(2)
	vehicles[0].engine_force = 500.0
	await seconds(1.0)
	check_above(vehicles[0].position.z, 1.0, "given back")
	check_above(vehicles[2].position.z, 1.0, "given back")


func test_a_landed_ship_rides_a_moving_deck_and_outlives_it():
	var deck = add_to(self, AnimatableBody3D, {position = Vector3(0, -0.5, 0)})
	add_to(deck, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(40, 1, 40)
	var vehicle = _add_vehicle(100.0, Transform3D(Basis.IDENTITY, Vector3(0, 0.7, 0)))
	add_to(vehicle, HoverDrive, {enabled = false})
	await seconds(2.0)
	for tick in 300:
		deck.position.z += 0.01
		await ticks(1)
	check_near(vehicle.position.z, 3.0, 0.1)
	deck.free()
	await seconds(1.0)
	check_below(vehicle.position.y, -3.0)


func _add_vehicle(mass, pose, type = VehicleBody3D):
	var vehicle = add_to(self, type, {mass = mass, transform = pose})
	add_to(vehicle, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(2, 0.5, 4)
	for corner in [
		Vector3(1, 0, 1.5), Vector3(-1, 0, 1.5), Vector3(1, 0, -1.5), Vector3(-1, 0, -1.5)
	]:
		var wheel = {
			position = corner,
			use_as_traction = true,
			wheel_rest_length = 0.2,
			suspension_stiffness = 40.0,
			suspension_max_force = mass * 10.0,
			damping_compression = 3.0,
			damping_relaxation = 3.0,
		}
		add_to(vehicle, VehicleWheel3D, wheel)
	return vehicle
