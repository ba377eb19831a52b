extends "res://tests/support/autopilot_suite.gd"


func test_a_ship_rounds_a_circle_nearly_as_fast_as_its_thrust_can_bend_it():
	var scenarios = [
		_circle.bind(add_fighter, 16.0, "fighter"),
		_circle.bind(add_hover, 12.0, "hover"),
	]
	await fly(scenarios)


func _circle(mass, build, push, what):
	var path = _add_ring(40.0)
	var pilot = build.call(mass, Vector3(70, 10, 0))
	var body = pilot.get_body()
	pilot.follow_path(path)
	await seconds(12.0)
	var start = pilot.get_path_progress()
	var worst = {off = 0.0}
	var watch = func():
		worst.off = maxf(worst.off, body.position.distance_to(_nearest(path, body)))
		return false
	await time_until(watch, 12.0)
	var speed = (pilot.get_path_progress() - start) / 12.0
	figure(sqrt(push * 40.0) / speed, 1.25, label(mass, what) + ": time")
	figure(worst.off, 0.5, label(mass, what) + ": off the path")
	check(not pilot.has_arrived(), "a closed path has no end")


func test_every_drive_flies_a_path_with_corners_to_its_end():
	var builds = {fighter = add_fighter, hover = add_hover, rocket = add_rocket, drone = add_drone}
	await fly(builds.keys().map(func(kind): return _zigzag.bind(builds[kind], kind)))


func _zigzag(mass, build, kind):
	var corners = [Vector3.ZERO, Vector3(0, 0, -100), Vector3(60, 20, -100), Vector3(60, 20, -30)]
	var path = _add_path(corners)
	path.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(500, 0, 0))
	var pilot = build.call(mass, path.position)
	var body = pilot.get_body()
	if kind == "rocket":
		drive_of(pilot).throttle = 0.5
	var worst = {off = 0.0}
	var watch = func():
		worst.off = maxf(worst.off, body.position.distance_to(_nearest(path, body)))
		return pilot.has_arrived()
	pilot.follow_path(path)
	figure(await time_until(watch, 70.0), 70.0, label(mass, kind) + ": time")
	figure(worst.off, 3.0, label(mass, kind) + ": off the path")
	check_near(body.position, path.to_global(corners[-1]), 0.5, label(mass, kind))


func test_a_ship_keeps_its_lane_on_a_scaled_path_and_follows_an_edit():
	var path = _add_path([Vector3.ZERO, Vector3(0, 0, -100)])
	path.scale = Vector3.ONE * 2.0
	var pilot = add_fighter(1.0)
	pilot.follow_path(path, Vector3(4, 2, 0))
	await seconds(3.0)
	check_near(pilot.get_body().position * Vector3(1, 1, 0), Vector3(4, 2, 0), 0.1)
	path.curve.add_point(Vector3(0, 0, -150))
	await time_until(pilot.has_arrived, 20.0)
	check_near(pilot.get_body().position, Vector3(4, 2, -300), 0.5)


func test_a_long_ship_keeps_its_tail_off_a_rock_at_a_corner():
	var rock = add_ground(Vector3.ONE * 12.0, Transform3D(Basis.IDENTITY, Vector3(-15, 0, -135)))
	var path = _add_path([Vector3.ZERO, Vector3(0, 0, -150), Vector3(200, 0, -150)])
	var pilot = add_fighter(1000.0)
	pilot.max_speed = 15.0
	pilot.get_body().get_child(0).shape.size = Vector3(8, 4, 32)
	var touched = make_solid(pilot)
	pilot.follow_path(path)
	check_below(await time_until(pilot.has_arrived, 60.0), 60.0)
	check(not rock in touched)


func _nearest(path, body):
	return path.to_global(path.curve.get_closest_point(path.to_local(body.position)))


func _add_path(points):
	var path = add_to(self, Path3D, {curve = Curve3D.new()})
	for point in points:
		path.curve.add_point(point)
	return path


func _add_ring(radius):
	var path = _add_path([])
	for index in 12:
		var spoke = Vector3.RIGHT.rotated(Vector3.UP, TAU * index / 12.0) * radius
		var handle = Vector3.UP.cross(spoke) * 4.0 / 3.0 * tan(TAU / 48.0)
		path.curve.add_point(spoke, -handle, handle)
	path.curve.closed = true
	return path
