extends "res://tests/support/design_suite.gd"
## A written design gives the same ship again.

const ODD_TEXTS = [
	"<b>&amp; 'x' ]]> <!-- ?>",
	"  spaced  ",
	"a\nb\r\nc\td",
	"\u0001\u007f\u0085\u2028",
	"翼 🚀",
	"#1"
]


func test_the_copy_of_a_random_ship_flies_as_that_does():
	add_ground(Vector3(1000, 1, 1000))
	for number in 12:
		rng.seed = number
		var ship = random_ship(["ThrusterDrive", "HoverDrive", "RocketEngine"][number % 3])
		var copy = copy_of(ship)
		var tracks = [await _fly(ship), await _fly(copy)]
		check_above(tracks[0][-1].distance_to(tracks[0][0]), 2.0, "ship %d moves" % number)
		for second in 5:
			check_near(tracks[1][second], tracks[0][second], 0.01, "ship %d" % number)


func test_the_ships_of_the_demo_and_of_the_short_form_are_written_alike_again():
	template.allowed_paths = ["res://demo", "res://addons/pintle/effects"]
	check_eq(template.load_file("res://demo/cruiser/heavy_cruiser.xml"), OK)
	var cruiser = template.instantiate()
	copy_of(cruiser).free()
	cruiser.free()
	for scene in ["cruiser/heavy_cruiser", "orbit/staged_rocket", "hover_race/racer"]:
		var ship = load("res://demo/%s.tscn" % scene).instantiate()
		var text = ShipTemplate.write(ship)
		var copy = build(text)
		check_eq(template.get_warnings(), PackedStringArray(), scene)
		check_eq(ShipTemplate.write(copy), text, scene)
		check_eq(_meshes(copy).size(), _meshes(ship).size(), scene)
		ship.free()
		copy.free()


func test_the_body_keeps_its_settings_and_not_its_motion():
	var settings = {
		mass = 321.5,
		center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM,
		center_of_mass = Vector3(0, -1, 0.5),
		inertia = Vector3(10, 20, 30),
		gravity_scale = 0.25,
		linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE,
		linear_damp = 1.5,
		angular_damp = 2.5,
		collision_layer = 1 << 31,
		collision_mask = 0,
		continuous_cd = true,
		axis_lock_linear_z = true,
	}
	var ship = make("VehicleBody3D", settings, self)
	make("VehicleWheel3D", {name = "Wheel", suspension_max_force = 9e4}, ship)
	ship.physics_material_override = make("PhysicsMaterial", {bounce = 0.75})
	ship.position = Vector3.ONE
	ship.linear_velocity = Vector3.ONE
	ship.freeze = true
	var copy = copy_of(ship)
	for property in settings:
		check_eq(copy.get(property), settings[property], property)
	check_eq(copy.physics_material_override.bounce, 0.75)
	check(copy is VehicleBody3D and copy.get_node("Wheel").suspension_max_force == 9e4)
	check_eq(
		[copy.position, copy.linear_velocity, copy.freeze], [Vector3.ZERO, Vector3.ZERO, false]
	)
	copy.free()


func test_meshes_and_paint_look_the_same_and_stay_shared_or_apart():
	var ship = make("RigidBody3D", {}, self)
	var glow = {albedo_color = Color(0.1, 0.2, 0.3, 0.4), transparency = 1, emission_enabled = true}
	var paint = make("StandardMaterial3D", glow.merged({emission = Color(4, 2, 0)}))
	var meshes = [
		make("BoxMesh", {size = Vector3(1, 2, 3), subdivide_width = 2}),
		make("CapsuleMesh", {radius = 2, height = 7}),
		make("CapsuleMesh", {radius = 0.1, height = 0.3}),
		make("CylinderMesh", {top_radius = 0, radial_segments = 5}),
		make("PrismMesh", {left_to_right = 0.1}),
		make("QuadMesh", {size = Vector2(3, 1), orientation = PlaneMesh.FACE_Y}),
		make("SphereMesh", {is_hemisphere = true, rings = 3}),
		make("TorusMesh", {inner_radius = 2, outer_radius = 3}),
	]
	for mesh in meshes:
		make("MeshInstance3D", {mesh = mesh}, ship).set_surface_override_material(0, paint)
	ship.get_child(2).set_surface_override_material(0, paint.duplicate())
	var copy = copy_of(ship)
	var paints = _meshes(copy).map(func(it): return it.get_active_material(0))
	for index in meshes.size():
		check_eq(copy.get_child(index).mesh.get_faces(), meshes[index].get_faces(), str(index))
	for property in glow.keys() + ["emission"]:
		check_eq(paints[2].get(property), paint.get(property), property)
	check(paints[0] == paints[1] and paints[0] != paints[2])
	copy.free()


