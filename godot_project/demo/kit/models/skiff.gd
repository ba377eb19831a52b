@tool
extends Node3D
## Lets each copy of the ship have a colour of its own.

const LIVERY := preload("../materials/paint_orange.tres")

## Takes the place of the orange paint.
@export var paint: Material:
	set(value):
		paint = value
		if is_node_ready():
			_repaint()


func _ready() -> void:
	_repaint()


func _repaint() -> void:
	for part: MeshInstance3D in find_children("*", "MeshInstance3D"):
		if (part.mesh as PrimitiveMesh).material == LIVERY:
			part.material_override = paint
