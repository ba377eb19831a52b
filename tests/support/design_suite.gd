extends Suite
## Builds ships as a game would in play, and copies them through their designs.

const Api = preload("api.gd")

var template = ShipTemplate.new()
var rng = RandomNumberGenerator.new()


## A new object of the class `type` with these properties, beneath `parent` if that is given.
func make(type, properties = {}, parent = null):
	var object = ClassDB.instantiate(type)
	for property in properties:
		object.set(property, properties[property])
	if parent:
		parent.add_child(object)
	return object


## A ship built from the design of `ship`, which has to be whole and to be written again alike.
func copy_of(ship):
	var text = ShipTemplate.write(ship)
	check_eq(ShipTemplate.get_write_warnings(), PackedStringArray())
	var copy = build(text)
	check_eq(template.get_warnings(), PackedStringArray())
	check_eq(ShipTemplate.write(copy), text, "written again")
	return copy


func build(text):
	check_eq(template.parse(text), OK, template.get_error_message())
	return template.instantiate()


## Checks that there is one of `warnings` for each of `fragments`, and no other.
func check_warnings(warnings, fragments):
	check_eq(warnings.size(), fragments.size(), str(warnings))
	for fragment in fragments:
		check(fragment in "\n".join(warnings), "%s in %s" % [fragment, warnings])


func somewhere(reach):
	return Vector3(rng.randfn(), rng.randfn(), rng.randfn()).limit_length(1.5) * reach


## A hull with parts, tanks and guns at random, and the drive of this class. Some have no name.
func random_ship(drive):
	var ship = make("RigidBody3D", {name = "Ship", mass = rng.randf_range(200, 900)})
	ship.gravity_scale = rng.randf_range(0.2, 1.2)
	ship.linear_damp = rng.randf_range(0, 0.5)
	ship.angular_damp_mode = rng.randi_range(0, 1)
	ship.continuous_cd = rng.randf() < 0.5
	ship.collision_layer = rng.randi_range(1, 255) * 2
	ship.set_meta("wind", rng.randf())
	make("ModularShip", {name = "Hull", hull_mass = 500 * rng.randi_range(0, 1)}, ship)
	make("CollisionShape3D", {shape = make("BoxShape3D", {size = Vector3(2, 1, 4)})}, ship)
	var holders = [ship]
	for index in rng.randi_range(3, 7):
		holders.append(_add_part(holders[rng.randi() % holders.size()], index))
	make("ForceNode", {force = somewhere(200), scale_value = "wind"}, holders[-1])
	match drive:
		"ThrusterDrive":
			make(drive, {name = "Drive", gyro_acceleration = rng.randf_range(0, 3)}, ship)
			for index in 14:
				var thruster = {force = somewhere(9000), position = somewhere(2), allocated = true}
				thruster.specific_impulse = 200 * (index % 2)
				make("ForceNode", thruster, holders[index % holders.size()])
		"HoverDrive":
			make(drive, {name = "Drive", lift_mode = 1, grip = rng.randf_range(0, 4)}, ship)
			for corner in [Vector2(1, 2), Vector2(-1, 2), Vector2(1, -2), Vector2(-1, -2)]:
				var place = Vector3(corner.x, -0.5, corner.y)
				make("HoverPad", {position = place, hover_height = rng.randf_range(7, 7.2)}, ship)
		"RocketEngine":
			var engine = {name = "Drive", thrust_force = 30000, specific_impulse = 250}
			engine.merge({throttle = rng.randf_range(0.6, 1), position = somewhere(0.2)})
			make(drive, engine, ship)
	make("PropellantTank", {name = "Tank", capacity = rng.randf_range(100, 400)}, ship)
	return ship


func _add_part(holder, index):
	var part = make("ShipPart", {position = somewhere(1), mass = rng.randf_range(5, 60)}, holder)
	part.rotation = somewhere(2) if index % 2 else (somewhere(2) * 4 / PI).round() * PI / 4
	if index % 3:
		part.name = "Part%d" % index
	var paint = make("StandardMaterial3D", {albedo_color = Color(rng.randf(), rng.randf(), 1)})
	var size = somewhere(0.4).abs() + Vector3.ONE * 0.2
	if index % 2:
		part.shape = make("BoxShape3D", {size = size})
		make("MeshInstance3D", {mesh = make("BoxMesh", {size = size, material = paint})}, part)
		make("PropellantTank", {capacity = rng.randf_range(10, 50)}, part)
	else:
		var shape = make("CylinderShape3D", {radius = size.x, height = size.y})
		make("CollisionShape3D", {shape = shape, position = somewhere(0.3)}, part)
		var mesh = make("CylinderMesh", {top_radius = size.x, height = size.y})
		make("MeshInstance3D", {mesh = mesh, material_override = paint}, part)
		var turret = make("ShipTurret", {max_yaw = rng.randf()}, part)
		make("ShipWeapon", {damage = rng.randf_range(1, 20)}, turret)
	return part


## Gives the drive of a `random_ship` something to do.
func steer(ship):
	var drive = ship.get_node("Drive")
	if drive is ThrusterDrive:
		drive.control(Vector3(0.3, 0.4, -1), Vector3(0.1, 0.3, 0))
	elif drive is HoverDrive:
		drive.forward_input = 1
		drive.turn_input = 0.3
	else:
		drive.pitch_input = 0.2