func test_names_and_messages_stay_text():
	for text in ODD_TEXTS:
		var ship = make("RigidBody3D", {name = text})
		var part = make("ShipPart", {name = text}, ship)
		var turret = make("ShipTurret", {name = text, target_group = text}, part)
		var effect = {target = part.get_path_to(turret), property = "turn_rate"}
		part.effects = [make("PartEffect", effect.merged({message = '"%s"/@:%s' % [text, text]}))]
		var copy = copy_of(ship)
		var twin = copy.get_child(0)
		for kept in [copy.name, twin.name, twin.get_child(0).target_group]:
			check_eq(String(kept), text)
		check_eq(twin.effects[0].message, part.effects[0].message)
		check_eq(twin.get_node(twin.effects[0].target), twin.get_child(0))
		ship.free()
		copy.free()


func test_what_cannot_be_carried_is_left_out_with_a_warning():
	var script = GDScript.new()
	script.source_code = "extends ShipPart\nvar secret = 1.0"
	script.reload()
	var ship = make("RigidBody3D", {}, self)
	var part = make("ShipPart", {name = "Wing", max_health = 7, script = script}, ship)
	part.add_to_group("admins")
	part.set_meta("owner_name", "text")
	part.effects = [
		make("PartEffect", {target = ^".", property = "secret"}),
		make("PartEffect", {target = ^"../..", operation = PartEffect.OPERATION_DESTROY}),
	]
	make("Camera3D", {name = "Eye"}, ship)
	make("RigidBody3D", {name = "Cargo"}, ship)
	var bay = make("Area3D", {name = "Bay", position = Vector3.UP}, part)
	make("CollisionShape3D", {shape = SphereShape3D.new()}, bay)
	make("ShipTurret", {name = "Turret", target = self}, bay)
	var paint = make("StandardMaterial3D", {grow = true, albedo_color = Color.RED})
	make("MeshInstance3D", {name = "Skin", mesh = ArrayMesh.new(), material_override = paint}, ship)
	var text = ShipTemplate.write(ship)
	var expected = [
		"Wing: its script is",
		"Wing: its groups are",
		'Wing: "owner_name" is',
		'Wing: an effect on "secret" is',
		'Wing: an effect on "../.." is',
		"Eye: this Camera3D is",
		"Cargo: another body is",
		"Wing/Bay: this Area3D is",
		"Wing/Bay/Turret: its target is",
		"Skin: its ArrayMesh is",
		"Skin: the grow of its StandardMaterial3D is",
	]
	check_warnings(ShipTemplate.get_write_warnings(), expected)
	var copy = build(text)
	var paths = copy.find_children("*").map(func(it): return str(copy.get_path_to(it)))
	check_eq(paths, ["Wing", "Wing/Bay", "Wing/Bay/Turret", "Skin"])
	check_eq([copy.get_node("Wing").max_health, copy.get_node("Wing").effects], [7.0, []])
	check_eq(copy.get_node("Wing/Bay").position, Vector3.UP)
	check_eq(copy.get_node("Skin").material_override.albedo_color, Color.RED)
	copy.free()


func test_what_is_no_ship_or_could_not_be_loaded_is_refused():
	var deep = make("RigidBody3D", {}, self)
	var tip = deep
	for level in 70:
		tip = make("Node3D", {}, tip)
	for case in [[null, "is null"], [self, "RigidBody3D"], [deep, "nested too deeply"]]:
		expect_error(case[1])
		check_eq(ShipTemplate.write(case[0]), "")


func _meshes(ship):
	return ship.find_children("*", "MeshInstance3D", true, false)


## Where a point off its centre is after each of five seconds. It frees the ship.
func _fly(ship):
	ship.position.y = 8
	add_child(ship)
	steer(ship)
	var track = []
	for second in 5:
		await seconds(1.0)
		track.append(ship.transform * Vector3.ONE)
	ship.free()
	return track
