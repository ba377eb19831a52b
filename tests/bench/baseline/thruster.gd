extends Node3D
## A thruster that the baseline drive throttles.

var force := Vector3.ZERO
var throttle := 0.0

@onready var _body: RigidBody3D = get_parent()


func _physics_process(_delta: float) -> void:
	if throttle > 0.0:
		var pose := global_transform
		_body.apply_force(pose.basis * force * throttle, pose.origin - _body.global_position)
