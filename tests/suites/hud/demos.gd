extends "res://tests/support/hud_suite.gd"


func test_every_demo_scene_shows_a_ship_in_a_corner_of_its_own():
	var menu = load("res://demo/menu/menu.tscn").instantiate()
	var paths = menu.get_node("%Entries").get_children().map(func(entry): return entry.scene)
	menu.free()
	for path in paths:
		get_tree().change_scene_to_file(path)
		await seconds(0.2)
		var frame = get_tree().current_scene.get_node("Frame")
		var huds = frame.find_children("*", "ShipHud", false, false)
		if not check_eq(huds.size(), 1, "HUDs in %s" % path):
			continue
		if huds[0].body != null:
			check(figures(huds[0]).has("Speed"), "speed in %s" % path)
		for other in ["Brief", "Help", "Side"]:
			var rect = frame.get_node(other).get_global_rect()
			check(not rect.intersects(huds[0].get_global_rect()), "%s in %s" % [other, path])
