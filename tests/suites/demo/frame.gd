extends "res://tests/support/demo_suite.gd"


func test_the_key_help_folds_away_once_the_player_is_under_way_and_tab_keeps_it():
	var frame = load("res://demo/kit/frame/frame.tscn").instantiate()
	frame.keys = ["W S: Forward, back"]
	frame.fold_after = 1.0
	add_child(frame)
	await seconds(2.0)
	check_eq(_lines(frame), ["Forward, back", "Restart", "Menu", "Key help"], "it waits")
	var height = frame.get_node("Help").size.y
	await tap(KEY_W)
	await seconds(1.2)
	check_eq(_lines(frame), ["Key help"], "folded")
	check_below(frame.get_node("Help").size.y, height / 2.0, "the panel")
	await tap(KEY_TAB)
	await tap(KEY_W)
	await seconds(2.0)
	check_eq(_lines(frame).size(), 4, "it stays open")


func _lines(frame):
	var cells = frame.get_node("%Keys").get_children()
	return cells.filter(func(it): return it is Label and it.visible).map(func(it): return it.text)
