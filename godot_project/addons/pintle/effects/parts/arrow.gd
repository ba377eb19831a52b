extends Node3D
## One arrow of the force overlay. It points along its own +Y.

const HEAD_LENGTH: float = 0.4
## From the tip to the middle of the label, in the label's pixels.
const LABEL_GAP: float = 20.0

@onready var _shaft: MeshInstance3D = $Shaft
@onready var _head: MeshInstance3D = $Head
@onready var _label: Label3D = $Label


## Places the arrow, in world space.
func aim(from: Vector3, span: Vector3) -> void:
	var length: float = span.length()
	var head: float = minf(HEAD_LENGTH, length * 0.5)
	global_transform = Transform3D(Basis(Quaternion(Vector3.UP, span / length)), from)
	_shaft.scale.y = length - head
	_shaft.position.y = (length - head) * 0.5
	_head.scale.y = head
	_head.position.y = length - head * 0.5
	_label.position.y = length
	# The label goes on the far side of the tip, or it would hide the head.
	var camera: Camera3D = get_viewport().get_camera_3d()
	var points_down: bool = camera != null and camera.global_basis.y.dot(span) < -0.1 * length
	_label.offset.y = -LABEL_GAP if points_down else LABEL_GAP
	if not visible:
		show()
		reset_physics_interpolation()


func mark(color: Color, text: String) -> void:
	(_shaft.material_override as StandardMaterial3D).albedo_color = color
	_label.modulate = color.lightened(0.75)
	_label.text = text
