@tool
# timeout: 300
extends "res://tests/support/editor_suite.gd"
## Gizmos are found where they belong by clicking on them in the 3D view.

var camera: Camera3D
var surface: Control


func open_view():
	await open_scene()
	EditorInterface.set_main_screen_editor("3D")
	await frames(3)
	var viewport = EditorInterface.get_editor_viewport_3d()
	camera = viewport.get_camera_3d()
	for control in viewport.get_parent().get_parent().get_children():
		if control.get_class() == "Control" and control.has_connections("gui_input"):
			surface = control


func button(at, pressed, index = MOUSE_BUTTON_LEFT):
	var event = InputEventMouseButton.new()
	event.position = camera.unproject_position(at)
	event.button_index = index
	event.pressed = pressed
	surface.gui_input.emit(event)


func drag_to(at):
	var event = InputEventMouseMotion.new()
	event.position = camera.unproject_position(at)
	event.button_mask = MOUSE_BUTTON_MASK_LEFT
	surface.gui_input.emit(event)


## The node that a click on this point of the world selects.
func pick(at):
	await select(null)
	button(at, true)
	button(at, false)
	await frames(2)
	return EditorInterface.get_selection().get_selected_nodes().pop_back()


func history():
	var manager = EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene))


func test_a_force_arrow_starts_at_its_point_and_follows_its_space():
	await open_view()
	var body = add(scene, RigidBody3D, {rotation = Vector3(0, 0, PI / 2)})
	var force = add(body, ForceNode, {force = Vector3.UP * 100.0, point = Vector3.RIGHT})
	await settle()
	check_eq(await pick(Vector3(-1, 1, 0)), force, "along the node's +Y")
	check_eq(await pick(Vector3(1, 1, 0)), null, "behind it")
	force.space = ForceNode.SPACE_WORLD
	await settle()
	check_eq(await pick(Vector3(0, 1.7, 0)), force, "along the world's +Y")
	check_eq(await pick(Vector3(-1, 1, 0)), null, "where it was")


func test_a_torque_curls_about_its_axis():
	await open_view()
	var force = add(scene, ForceNode, {torque = Vector3.UP})
	await settle()
	var hits = 0
	for quarter in 4:
		var on_ring = (Vector3.RIGHT * 0.45).rotated(Vector3.UP, (quarter + 0.3) * PI / 2)
		hits += int(await pick(on_ring) == force)
	check_above(hits, 2)
	check_eq(await pick(Vector3.UP * 0.6), null)


func test_drives_point_forward_and_a_rocket_points_up():
	await open_view()
	for case in [[HoverDrive, -1], [ThrusterDrive, -1], [RocketEngine, 1]]:
		var node = add(scene, case[0])
		var ahead = Vector3.UP if case[1] > 0 else Vector3.FORWARD
		await settle()
		check_eq(await pick(ahead), node)
		check_eq(await pick(-ahead), null)
		await select(null)
		node.free()


func test_a_port_shows_how_near_it_catches():
	await open_view()
	var port = add(scene, ShipDock, {capture_distance = 1.0, rotation = Vector3(0.5, 0, 0)})
	await settle()
	check_eq(await pick(Vector3.RIGHT), port, "on the ring")
	port.capture_distance = 1.5
	await settle()
	check_eq(await pick(Vector3.RIGHT), null, "inside it")


func test_a_turret_shows_its_limits():
	await open_view()
	var limits = {min_yaw = 0.0, max_yaw = PI / 2, min_pitch = 0.0, max_pitch = 0.0}
	var turret = add(scene, ShipTurret, limits)
	var barrel = Vector3.FORWARD * 0.45
	await settle()
	check_eq(await pick(barrel.rotated(Vector3.UP, PI / 4)), turret, "to the left")
	check_eq(await pick(barrel.rotated(Vector3.UP, -1.2)), null, "to the right")
	turret.min_yaw = -2.0
	await settle()
	check_eq(await pick(barrel.rotated(Vector3.UP, -1.2)), turret, "to the right, widened")


