extends Button
## A menu button that opens a demo scene.

@export_file_path("*.tscn") var scene: String
## Shown under the list while this entry has the focus.
@export_multiline var summary: String


func _ready() -> void:
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	theme_type_variation = &"MenuEntry"
	# A finger that drags from here scrolls the list.
	mouse_filter = MOUSE_FILTER_PASS
	mouse_entered.connect(grab_focus)


func _pressed() -> void:
	# Godot has yet to tell this button that the finger has left it.
	get_tree().change_scene_to_file.call_deferred(scene)
