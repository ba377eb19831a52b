extends Node3D
## Holds the ship that is being built, and finds, fills and clears the cells of its grid.
## Its process mode is Disabled, which keeps the ship out of the physics.

signal changed

const Fittings := preload("fittings.gd")
## How many cells a ship may reach out from its middle.
const REACH: int = 5

var ship: RigidBody3D:
	set = _set_ship

## What fills each cell: a ShipPart, or the ship for its hull.
var _cells: Dictionary[Vector3i, Node3D] = {}


## The filled cell that a ray meets first and the way that its face points, or an empty array.
func pick(from: Vector3, direction: Vector3) -> Array[Vector3i]:
	var found: Array[Vector3i] = []
	var nearest: float = INF
	for cell: Vector3i in _cells:
		var box := AABB(position + Vector3(cell) - Vector3.ONE / 2.0, Vector3.ONE)
		var hit: Variant = box.intersects_ray(from, direction)
		if hit == null:
			continue
		var point: Vector3 = hit
		if from.distance_to(point) < nearest:
			nearest = from.distance_to(point)
			var offset: Vector3 = point - box.get_center()
			var axis: int = offset.abs().max_axis_index()
			var outward := Vector3i.ZERO
			outward[axis] = int(signf(offset[axis]))
			found = [cell, outward]
	return found


func can_bolt(cell: Vector3i, outward: Vector3i) -> bool:
	var place: Vector3i = (cell + outward).abs()
	var is_free: bool = cell + outward not in _cells and place[place.max_axis_index()] <= REACH
	return is_free and cell in _cells and Fittings.can_hold(_cells[cell])


## Puts a fitting onto one face of a cell. It goes beneath its holder, and so is lost with it.
func bolt(kind: Fittings.Kind, cell: Vector3i, outward: Vector3i) -> void:
	if can_bolt(cell, outward):
		var part: ShipPart = Fittings.make(kind, outward)
		part.position = _cells[cell].to_local(position + Vector3(cell + outward))
		_cells[cell].add_child(part, true)
		if kind == Fittings.Kind.TANK:
			ship.add_child(Fittings.make_propellant(cell + outward), true)
		_take_stock()


## Takes off what fills a cell, with all that is bolted to it. The hull stays.
func unbolt(cell: Vector3i) -> void:
	if _cells.get(cell) is ShipPart:
		_cells[cell].free()
		_take_stock()


func _set_ship(value: RigidBody3D) -> void:
	if ship != null:
		ship.free()
	ship = value
	ship.transform = Transform3D.IDENTITY
	add_child(ship)
	_take_stock()


func _take_stock() -> void:
	_cells.clear()
	for cell: Vector3i in Fittings.HULL_CELLS:
		_cells[cell] = ship
	for part: ShipPart in ship.find_children("*", "ShipPart", true, false):
		_cells[Vector3i(to_local(part.global_position).round())] = part
	for tank: PropellantTank in ship.find_children("*", "PropellantTank", false, false):
		if Vector3i(tank.position.round()) not in _cells:
			tank.free()
	changed.emit()
