extends RefCounted
## Something that a sight has noticed: a ship, or a member of its target group.

## The half width, in m, of a target that has no shapes.
const UNKNOWN_SIZE: float = 0.5

## A ship's body, or the group's member.
var node: Node3D
## Null unless it is a ship.
var hull: ModularShip
var is_friend: bool = false
## A weapon has launched it.
var is_missile: bool = false
## Around its shapes, in the node's space.
var bounds: AABB = AABB(-Vector3.ONE * UNKNOWN_SIZE, Vector3.ONE * 2.0 * UNKNOWN_SIZE)

var _is_ship: bool = false


func _init(seen: Node3D, its_hull: ModularShip) -> void:
	node = seen
	hull = its_hull
	_is_ship = hull != null
	if _is_ship:
		var shapes: AABB = hull.get_bounds()
		bounds = shapes if shapes.has_surface() else bounds
		is_missile = hull.is_projectile()


## False once it has been freed, destroyed, hidden or taken out of the tree.
func is_there() -> bool:
	if _is_ship and (not is_instance_valid(hull) or hull.is_destroyed()):
		return false
	return is_instance_valid(node) and node.is_inside_tree() and node.is_visible_in_tree()


## Its middle, where it is drawn in this frame.
func get_center() -> Vector3:
	return node.get_global_transform_interpolated() * bounds.get_center()


## Its half widths, in m.
func get_extents() -> Vector3:
	return bounds.size * node.global_basis.get_scale().abs() / 2.0
