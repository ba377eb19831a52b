extends "res://tests/support/design_suite.gd"
## The body that the short form gives, and files in the manner of Orxonox's.

const DART = """<BigShip %s><engines><Engine/></engines>
	<collisionShapes><BoxCollisionShape halfExtents="1, 1, 1"/></collisionShapes></BigShip>"""


func test_the_root_sets_the_body():
	var settings = "gravityScale=0.5 linear_damp=2 collisionLayer=6 collisionMask=9 continuousCD=0"
	var ship = build(DART % settings)
	check_eq(template.get_warnings(), PackedStringArray())
	check_eq([ship.gravity_scale, ship.linear_damp, ship.continuous_cd], [0.5, 2.0, false])
	check_eq([ship.collision_layer, ship.collision_mask], [6, 9])
	ship.free()


func test_ships_that_meet_at_speed_do_not_pass_through_each_other():
	check_eq(await _passes(""), 0)
	check_above(await _passes("continuous_cd=false"), 0, "without it")


func test_a_barge_loads_as_it_stands_and_flies_and_breaks():
	var ship = _barge()
	var hull = ship.get_node("ModularShip")
	check_eq([hull.health, hull.shield, hull.max_shield], [600.0, 24.0, 80.0])
	var said = []
	hull.announced.connect(said.append)
	ship.get_node("hopper").destroy()
	check_eq([hull.shield, hull.boost_drain_rate], [6.0, 15.0])
	check_eq([ship.get_node("port").force_scale, said], [0.75, ["Ore in the port intake"]])
	var drive = ship.get_node("ThrusterDrive")
	drive.control(Vector3.FORWARD, Vector3.UP)
	await seconds(2.0)
	check_above(ship.linear_velocity.length(), 5.0)
	check_above(ship.angular_velocity.y, 0.5 * drive.max_turn_rate, "against its damping")
	var copy = copy_of(ship)
	check_eq(copy.get_node("ModularShip").shield, 24.0)
	copy.free()


func test_its_damping_is_the_share_of_speed_lost_in_a_second():
	var ship = _barge()
	ship.get_node("ThrusterDrive").enabled = false
	ship.linear_velocity = Vector3(100, 0, 0)
	await seconds(1.0)
	check_near(ship.linear_velocity.x, 75.0, 0.5)


func _barge():
	set_gravity(Vector3.ZERO)
	template.model_folder = "res://tests/fixtures/templates"
	check_eq(template.load_file(template.model_folder + "/barge.oxt"), OK)
	var ship = template.instantiate()
	add_child(ship)
	return ship


## Of 24 pairs that fly head on, how many end up past each other. Each ship covers less than its own
## size in a tick, which is as far as the engines' `continuous_cd` is sure for two moving bodies.
func _passes(attributes):
	set_gravity(Vector3.ZERO)
	var pairs = []
	for index in 24:
		var pair = [build(DART % attributes), build(DART % attributes)]
		for side in 2:
			var sign = 1 - 2 * side
			pair[side].position = Vector3(40 * index, 0, sign * (20 + index * 0.37))
			pair[side].linear_velocity.z = -sign * [85, 100, 115][index % 3]
			pair[side].get_node("ThrusterDrive").enabled = false
			add_child(pair[side])
		pairs.append(pair)
	await seconds(0.5)
	var passed = pairs.filter(func(it): return it[0].linear_velocity.z < -60).size()
	for child in get_children():
		child.free()
	return passed
