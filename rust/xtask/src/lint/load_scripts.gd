extends SceneTree
## Loads the scripts and scenes named on the command line, so that Godot logs their faults.


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		load(path)
	print("Loaded every script")
	quit()
