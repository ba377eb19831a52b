@tool
extends Node
## As an autoload, saves a picture of the editor with the cruiser's drive selected.

const SCENE := "res://demo/cruiser/heavy_cruiser.tscn"
## Turns of the mouse wheel, away from the ship.
const ZOOM_STEPS := 27


func _ready() -> void:
	RenderingServer.render_loop_enabled = false
	get_tree().root.mode = Window.MODE_WINDOWED
	get_tree().root.size = Vector2i(1440, 810)
	await _frames(1)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await _frames(5)
	var drive := EditorInterface.get_edited_scene_root().get_node("ThrusterDrive")
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(drive)
	_zoom_out()
	await _frames(60)
	for lap in 3:
		RenderingServer.force_draw()
		await _frames(1)
	var picture := get_viewport().get_texture().get_image()
	picture.save_webp(OS.get_cmdline_user_args()[0].path_join("editor.webp"), true, 0.8)
	get_tree().quit()


## The editor's camera has no interface for scripts, but its view listens to the mouse.
func _zoom_out() -> void:
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_DOWN
	wheel.pressed = true
	for control in (
		EditorInterface.get_editor_viewport_3d().get_parent().get_parent().get_children()
	):
		if control.get_class() == "Control" and control.has_connections("gui_input"):
			for step in ZOOM_STEPS:
				control.gui_input.emit(wheel)


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame
