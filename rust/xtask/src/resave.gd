@tool
extends Node
## In the editor, opens, saves and closes each scene named after `--`, twice over.
##
## The first save gives a scene its id, and the second writes that into the scenes that use it.


func _ready() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for lap: int in 2:
		for path: String in OS.get_cmdline_user_args():
			await _resave(path)
	print("Saved every scene")
	get_tree().quit()


func _resave(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	# Whatever ticks in the editor gets its chance to change the scene.
	for tick: int in 5:
		await get_tree().physics_frame
	await get_tree().process_frame
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene == null or scene.scene_file_path != path:
		push_error("The editor could not open " + path)
		return
	EditorInterface.save_scene_as(path, false)
	EditorInterface.close_scene()
	await get_tree().process_frame
