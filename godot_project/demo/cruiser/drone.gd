extends RigidBody3D
## Circles its post, or its quarry once that is near. Its turret aims and fires by itself.

@export var quarry: Node3D
@export_range(0.0, 500.0, 1.0, "suffix:m") var alert_distance: float = 200.0
@export_range(10.0, 200.0, 1.0, "suffix:m") var orbit_radius: float = 55.0
## Drones with different axes circle in different planes.
@export var orbit_axis: Vector3 = Vector3.UP

@onready var _drive: ThrusterDrive = $ThrusterDrive
@onready var _post: Node3D = get_parent()


func _physics_process(_delta: float) -> void:
	var center: Vector3 = _post.global_position
	if quarry != null and quarry.global_position.distance_to(global_position) < alert_distance:
		center = quarry.global_position
	var offset: Vector3 = global_position - center
	var axis: Vector3 = orbit_axis.normalized()
	var outward: Vector3 = offset.slide(axis).normalized()
	var to_orbit: Vector3 = outward * orbit_radius - offset
	var course: Vector3 = (axis.cross(outward) + to_orbit * 0.05).normalized() * global_basis
	_drive.control(course, Vector3.FORWARD.cross(course))
