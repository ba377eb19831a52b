extends Node3D
## A thruster as users write one: a local force that follows the hull's throttle.

const Hull := preload("../hull.gd")

var force := Vector3.ZERO

@onready var _hull: Hull = get_parent()


func _physics_process(_delta: float) -> void:
	var pose := global_transform
	_hull.apply_force(pose.basis * force * _hull.throttle, pose.origin - _hull.global_position)
