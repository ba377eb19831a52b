extends Camera3D
## Follows a node from behind. It moves every drawn frame, from the target's interpolated pose,
## and smooths only its angle and zoom, so the target never jitters in the picture.

enum Follow {
	HEADING,  ## Turns with the target and keeps the horizon level.
	ATTITUDE,  ## Also pitches and rolls with it, for space.
	POSITION,  ## Always faces the world's -Z.
}

## With none, it is the nearest physics body above the camera.
@export var target: Node3D:
	set(value):
		target = value
		_has_pose = false
@export var follow: Follow = Follow.HEADING
## Where the camera stands, from the target.
@export var offset: Vector3 = Vector3(0.0, 3.2, 9.0)
## What it looks at, from the target.
@export var aim: Vector3 = Vector3(0.0, 1.6, -4.0)
## How quickly it swings round behind the target.
@export_range(0.1, 20.0, 0.1, "suffix:1/s") var response: float = 4.0
## The speed at which the view has widened by all of [member speed_fov].
@export_range(1.0, 200.0, 1.0, "suffix:m/s") var full_speed: float = 40.0
@export_range(0.0, 40.0, 1.0, "degrees") var speed_fov: float = 14.0

var _turn: Quaternion = Quaternion.IDENTITY
var _has_pose: bool = false

@onready var _rest_fov: float = fov


func _ready() -> void:
	var above: Node = get_parent()
	while above != null and above is not PhysicsBody3D:
		above = above.get_parent()
	if above != null:
		# Or the body would carry it off between frames.
		top_level = true
		if target == null:
			target = above


func _process(delta: float) -> void:
	if not is_instance_valid(target) or not target.is_inside_tree():
		return
	var pose: Transform3D = target.get_global_transform_interpolated()
	var blend: float = 1.0 - exp(-response * delta) if _has_pose else 1.0
	_has_pose = true
	_turn = _turn.slerp(_wanted_turn(pose.basis), blend).normalized()
	look_at_from_position(
		pose.origin + _turn * offset, pose.origin + _turn * aim, _turn * Vector3.UP
	)
	var body := target as RigidBody3D
	var speed: float = body.linear_velocity.length() if body != null else 0.0
	fov = lerpf(fov, _rest_fov + speed_fov * minf(speed / full_speed, 1.0), blend)


## Jumps to the target without swinging. Call it after a teleport.
func snap() -> void:
	_has_pose = false


func _wanted_turn(attitude: Basis) -> Quaternion:
	if follow == Follow.POSITION:
		return Quaternion.IDENTITY
	if follow == Follow.ATTITUDE:
		return attitude.get_rotation_quaternion()
	# A target that points straight up or down has no heading.
	if Vector2(attitude.z.x, attitude.z.z).length() < 0.1:
		return _turn
	return Quaternion(Vector3.UP, atan2(attitude.z.x, attitude.z.z))
