extends SceneTree
## Plays demo scenes by their keys, and saves a picture of each. Run by `cargo xtask pictures`.

## Each scene's moves: for so many seconds, hold these keys.
const SHOTS := {
	"hover_ship/hover_ship": [[0.5, KEY_SPACE], [1.8, KEY_W], [0.35, KEY_W, KEY_D]],
	"rocket/rocket": [[2.8, KEY_SPACE]],
	"orbit/orbit": [[0.1, KEY_P], [11.5]],
	"hover_race/hover_race": [[2.4, KEY_W]],
	"cruiser/battle": [[6.0, KEY_W], [1.5], [1.9, KEY_F, KEY_X]],
	"carrier/carrier":
	[[0.5], [0.1, KEY_1], [4.0, KEY_W], [0.1, KEY_W, KEY_2], [5.0, KEY_W, KEY_A]],
	"../tests/pictures/starter_ships": [[0.5]],
	"shipyard/shipyard": [[0.1]],
	"fleet/fleet": [[9.0]],
	"force_playground/force_playground": [[1.0]],
	"modular_ship/modular_ship": [[1.0]],
	"thruster_ship/thruster_ship": [[1.0, KEY_W], [0.3, KEY_W, KEY_D]],
}
## Only the end of each scene is drawn, for long enough to fill its particle effects.
const DRAWN_TICKS := 12


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	for scene: String in SHOTS:
		if arguments.size() > 1 and arguments[1] and not arguments[1] in scene:
			continue
		change_scene_to_file("res://demo/%s.tscn" % scene)
		await _play(SHOTS[scene])
		var picture := root.get_texture().get_image()
		picture.save_webp(arguments[0].path_join(scene.get_file() + ".webp"), true, 0.8)
	quit()


func _play(moves: Array) -> void:
	RenderingServer.render_loop_enabled = false
	await scene_changed
	if current_scene.has_node(^"Slipway"):
		_build_ship(current_scene.get_node(^"Slipway"))
	for move: Array in moves:
		_hold(move.slice(1), true)
		for tick in roundi(move[0] * 60.0):
			await process_frame
		if is_same(move, moves[-1]):
			RenderingServer.render_loop_enabled = true
			for tick in DRAWN_TICKS:
				await RenderingServer.frame_post_draw
		_hold(move.slice(1), false)


func _build_ship(slipway: Node) -> void:
	for side: Vector3i in [Vector3i.RIGHT, Vector3i.LEFT]:
		slipway.bolt(0, Vector3i.ZERO, side)
		slipway.bolt(2, side, side)
		slipway.bolt(3, side, Vector3i.FORWARD)
		for outward: Vector3i in [Vector3i.BACK, Vector3i.FORWARD, side]:
			slipway.bolt(1, side * 2, outward)


func _hold(keys: Array, pressed: bool) -> void:
	for key: Key in keys:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
