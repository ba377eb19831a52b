extends AudioStreamPlayer3D
## The sound of the nearest ForceNode, RocketEngine or HoverDrive above it.
## Give it a looping [member stream] to replace the built-in one.

const Ancestry := preload("parts/ancestry.gd")
const Sounds := preload("parts/sounds.gd")
## How quickly the sound follows the engine, in 1/s.
const RESPONSE: float = 6.0

## The volume at full throttle.
@export_range(-40.0, 12.0, 0.1, "suffix:dB") var full_volume_db: float = -6.0

## How hard the engine sounds to be working, from 0 to 1.
var strength: float = 0.0

var _engine: Node3D


func _enter_tree() -> void:
	_engine = Ancestry.find_engine(self)
	if _engine == null:
		push_warning("%s needs a ForceNode, RocketEngine or HoverDrive above it." % get_path())
	elif stream == null:
		stream = Sounds.hum() if _engine is HoverDrive else Sounds.roar()


func _physics_process(delta: float) -> void:
	var effort: float = minf(Ancestry.get_effort(_engine), 1.0)
	strength = lerpf(strength, effort, 1.0 - exp(-RESPONSE * delta))
	volume_db = full_volume_db + linear_to_db(maxf(strength, 0.0001))
	pitch_scale = lerpf(0.7, 1.3, strength)
	var is_audible: bool = strength > 0.005 and Sounds.has_output()
	if playing != is_audible:
		playing = is_audible
