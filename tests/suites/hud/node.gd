extends "res://tests/support/hud_suite.gd"


func test_beneath_a_body_it_needs_no_set_up():
	var hud = add_to(add_hull().get_body(), ShipHud)
	await refresh()
	check_eq(figures(hud).Hull, "100", "hull")
	for control in hud.find_children("*", "Control", true, false) + [hud]:
		check_eq(control.mouse_filter, Control.MOUSE_FILTER_IGNORE, "mouse on %s" % control.name)
		if control.is_visible_in_tree():
			check(hud.get_global_rect().encloses(control.get_global_rect()), control.name)


func test_it_outlives_its_body_and_takes_another():
	var ship = add_hull()
	add_block(ship, Vector3.RIGHT)
	var body = ship.get_body()
	var hud = add_hud(body)
	await refresh()
	remove_child(body)
	await refresh()
	check_eq(figures(hud), {}, "out of the tree")
	add_child(body)
	await refresh()
	check_eq(color_at(hud, 0.8, 0.4), HEALTHY, "back")
	body.free()
	await refresh()
	check_eq([hud.body, figures(hud), hud.size], [null, {}, Vector2.ZERO], "freed")
	hud.body = add_hull({max_health = 7.0}).get_body()
	await refresh()
	check_eq(figures(hud).Hull, "7", "the next ship")


func test_it_shows_what_its_ship_announces_as_plain_text_and_for_a_time():
	const TEXT = "[b]100%[/b] {0} of <Süd> lost"
	var ship = add_hull()
	var loss = effect("", "max_boost", PartEffect.OPERATION_SET, 0.0, {message = TEXT})
	var part = add_part(ship, {effects = effects([loss])})
	var hud = add_hud(ship.get_body(), {message_duration = 1.0})
	part.destroy()
	await seconds(0.9)
	check_eq(messages(hud), [TEXT], "shown")
	await seconds(0.3)
	check_eq(messages(hud), [], "gone")
	hud.body = add_floating_body(Vector3(5, 0, 0))
	ship.announced.emit("From the old ship")
	await refresh()
	check_eq(messages(hud), [], "after a change of ship")
	hud.body = ship.get_body()
	hud.free()
	check_eq(ship.announced.get_connections(), [], "a freed HUD lets go")


func test_the_last_three_messages_show_and_a_long_one_does_not_widen_it():
	var hud = add_hud(add_hull().get_body())
	await refresh()
	var before = hud.size
	for message in ["One", "Two", "Three", "Four", "", "Three"]:
		hud.show_message(message)
	await refresh()
	check_eq(messages(hud), ["Two", "Four", "Three"], "messages")
	hud.show_message("word ".repeat(500))
	await refresh()
	check_eq(hud.size.x, before.x, "width")
	check_near(hud.size.y - before.y, 5 * 23.0, 20.0, "five more lines")


func test_a_pause_holds_the_messages_but_not_the_gauges():
	var ship = add_hull()
	var hud = add_hud(ship.get_body(), {message_duration = 0.5})
	hud.process_mode = PROCESS_MODE_PAUSABLE
	hud.show_message("Wait")
	get_tree().paused = true
	ship.health = 40.0
	await seconds(1.0)
	check_eq([messages(hud), figures(hud).Hull], [["Wait"], "40"], "paused")


func test_a_theme_above_it_restyles_it():
	var parent = add_to(self, Control)
	var hud = add_to(parent, ShipHud, {body = add_hull({max_shield = 5.0}).get_body()})
	await refresh()
	var before = hud.size
	var theme = Theme.new()
	theme.default_font_size = 32
	theme.set_color("shield_color", "ShipHud", Color.PINK)
	parent.theme = theme
	await refresh()
	check_near(hud.size.x / before.x, 2.0, 0.1, "twice the font")
	check_eq(inside(hud, "Shield bar").get_child(0).self_modulate, Color.PINK, "colour")
	var panel = StyleBoxEmpty.new()
	theme.set_stylebox("panel", "ShipHud", panel)
	await refresh()
	check_eq(inside(hud, "Panel").get_theme_stylebox("panel"), panel, "panel")


func test_a_saved_or_duplicated_scene_keeps_its_settings_and_its_own_ship():
	var scene = add_to(self, Node3D)
	var body = add_to(scene, RigidBody3D, {name = "Ship"})
	var hud = add_to(scene, ShipHud, {name = "Hud", body = body, message_duration = 2.0})
	hud.set("theme_override_colors/fuel_color", Color.PINK)
	body.owner = scene
	hud.owner = scene
	await refresh()
	var packed = PackedScene.new()
	packed.pack(scene)
	var loader = Thread.new()
	loader.start(packed.instantiate)
	for copy in [loader.wait_to_finish(), scene.duplicate()]:
		add_child(copy)
		await refresh()
		var its = copy.get_node("Hud")
		check_eq([its.body, its.message_duration], [copy.get_node("Ship"), 2.0], "properties")
		check_eq(its.get_theme_color("fuel_color"), Color.PINK, "override")
		check_eq(its.get_child_count(true), hud.get_child_count(true), "internal children")
		check_eq(figures(its).keys(), ["Speed"], "working")


func test_a_script_on_it_does_not_stop_it():
	var script = GDScript.new()
	script.source_code = "extends ShipHud\nfunc _ready(): pass\nfunc _process(_d): body = body"
	script.reload()
	var hud = add_to(self, script, {body = add_hull().get_body()})
	await refresh()
	check_eq(figures(hud).Hull, "100", "hull")


func test_bad_values_are_refused_or_clamped():
	var hud = add_hud(null, {message_duration = 2.0})
	expect_error("message_duration must be a finite number")
	hud.message_duration = NAN
	check_eq(hud.message_duration, 2.0, "refused")
	hud.message_duration = -1.0
	hud.shown = -1
	check_eq([hud.message_duration, hud.shown], [0.0, ShipHud.SHOW_ALL], "clamped")
