extends Suite
## Every attribute that the manual lists arrives in the node's property, and extremes do no harm.

const HULL = {
	max_health = 321.0,
	damage_sharing = 0.25,
	max_shield = 17.0,
	shield_absorption = 0.75,
	shield_recharge_rate = 3.0,
	shield_recharge_delay = 2.5,
	max_boost = 9.0,
	boost_factor = 3.5,
	boost_drain_rate = 1.25,
	boost_recharge_rate = 0.375,
	boost_cooldown = 7.0,
	engine_power = 2.0,
	shield_power = 3.0,
	weapon_power = 4.0,
	collision_damage = 6.0,
	collision_damage_threshold = 11.0,
}
const DRIVE = {max_speed = 33.0, linear_response = 1.25, angular_response = 2.25}
const DRIVE_ANGLES = {max_turn_rate = 33.0, gyro_acceleration = 44.0, max_tilt = 22.0}
const PART = {
	max_health = 12.0, damage_absorption = 0.125, damage_sharing = 0.5, debris_lifetime = 3.25
}
const WEAPON = {
	damage = 3.5, fire_rate = 1.5, max_range = 77.0, projectile_speed = 88.0, shot_size = 0.625
}
const TURRET_ANGLES = {
	min_yaw = -20.0,
	max_yaw = 30.0,
	min_pitch = -4.0,
	max_pitch = 50.0,
	turn_rate = 66.0,
	aim_tolerance = 7.0,
}
const SHIP = """<BigShip %s %s %s team="3" flightAssist="false" autoTilt="true">
	<attached><ShipPart name="part" %s forwardOverkill="true" destroyMode="%s"/></attached>
	<weapons><Weapon %s shotColor="#00ff00"/><Turret %s/></weapons>
</BigShip>"""
const EXTREME = """<BigShip mass="{amount}" maxspeed="{amount}" maneuverAcceleration="{amount}">
	<engines><Engine thrust="{amount}" position="{size},0,0"/></engines>
	<attached><ShipPart name="part" mass="{amount}" position="0,{size},0" destroyMode="detach">
		<collisionShapes><SphereCollisionShape radius="{size}"/></collisionShapes>
		<destructionevents><PartDestructionEvent targetType="ship" targetParam="maxhealth"
			operation="*" value="-{amount}"/></destructionevents>
	</ShipPart></attached>
	<collisionShapes><BoxCollisionShape halfExtents="{size},{size},{size}"/></collisionShapes>
</BigShip>"""


func test_attributes_set_the_properties_of_their_names():
	var modes = {
		hide = ShipPart.DESTROY_HIDE, keep = ShipPart.DESTROY_KEEP, detach = ShipPart.DESTROY_DETACH
	}
	for mode in modes:
		var fields = [HULL, DRIVE, DRIVE_ANGLES, PART, WEAPON, TURRET_ANGLES].map(_spell)
		fields.insert(4, mode)
		var ship = _build(SHIP % fields)
		_check_all(ship.get_node("ModularShip"), HULL)
		_check_all(ship.get_node("ThrusterDrive"), DRIVE)
		_check_all(ship.get_node("ThrusterDrive"), DRIVE_ANGLES, PI / 180.0)
		_check_all(ship.get_node("part"), PART)
		_check_all(ship.get_node("Weapon"), WEAPON)
		_check_all(ship.get_node("Turret"), TURRET_ANGLES, PI / 180.0)
		check_eq(ship.get_node("ModularShip").team, 3)
		check_eq(ship.get_node("ThrusterDrive").flight_assist, false)
		check_eq(ship.get_node("ThrusterDrive").auto_tilt, true)
		check_eq(ship.get_node("part").forward_overkill, true)
		check_eq(ship.get_node("part").destroy_mode, modes[mode])
		check_eq(ship.get_node("Weapon").shot_color, Color.GREEN)
		ship.free()


func test_angles_are_those_of_the_inspector():
	var pose = "position='1,2,3' yaw='20' pitch='30' roll='40'"
	var ship = _build("<BigShip><weapons><Weapon %s/></weapons></BigShip>" % pose)
	check_near(ship.get_node("Weapon").rotation_degrees, Vector3(30, 20, 40), 0.001)
	check_near(ship.get_node("Weapon").position, Vector3(1, 2, 3), 0.001)
	ship.free()


func test_the_extremes_that_are_allowed_upset_nothing():
	for amount in ["0.001", "1e12"]:
		for size in ["0.001", "100000"]:
			var ship = _build(EXTREME.format({amount = amount, size = size}))
			add_child(ship)
			ship.get_node("ThrusterDrive").control(Vector3.ONE, Vector3.ONE)
			await ticks(5)
			ship.get_node("part").destroy()
			await ticks(5)
			check(ship.transform.is_finite(), "%s kg, %s m" % [amount, size])
			for child in get_children():
				child.free()


func _build(text):
	var template = ShipTemplate.new()
	check_eq(template.parse(text), OK, template.get_error_message())
	check(not "unknown" in str(template.get_warnings()), template.get_warnings())
	return template.instantiate()


func _spell(values):
	return " ".join(values.keys().map(func(key): return '%s="%s"' % [key, values[key]]))


func _check_all(node, values, unit = 1.0):
	for property in values:
		check_near(node.get(property), values[property] * unit, 0.0001, property)
