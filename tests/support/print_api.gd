extends SceneTree
## Prints the public API, for `cargo xtask api`.


func _initialize():
	print("\n".join(preload("api.gd").listing()))
	quit()
