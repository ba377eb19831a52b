extends Node
## Runs a suite in an exported game, which takes no `--script` and in a browser has no environment.


func _ready() -> void:
	var environment: Dictionary = ProjectSettings.get_setting("tests/environment")
	for variable: String in environment:
		OS.set_environment(variable, environment[variable])
	get_tree().set_script(preload("runner.gd"))
	get_tree().call(&"_initialize")
	queue_free()
