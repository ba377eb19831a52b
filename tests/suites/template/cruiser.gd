extends Suite
## The HeavyCruiser's template gives the ship that its parts' names promise.

const PARTS = [
	"frontL", "frontR", "partL", "partR", "sidearmL", "sidearmLfront", "sidearmR", "sidearmRfront"
]


func test_it_has_its_parts_and_each_side_box_gives_shield_and_boost():
	var ship = _launch()
	var hull = ship.get_node("ModularShip")
	await ticks(2)
	var names = Array(hull.get_parts()).map(func(part): return str(part.name))
	names.sort()
	check_eq(names, PARTS)
	for box in ["partL", "partR"]:
		var before = _supplies(hull)
		ship.get_node(box).destroy()
		var lost = before - _supplies(hull)
		check_above(lost[lost.min_axis_index()], 0.0, box)


func test_it_holds_its_course_on_the_engines_that_are_left():
	var ships = [_launch(), _launch(Vector3(200, 0, 0))]
	await ticks(2)
	ships[1].get_node("sidearmL").debris_lifetime = 0.1
	ships[1].get_node("sidearmL").destroy()
	await seconds(0.5)
	check(ships[1].get_node("sidearmL/sidearmLfront").is_destroyed())
	for ship in ships:
		ship.get_node("ThrusterDrive").linear_input = Vector3.FORWARD
	await seconds(1.0)
	check_below(ships[1].linear_velocity.length(), 0.9 * ships[0].linear_velocity.length())
	await seconds(7.0)
	for ship in ships:
		check_near(-ship.linear_velocity.z, ship.get_node("ThrusterDrive").max_speed, 0.5)
		check_below(ship.linear_velocity.angle_to(Vector3.FORWARD), deg_to_rad(1.0), "course")
		check_below(ship.basis.z.angle_to(Vector3.BACK), deg_to_rad(1.0), "heading")


func _launch(at = Vector3.ZERO):
	set_gravity(Vector3.ZERO)
	var template = ShipTemplate.new()
	check_eq(template.load_file("res://demo/cruiser/heavy_cruiser.xml"), OK)
	check_eq(template.get_warnings(), PackedStringArray())
	var ship = template.instantiate()
	ship.position = at
	add_child(ship)
	return ship


func _supplies(hull):
	return Vector4(
		hull.max_shield, hull.shield_recharge_rate, hull.max_boost, hull.boost_recharge_rate
	)
