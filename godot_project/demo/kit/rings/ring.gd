extends Area3D
## A ring of 5 m radius to fly through, along its Z axis. Scale it evenly for other sizes.

enum State { WAITING, NEXT, PASSED }

const MATERIALS: Dictionary[State, Material] = {
	State.WAITING: preload("../materials/paint_blue.tres"),
	State.NEXT: preload("../materials/glow_amber.tres"),
	State.PASSED: preload("../materials/glow_green.tres"),
}

@export var state: State = State.NEXT:
	set(value):
		state = value
		if is_node_ready():
			_paint()


func _ready() -> void:
	_paint()


func _paint() -> void:
	($Light as MeshInstance3D).material_override = MATERIALS[state]
