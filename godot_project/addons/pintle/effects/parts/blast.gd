extends Node3D
## One explosion of radius 1: fire, sparks, smoke, a flash and a bang. It frees itself.

const Sounds := preload("sounds.gd")
const LIFETIME: float = 2.0

## Its drift in m/s, which dies away.
var velocity: Vector3

var _age: float = 0.0

@onready var _flash: OmniLight3D = $Flash


func _ready() -> void:
	for particles: CPUParticles3D in [$Smoke, $Fire, $Sparks]:
		particles.emitting = true
	_flash.omni_range = 5.0 * scale.x
	if Sounds.has_output():
		var bang: AudioStreamPlayer3D = $Bang
		bang.stream = Sounds.boom()
		bang.unit_size = 10.0 * scale.x
		bang.play()


func _process(delta: float) -> void:
	_age += delta
	position += velocity * exp(-1.5 * _age) * delta
	_flash.light_energy = 4.0 * exp(-8.0 * _age)
	_flash.visible = _age < 0.6
	if _age > LIFETIME:
		queue_free()
