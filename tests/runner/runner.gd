extends SceneTree
## Runs a suite as a game.

var _session := preload("session.gd").new()


func _initialize() -> void:
	_session.run(self)
