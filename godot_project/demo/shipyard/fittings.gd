extends RefCounted
## Builds the hull and what can be bolted onto it. Each fitting is a ShipPart that fills one cell of
## a 1 m grid, and holds only what a template can carry.

enum Kind { BLOCK, THRUSTER, TANK, GUN }

const NAMES: Array[String] = ["Block", "Thruster", "Tank", "Gun"]
## In kilograms, empty.
const MASSES: Array[float] = [40.0, 60.0, 30.0, 50.0]
const HULL_CELLS: Array[Vector3i] = [Vector3i(0, 0, -1), Vector3i.ZERO, Vector3i(0, 0, 1)]
## Of one thruster, in newtons.
const THRUST: float = 6000.0

const LIGHT := Color(0.78, 0.8, 0.84)
const DARK := Color(0.2, 0.22, 0.26)


static func make_hull() -> RigidBody3D:
	var ship := RigidBody3D.new()
	ship.name = "Ship"
	ship.gravity_scale = 0.0
	ship.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	ship.continuous_cd = true
	var shape := CollisionShape3D.new()
	shape.shape = _box_shape(Vector3(1.0, 1.0, 3.0))
	ship.add_child(shape, true)
	var hull := ModularShip.new()
	hull.hull_mass = 400.0
	ship.add_child(hull, true)
	ship.add_child(make_propellant(Vector3i.ZERO), true)
	var drive := ThrusterDrive.new()
	drive.gyro_acceleration = 3.0
	drive.max_speed = 35.0
	ship.add_child(drive, true)
	ship.add_child(PilotSeat.new(), true)
	_add_box(ship, Vector3(1.0, 1.0, 3.0), Vector3.ZERO, LIGHT)
	_add_box(ship, Vector3(0.7, 0.12, 0.8), Vector3(0.0, 0.5, -1.0), Color(0.1, 0.45, 0.7))
	return ship


## A fitting that stands out from its holder along [param outward], in the ship's axes.
static func make(kind: Kind, outward: Vector3) -> ShipPart:
	var part := ShipPart.new()
	part.name = NAMES[kind]
	part.mass = MASSES[kind]
	part.shape = _box_shape(Vector3.ONE)
	match kind:
		Kind.BLOCK:
			_add_box(part, Vector3.ONE * 0.98, Vector3.ZERO, Color(0.17, 0.45, 0.72))
		Kind.THRUSTER:
			_add_cylinder(part, Vector3(0.42, 0.2, 0.6), outward * 0.2, outward, DARK)
			_add_cylinder(part, Vector3(0.3, 0.42, 0.4), outward * -0.3, outward, LIGHT)
			var engine := ForceNode.new()
			engine.allocated = true
			engine.force = -outward * THRUST
			engine.specific_impulse = 900.0
			engine.position = outward * 0.5
			part.add_child(engine, true)
		Kind.TANK:
			var orange := Color(0.9, 0.45, 0.12)
			_add_cylinder(part, Vector3(0.5, 0.5, 1.0), Vector3.ZERO, Vector3.BACK, orange)
		Kind.GUN:
			_add_box(part, Vector3.ONE * 0.6, outward * -0.2, Color(0.7, 0.16, 0.14))
			var muzzle: Vector3 = outward * -0.2 + Vector3.FORWARD * 1.1
			var middle: Vector3 = muzzle + Vector3.BACK * 0.4
			_add_cylinder(part, Vector3(0.09, 0.09, 0.8), middle, Vector3.BACK, DARK)
			var gun := ShipWeapon.new()
			gun.position = muzzle
			part.add_child(gun, true)
	return part


## What the hull or a tank in [param cell] holds. Beneath the ship, it feeds every engine.
static func make_propellant(cell: Vector3i) -> PropellantTank:
	var tank := PropellantTank.new()
	tank.capacity = 150.0
	tank.position = cell
	return tank


## Whether anything can be bolted onto [param holder], which is a fitting or the ship.
static func can_hold(holder: Node3D) -> bool:
	for child: Node in holder.get_children():
		if child is ForceNode or child is ShipWeapon:
			return false
	return true


static func _box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


static func _add_box(parent: Node3D, size: Vector3, at: Vector3, color: Color) -> void:
	var box := BoxMesh.new()
	box.size = size
	_add_model(parent, box, color).position = at


## [param size] is the radius at the top, that at the bottom, and the height.
static func _add_cylinder(
	parent: Node3D, size: Vector3, at: Vector3, up: Vector3, color: Color
) -> void:
	var cylinder := CylinderMesh.new()
	cylinder.top_radius = size.x
	cylinder.bottom_radius = size.y
	cylinder.height = size.z
	cylinder.radial_segments = 20
	_add_model(parent, cylinder, color).transform = Transform3D(Quaternion(Vector3.UP, up), at)


static func _add_model(parent: Node3D, mesh: PrimitiveMesh, color: Color) -> MeshInstance3D:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = color
	mesh.material = paint
	var model := MeshInstance3D.new()
	model.name = "Model"
	model.mesh = mesh
	parent.add_child(model, true)
	return model
