extends "res://tests/support/hud_suite.gd"


func test_every_demo_scene_shows_a_ship_in_a_corner_of_its_own():
	var menu = load("res://demo/menu/menu.tscn").instantiate()
	var paths = menu.get_node("%Entries").get_children().map(func(entry): return entry.scene)
	menu.free()
	for path in paths:
		get_tree().change_scene_to_file(path)
		await seconds(0.2)
		var frame = get_tree().current_scene.get_node("Frame")
		var huds = frame.find_children("*", "ShipHud", true, false)
		if not check_above(huds.size(), 0, "HUDs in %s" % path):
			continue
		if huds[-1].body != null:
			check(figures(huds[-1]).has("Speed"), "speed in %s" % path)
		for other in ["Brief", "Help", "Side"]:
			var rect = frame.get_node(other).get_global_rect()
			var overlaps = func(hud): return rect.intersects(hud.get_global_rect())
			check(not huds.any(overlaps), "%s in %s" % [other, path])
