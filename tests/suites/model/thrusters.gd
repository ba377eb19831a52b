extends "res://tests/support/model_suite.gd"
## What `fit_thrusters` gives a ship.

const WAYS = [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]


func add_plane_with_drive(properties = {}):
	var model = add_model()
	ModularShip.make_parts(model)
	return add_to(model.get_parent(), ThrusterDrive, properties)


func test_a_lopsided_ship_gets_what_was_asked_in_its_drives_axes():
	var drive = add_plane_with_drive({rotation = Vector3(0, PI / 2, 0)})
	check_eq(drive.fit_thrusters(12.0).size(), 16)
	await ticks(2)
	for way in WAYS:
		check_near(drive.get_max_acceleration(way), 12 if way == Vector3.FORWARD else 6, 0.02, way)
		check_above(drive.get_max_angular_acceleration(way), 0.3, way)
	drive.control(Vector3.FORWARD, Vector3.ZERO)
	await seconds(1.0)
	check_near(drive.get_body().linear_velocity, Vector3.LEFT * 12, 0.25)
	check_near(drive.get_body().angular_velocity, Vector3.ZERO, 0.001)


func test_under_gravity_any_shape_hovers_on_its_side():
	var bodies = []
	for shape in [BoxShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new(), null]:
		var body = add_body(500.0, Vector3.RIGHT * 5 * bodies.size())
		body.get_child(0).shape = shape
		body.rotation.z = PI / 2
		add_to(body, ThrusterDrive).fit_thrusters(5.0, false)
		bodies.append(body)
	await seconds(2.0)
	for body in bodies:
		check_near(body.position.y, 0.0, 0.02, body.get_child(0).shape)


func test_thrusters_stand_on_their_parts_and_are_lost_with_them():
	var drive = add_plane_with_drive()
	var named = {}
	for thruster in drive.fit_thrusters():
		named[String(thruster.name)] = thruster
	check_eq(named.UpPort.get_parent().name, "WingLeft")
	check_near(named.UpPort.global_position.y, -0.25, 1e-3)
	check_near(named.ForwardPort.global_position.z, 1.0, 1e-3)
	check_eq(named.UpPort.get_child(0).name, "Flame")
	named.UpPort.get_parent().destroy()
	await ticks(2)
	check(not named.UpPort.is_active() and named.UpBow.is_active())


func test_a_second_call_sizes_the_same_thrusters_and_counts_the_tanks():
	var drive = add_to(add_floating_body(), ThrusterDrive)
	var own = add_to(drive, ForceNode, {force = Vector3.ZERO, allocated = true})
	var first = drive.fit_thrusters(10.0, false)
	first[0].name = "Renamed"
	add_to(drive.get_body(), PropellantTank, {capacity = 30.0, position = Vector3.RIGHT * 0.2})
	check_eq(drive.fit_thrusters(10.0), first)
	await ticks(3)
	check_near(drive.get_max_acceleration(Vector3.FORWARD), 10.0, 0.02)
	check_eq([own.force, first[0].get_child_count()], [Vector3.ZERO, 0])


func test_bad_calls_are_refused():
	var drive = add_to(add_floating_body(), ThrusterDrive)
	for acceleration in [0.0, -1.0, NAN, INF]:
		expect_error("acceleration must be above 0")
		check_eq(drive.fit_thrusters(acceleration), [])
	expect_error("no RigidBody3D above it")
	check_eq(add_to(add_to(self, StaticBody3D), ThrusterDrive).fit_thrusters(), [])
	check_eq(drive.get_child_count(), 0)
