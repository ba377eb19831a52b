extends RigidBody3D
## Notes each time that a ship is weighed, and that its drive reports a new allocation.

var masses: Array[float] = []
var allocations := 0


func _set(property: StringName, value: Variant) -> bool:
	if property == &"mass":
		masses.append(value)
	return false


func count_allocation() -> void:
	allocations += 1
