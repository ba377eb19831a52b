extends Node3D
## Switches gravity off for as long as this world is in the tree.

var _gravity: float


func _enter_tree() -> void:
	var space: RID = get_world_3d().space
	_gravity = PhysicsServer3D.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 0.0)


func _exit_tree() -> void:
	var space: RID = get_world_3d().space
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, _gravity)
