extends Node3D
## Stands on the player's ship and faces where the mouse aims, for the camera to follow.

@export var seat: PilotSeat


func _process(_delta: float) -> void:
	var pose: Transform3D = seat.get_body().get_global_transform_interpolated()
	var aim: Vector3 = seat.get_aim_direction()
	global_position = pose.origin
	if not aim.cross(pose.basis.y).is_zero_approx():
		global_basis = Basis.looking_at(aim, pose.basis.y)