func test_the_centre_of_mass_follows_the_parts_and_a_part_shows_its_shape():
	await open_view()
	var body = add(scene, RigidBody3D)
	var ship = add(body, ModularShip, {hull_mass = 10.0})
	var part = add(body, ShipPart, {mass = 10.0, shape = box(), position = Vector3(2, 0, 0)})
	await settle()
	check_eq(await pick(Vector3(1, 0, 0)), body, "half way")
	check_eq(await pick(Vector3(2, 0.5, 0.5)), part, "an edge of the part")
	ship.hull_mass = 1e6
	await settle()
	check_eq(await pick(Vector3(1, 0, 0)), null)
	check_eq(await pick(Vector3.ZERO), body, "at the hull")


func test_a_part_beneath_a_plain_node_is_weighed_where_the_game_puts_it():
	await open_view()
	var body = add(scene, RigidBody3D, {position = Vector3.LEFT})
	add(body, ModularShip, {hull_mass = 10.0})
	add(add(body, Node), ShipPart, {mass = 10.0, shape = box(), position = Vector3(2, 0, 0)})
	await settle()
	check_eq(await pick(Vector3.ZERO), body, "half way from the body to 2 m to its right")


func test_an_order_leads_to_its_destination_its_slot_or_its_target():
	await open_view()
	var body = add(scene, RigidBody3D, {position = Vector3.LEFT * 2.0, rotation = Vector3.ONE})
	var pilot = add(body, ShipAutopilot, {position = Vector3.UP, destination = Vector3(2, 0, 0)})
	var leader = add(scene, Node3D, {position = Vector3(0, 1, 0), rotation = Vector3(0, 0, PI / 2)})
	await settle()
	check_eq(await pick(Vector3.RIGHT), null, "with no order")
	pilot.order = ShipAutopilot.ORDER_GO_TO
	await settle()
	check_eq(await pick(Vector3.RIGHT), pilot, "on the way")
	pilot.follow(leader, Vector3.DOWN * 2.0)
	await settle()
	check_eq(await pick(Vector3(1, 0.75, 0)), pilot, "on the way to the slot")
	check_eq(await pick(Vector3.RIGHT), null, "where it was")
	pilot.intercept(leader)
	leader.position.y = -1.0
	await settle()
	check_eq(await pick(Vector3(-1, -0.5, 0)), pilot, "on the way to the target")
	check_eq(await pick(Vector3(0, -1.75, 0)), pilot, "around the target")


func test_a_landing_has_a_mark_and_a_facing_has_an_arrow():
	await open_view()
	var pilot = add(scene, ShipAutopilot, {position = Vector3.UP, rotation = Vector3.ONE})
	var on_ring = Vector3(0.53, -1, -0.53)
	pilot.go_to(Vector3.DOWN)
	await settle()
	check_eq(await pick(on_ring), null, "no landing")
	pilot.land(Vector3.DOWN)
	await settle()
	check_eq(await pick(on_ring), pilot, "the mark")
	check_eq(await pick(Vector3(-1.5, 1, 0)), null, "no facing")
	pilot.face(Vector3.LEFT * 100.0)
	await settle()
	check_eq(await pick(Vector3(-1.5, 1, 0)), pilot, "the facing")


func test_a_lane_lies_beside_its_path():
	await open_view()
	var path = add(scene, Path3D, {curve = Curve3D.new(), position = Vector3.LEFT})
	path.curve.add_point(Vector3.BACK * 2.0)
	path.curve.add_point(Vector3.FORWARD * 2.0)
	var pilot = add(scene, ShipAutopilot, {position = Vector3.BACK * 2.0})
	pilot.follow_path(path, Vector3(2, 0.5, 0))
	await settle()
	check_eq(await pick(Vector3(1, 0.5, -1)), pilot, "to the right and above")
	path.position.y = -1.0
	await settle()
	check_eq(await pick(Vector3(1, 0.5, -1)), null, "where it was")
	check_eq(await pick(Vector3(1, -0.5, -1)), pilot, "moved with the path")


