extends "res://tests/support/combat_suite.gd"
## For suites of weapons that launch a scene.

const Missiles = preload("res://tests/support/missiles.gd")


## A launcher in the middle of a new ship of team 1.
func add_launcher(at, scene, properties = {}, velocity = Vector3.ZERO):
	var body = add_hull(at, 1, Vector3(4, 4, 10), velocity).get_body()
	body.contact_monitor = true
	body.max_contacts_reported = 1
	body.body_entered.connect(func(_other): check(false, "the launcher is touched"))
	return add_to(body, ShipWeapon, properties.merged({projectile_scene = scene, damage = 50.0}))


func count_bodies():
	return get_children().filter(is_instance_of.bind(RigidBody3D)).size()
