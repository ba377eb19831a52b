@tool
extends Node
## Runs a suite in the editor, as an autoload. With `--script`, the editor would leak a scene tree.

var _session := preload("session.gd").new()


func _ready() -> void:
	# A headless window is 64 pixels wide, which leaves no room for the 3D view.
	get_tree().root.size = Vector2i(1920, 1080)
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	_session.run(get_tree())