func test_dragging_the_ride_height_is_one_step_of_undo():
	await open_view()
	var pad = add(scene, HoverPad, {position = Vector3.UP, scale = Vector3.ONE * 3.0})
	await settle()
	await select(pad)
	await frames(2)
	button(Vector3.ZERO, true)
	for height in [1.2, 1.5, 1.75]:
		drag_to(Vector3.UP * (1.0 - height))
		check_near(pad.hover_height, height, 0.011)
	button(Vector3.DOWN * 0.75, false)
	check_eq(history().get_current_action_name(), "Change Hover Height")
	check_eq(pad.position, Vector3.UP)
	history().undo()
	check_eq(pad.hover_height, 1.0)
	check(not history().has_undo())
	history().redo()
	check_near(pad.hover_height, 1.75, 0.011)

	await settle()
	button(Vector3.DOWN * 0.75, true)
	drag_to(Vector3.UP * 1.5)
	check_near(pad.hover_height, 0.01, 1e-6, "dragged past the pad")
	button(Vector3.UP, true, MOUSE_BUTTON_RIGHT)
	button(Vector3.UP, false, MOUSE_BUTTON_RIGHT)
	check_near(pad.hover_height, 1.75, 0.011, "cancelled")
	check_eq(history().get_history_count(), 1)


func test_nothing_simulates_and_nothing_is_written():
	await open_view()
	var body = add_hull({position = Vector3.UP, mass = 7.0})
	var lamp = add(body, OmniLight3D)
	var dimming = PartEffect.new()
	dimming.target = ^"../OmniLight3D"
	dimming.property = "light_energy"
	dimming.gradual = true
	var busy = {
		force = Vector3.UP * 1e3,
		throttle = 1.0,
		forward_input = 1.0,
		firing = true,
		occupied = false,
		hull_mass = 500.0,
		mass = 50.0,
		initial_health = 0.0,
		shape = box(),
		effects = Array([dimming], TYPE_OBJECT, "PartEffect", null),
		target = add(scene, Marker3D, {position = Vector3(5, 5, 5)}),
	}
	var wheel = add(add(scene, VehicleBody3D), VehicleWheel3D, {engine_force = 3.0})
	add(body, MeshInstance3D, {name = "ShipPart_model"})
	var users = [body, lamp, wheel, body.get_node("ShipPart_model")]
	var untouched = users.map(stored)
	var nodes = ship_classes().map(func(type): return add(body, type, busy))
	nodes.append(add(body, ShipHud))
	add(wheel.get_parent(), HoverDrive)
	var before = nodes.map(stored)
	var count = scene.find_children("*", "", true, false).size()

	press(KEY_W)
	for node in nodes:
		await select(node)
	await settle()
	await ticks(60)
	check_eq(users.map(stored), untouched)
	check_eq(nodes.map(stored), before)
	check_eq(scene.find_children("*", "", true, false).size(), count, "nodes, internal ones too")
	check_eq(PhysicsServer3D.body_get_shape_count(body.get_rid()), 1, "shapes")
	check_eq(PhysicsServer3D.body_get_param(body.get_rid(), PhysicsServer3D.BODY_PARAM_MASS), 7.0)
	check_eq(body.find_child("ShipHud").get_child_count(true), 0, "the HUD's panel and timer")
	for node in nodes.filter(func(it): return it.has_method("is_active")):
		check(not node.is_active(), node.name)
	check_eq(get_tree().root.find_children("*", "PintleClock", false, false), [])
	check(not history().has_undo())


## What a scene file would hold of a node.
func stored(node):
	var values = {}
	for property in node.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = node.get(property.name)
	return values
