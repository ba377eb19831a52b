extends RefCounted
## Synthesises the effects' sounds, each once, when it is first needed.

const RATE: int = 22050

static var _made: Dictionary[StringName, AudioStreamWAV] = {}


## A rocket's roar, as a loop.
static func roar() -> AudioStreamWAV:
	if not _made.has(&"roar"):
		_made[&"roar"] = _to_stream(_rumble(2 * RATE), true)
	return _made[&"roar"]


## A hover drive's hum, as a loop. Each tone fits a whole number of cycles into it.
static func hum() -> AudioStreamWAV:
	if not _made.has(&"hum"):
		var samples: PackedFloat32Array = _rumble(RATE)
		for index: int in samples.size():
			var turn: float = TAU * index / RATE
			var tones: float = sin(turn * 82.0) + 0.5 * sin(turn * 167.0) + 0.2 * sin(turn * 331.0)
			samples[index] = 0.2 * samples[index] + 0.25 * tones + 0.02 * sin(turn * 984.0)
		_made[&"hum"] = _to_stream(samples, true)
	return _made[&"hum"]


## A pad's "wub", as a loop of a quarter second: a low note that swells and brightens, then closes.
static func wub() -> AudioStreamWAV:
	if not _made.has(&"wub"):
		var samples: PackedFloat32Array = []
		samples.resize(roundi(RATE * 0.25))
		for index: int in samples.size():
			var turn: float = TAU * index / samples.size()
			var swell: float = 0.5 - 0.5 * cos(turn)
			var note: float = sin(22.0 * turn + 2.5 * swell * sin(22.0 * turn))
			samples[index] = note * lerpf(0.1, 0.85, swell)
		_made[&"wub"] = _to_stream(samples, true)
	return _made[&"wub"]


## An explosion: noise that dies away over a falling thump.
static func boom() -> AudioStreamWAV:
	if not _made.has(&"boom"):
		var samples: PackedFloat32Array = _rumble(RATE)
		for index: int in samples.size():
			var time: float = float(index) / RATE
			var thump: float = sin(TAU * 20.0 * (1.0 - exp(-5.0 * time))) * exp(-4.0 * time)
			samples[index] = tanh(2.5 * samples[index] + thump) * pow(1.0 - time, 2.5)
		_made[&"boom"] = _to_stream(samples, false)
	return _made[&"boom"]


## Whether anyone could hear. A server saves itself the mixing.
static func has_output() -> bool:
	return AudioServer.get_driver_name() != "Dummy"


static func _rumble(count: int) -> PackedFloat32Array:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var samples: PackedFloat32Array = []
	var low: float = 0.0
	var middle: float = 0.0
	for index: int in count:
		var white: float = random.randf_range(-1.0, 1.0)
		low = lerpf(low, white, 0.03)
		middle = lerpf(middle, white, 0.25)
		samples.append(2.4 * low + 0.3 * middle)
	# Tilting the noise to end where it starts keeps the loop from clicking.
	var gap: float = samples[-1] - samples[0]
	for index: int in count:
		samples[index] -= gap * index / count
	return samples


static func _to_stream(samples: PackedFloat32Array, loops: bool) -> AudioStreamWAV:
	var bytes: PackedByteArray = []
	bytes.resize(2 * samples.size())
	for index: int in samples.size():
		bytes.encode_s16(2 * index, roundi(clampf(samples[index], -1.0, 1.0) * 32767.0))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	if loops:
		stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
		stream.loop_end = samples.size() - 1
	return stream
