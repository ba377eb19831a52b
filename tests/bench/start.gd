extends Node
## Runs the benchmark that the first argument names. An exported game takes no `--script`.


func _ready() -> void:
	get_tree().set_script(load("res://tests/bench/%s.gd" % OS.get_cmdline_user_args()[0]))
	get_tree().call(&"_initialize")
