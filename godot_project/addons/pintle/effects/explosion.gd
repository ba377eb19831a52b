extends Node3D
## Sets off a blast here when the nearest ShipPart or ModularShip above it is destroyed.

## Emitted with the new blast, which frees itself.
signal exploded(blast: Node3D)

const Ancestry := preload("parts/ancestry.gd")
const Blast := preload("parts/blast.gd")
const BLAST: PackedScene = preload("parts/blast.tscn")

## Roughly how far the fireball reaches.
@export_range(0.1, 50.0, 0.1, "or_greater", "suffix:m") var radius: float = 2.0

var _subject: Node


func _enter_tree() -> void:
	_subject = get_parent()
	while _subject != null and not _subject.has_signal(&"destroyed"):
		_subject = _subject.get_parent()
	if _subject != null:
		_subject.connect(&"destroyed", _on_destroyed)


func _exit_tree() -> void:
	if _subject != null:
		_subject.disconnect(&"destroyed", _on_destroyed)


## Sets off a blast now.
func explode() -> void:
	if not is_inside_tree():
		return
	var body: PhysicsBody3D = Ancestry.find_body(self)
	var place: Vector3 = global_position
	if body != null and not get_parent() is Node3D:
		place = body.to_global(position)
	var blast: Blast = BLAST.instantiate()
	blast.transform = Transform3D(Basis.from_scale(Vector3.ONE * maxf(radius, 0.01)), place)
	if body is RigidBody3D:
		blast.velocity = (body as RigidBody3D).linear_velocity
	# The ship may be hidden or freed next, and its scene may still be adding children.
	var host: Node = get_tree().current_scene
	if host == null or host == body or host.get_viewport() != get_viewport():
		host = get_viewport()
	host.add_child.call_deferred(blast)
	host.tree_exiting.connect(blast.queue_free)
	exploded.emit(blast)


func _on_destroyed(_source: Variant = null) -> void:
	explode()
