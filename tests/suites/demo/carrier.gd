extends "res://tests/support/demo_suite.gd"


func test_the_fighters_launch_and_dock_again_in_a_turn():
	var scene = await open("res://demo/carrier/carrier.tscn")
	var frame = scene.get_node("Frame")
	var touched = watch_contacts([scene.get_node("Left"), scene.get_node("Right")])
	press(KEY_W)
	await seconds(1.0)
	check_eq(frame.status, "2 of 2 fighters docked")
	await tap(KEY_1)
	press(KEY_A)
	await seconds(6.0)
	check_eq(frame.status, "0 of 2 fighters docked")
	check(scene.get_node("Left/ShipAutopilot").has_arrived(), "in its slot")
	await tap(KEY_2)
	await seconds(20.0)
	check(frame.is_goal_reached, frame.status)
	check_eq(touched, [])
