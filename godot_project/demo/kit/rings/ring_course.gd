extends Node3D
## Has a body fly through the rings beneath this node in order, and lights the next one.

signal ring_passed
signal finished

const Ring := preload("ring.gd")

## The only body that counts.
@export var body: PhysicsBody3D

var rings: Array[Ring] = []
var passed: int = 0


func _ready() -> void:
	for child: Node in get_children():
		var ring := child as Ring
		if ring != null:
			ring.state = Ring.State.NEXT if rings.is_empty() else Ring.State.WAITING
			ring.body_entered.connect(_on_ring_entered.bind(ring))
			rings.append(ring)


## The ring to fly through now, or null after the last.
func get_next_ring() -> Ring:
	return rings[passed] if passed < rings.size() else null


func _on_ring_entered(entered: Node3D, ring: Ring) -> void:
	if entered != body or ring != get_next_ring():
		return
	ring.state = Ring.State.PASSED
	passed += 1
	ring_passed.emit()
	if passed == rings.size():
		finished.emit()
	else:
		rings[passed].state = Ring.State.NEXT
