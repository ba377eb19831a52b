@tool
# engine: jolt
extends "res://tests/support/editor_suite.gd"
## The warnings about ports, and about the order to dock.


func test_a_port_has_to_face_outward_and_an_order_needs_two():
	await open_scene()
	var bodies = [add_hull({}), add_hull({})]
	var port = add(bodies[0], ShipDock, {position = Vector3(0, 0, 1)})
	await check_warns(port, "faces into its own hull")
	port.rotation.y = PI
	await check_clears(port)
	add(bodies[1], HoverDrive)
	var pilot = add(bodies[1], ShipAutopilot, {order = ShipAutopilot.ORDER_DOCK, target = port})
	await check_warns(pilot, "Add a ShipDock")
	add(bodies[1], ShipDock, {position = Vector3(0, 0, -1)})
	await check_clears(pilot)
	pilot.target = bodies[0]
	await check_warns(pilot, "is not a port")
