extends "res://tests/support/pad_suite.gd"

const SHEETS = preload("res://addons/pintle/effects/sheets.tscn")


func test_it_shows_a_ring_for_each_sheet_until_the_pad_stops():
	var pad = _frozen_pad({sheet_rate = 10.0, sheet_speed = 2.0, reach_variation = 0.0})
	var effect = SHEETS.instantiate()
	add_to(pad, Node3D).add_child(effect)
	await seconds(1.05)
	# One leaves every 0.1 s and lasts 0.5 s.
	check_eq(effect.multimesh.visible_instance_count, 5)
	pad.sheet_rate = 240.0
	await seconds(1.0)
	check_eq(effect.multimesh.visible_instance_count, 32, "no more than it has room for")
	pad.enabled = false
	await ticks(2)
	check_eq(effect.multimesh.visible_instance_count, 0)


func test_the_sound_quickens_with_the_rate_and_is_louder_over_ground():
	var pad = _frozen_pad({sheet_rate = 27.0})
	pad.add_child(SHEETS.instantiate())
	var sound = pad.get_node("Sheets/Sound")
	await ticks(3)
	check_near(sound.pitch_scale, 1.5, 0.001)
	check_near(sound.volume_db, -23.0, 0.001, "in the air")
	add_ground()
	await ticks(3)
	check_near(sound.volume_db, -14.0, 0.001, "over ground")

	var wub = sound.stream
	check_eq(wub.loop_mode, AudioStreamWAV.LOOP_FORWARD)
	check_above(_peak(wub.data, 0.45), 3.0 * _peak(wub.data, 0.0), "it swells")
	check_above(_peak(wub.data, 0.45), 3.0 * _peak(wub.data, 0.9), "and closes")


func test_with_no_pad_it_says_so():
	expect_error("needs a HoverPad above it")
	var effect = SHEETS.instantiate()
	add_child(effect)
	await ticks(3)
	check_eq(effect.multimesh.visible_instance_count, 0)


func _frozen_pad(properties):
	var craft = add_craft(1.0, Vector3.UP, properties, [Vector3.ZERO])
	craft.freeze = true
	return craft.pads[0]


## The loudest sample in the tenth of the sound that starts at the share `from`.
func _peak(data, from):
	var count = data.size() / 2.0
	var samples = range(int(from * count), int((from + 0.1) * count))
	return samples.map(func(index): return absi(data.decode_s16(2 * index))).max()
