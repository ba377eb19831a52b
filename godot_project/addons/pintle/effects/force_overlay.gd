extends Node3D
## Draws the forces and torques on the nearest physics body above it. Hidden, it costs nothing.

const Ancestry := preload("parts/ancestry.gd")
const Arrow := preload("parts/arrow.gd")
const ARROW: PackedScene = preload("parts/arrow.tscn")
const FORCE_COLOR: Color = Color(1.0, 0.15, 0.25)
const TORQUE_COLOR: Color = Color(0.9, 0.4, 1.0)
const SUM_COLOR: Color = Color(0.2, 0.9, 1.0)
const TORQUE_SUM_COLOR: Color = Color(0.3, 1.0, 0.35)
const UNAPPLIED_COLOR: Color = Color(0.6, 0.6, 0.6)
const STANDARD_GRAVITY: float = 9.81

## The arrow's length for a force equal to the body's weight, or for that force on a 1 m lever.
@export_range(0.1, 20.0, 0.1, "or_greater", "suffix:m") var weight_length: float = 2.0
## No arrow is longer than this.
@export_range(0.1, 100.0, 0.1, "or_greater", "suffix:m") var max_length: float = 10.0
## Also draws the sum of several forces, and the summed torque, from the centre of mass.
@export var show_sum: bool = true
## Writes each arrow's size beside it.
@export var show_labels: bool = true

var _body: PhysicsBody3D
var _arrows: Array[Arrow] = []
var _used: int = 0
var _is_applied: bool = false


func _enter_tree() -> void:
	_body = Ancestry.find_body(self)
	if _body == null:
		push_warning("%s needs a physics body above it." % get_path())


func _physics_process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	_used = 0
	if _body != null:
		_draw_forces(ForceNode.get_forces(_body))
	for index: int in range(_used, _arrows.size()):
		_arrows[index].hide()


func _draw_forces(listing: Dictionary) -> void:
	_is_applied = listing["applied"]
	var forces: Array[Vector3] = []
	var torques: Array[Vector3] = []
	for entry: Dictionary in listing["forces"]:
		if _draw_arrow(entry["point"], entry["force"], FORCE_COLOR, "N"):
			forces.append(entry["force"])
		if _draw_arrow(entry["point"], entry["torque"], TORQUE_COLOR, "N·m"):
			torques.append(entry["torque"])
	if not show_sum:
		return
	var center: Vector3 = _body.global_position
	var state: PhysicsDirectBodyState3D = PhysicsServer3D.body_get_direct_state(_body.get_rid())
	if state != null:
		center = _body.to_global(state.center_of_mass_local)
	if not _repeats(listing["force"], forces):
		_draw_arrow(center, listing["force"], SUM_COLOR, "N")
	if not _repeats(listing["torque"], torques):
		_draw_arrow(center, listing["torque"], TORQUE_SUM_COLOR, "N·m")


## Whether a sum says no more than the one arrow that is drawn already.
func _repeats(sum: Vector3, drawn: Array[Vector3]) -> bool:
	return drawn.size() == 1 and drawn[0].distance_to(sum) < 0.01 * sum.length()


## Returns whether the arrow is long enough to be drawn.
func _draw_arrow(from: Vector3, vector: Vector3, color: Color, unit: String) -> bool:
	var rigid := _body as RigidBody3D
	var weight: float = STANDARD_GRAVITY * (rigid.mass if rigid != null else 1.0)
	var length: float = minf(weight_length * vector.length() / weight, max_length)
	if length < 0.01:
		return false
	if _used == _arrows.size():
		_arrows.append(ARROW.instantiate())
		add_child(_arrows[-1], false, Node.INTERNAL_MODE_BACK)
	var amount: String = "%.1f %s" if vector.length() < 10.0 else "%.0f %s"
	_arrows[_used].aim(from, vector.normalized() * length)
	_arrows[_used].mark(
		color if _is_applied else UNAPPLIED_COLOR,
		amount % [vector.length(), unit] if show_labels else ""
	)
	_used += 1
	return true
