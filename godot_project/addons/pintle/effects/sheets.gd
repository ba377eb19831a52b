extends MultiMeshInstance3D
## Shows the travelling sheets of the nearest HoverPad above it, and plays their "wub-wub".

const Ancestry := preload("parts/ancestry.gd")
const Sounds := preload("parts/sounds.gd")
const MOST_SHEETS: int = 32
## The sheet rate, in 1/s, at which the sound plays at its own pitch.
const NATURAL_RATE: float = 12.0

## Of a sheet as it leaves the pad. It doubles by the end of its reach.
@export_range(0.01, 5.0, 0.01, "or_greater", "suffix:m") var radius: float = 0.45
@export var color: Color = Color(0.1, 0.7, 1.0)
## The volume over ground. It is quieter in the air.
@export_range(-40.0, 12.0, 0.1, "suffix:dB") var full_volume_db: float = -14.0

var _pad: HoverPad

@onready var _sound: AudioStreamPlayer3D = $Sound


func _enter_tree() -> void:
	_pad = Ancestry.find_pad(self)
	if _pad == null:
		push_warning("%s needs a HoverPad above it." % get_path())


func _ready() -> void:
	if _sound.stream == null:
		_sound.stream = Sounds.wub()
	var ring := TorusMesh.new()
	ring.inner_radius = 0.7
	ring.rings = 20
	ring.ring_segments = 4
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = ring
	multimesh.instance_count = MOST_SHEETS
	multimesh.visible_instance_count = 0
	# A slot passes from one sheet to the next, so blending its steps would smear them.
	RenderingServer.multimesh_set_physics_interpolated(multimesh.get_rid(), false)


func _process(_delta: float) -> void:
	if _pad != null:
		_show(_pad.get_sheets())
		_play()


func _show(sheets: Array[Dictionary]) -> void:
	multimesh.visible_instance_count = mini(sheets.size(), MOST_SHEETS)
	for index: int in multimesh.visible_instance_count:
		var distance: float = sheets[index]["distance"]
		var reach: float = sheets[index]["reach"]
		var age: float = distance / reach
		var size: Vector3 = Vector3(1.0 + age, 0.2, 1.0 + age) * radius
		var pose := Transform3D(Basis.from_scale(size), Vector3.DOWN * distance)
		multimesh.set_instance_transform(index, pose)
		multimesh.set_instance_color(index, Color(color, color.a * (1.0 - age * age)))


func _play() -> void:
	var is_audible: bool = _pad.is_active() and Sounds.has_output()
	_sound.volume_db = full_volume_db - (0.0 if _pad.is_grounded() else 9.0)
	_sound.pitch_scale = clampf(sqrt(_pad.sheet_rate / NATURAL_RATE), 0.5, 2.0)
	if _sound.playing != is_audible:
		_sound.playing = is_audible
