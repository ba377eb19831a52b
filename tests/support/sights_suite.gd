extends "res://tests/support/combat_suite.gd"
## A player's ship with a camera behind it, for the reticle and the brackets.

const RETICLE = preload("res://addons/pintle/sights/reticle.tscn")
const BRACKETS = preload("res://addons/pintle/sights/brackets.tscn")

var camera


## Returns the body of a ship of team 0, with a `Seat` and a `Gun` of 100 m/s.
func add_player(at = Vector3.ZERO, velocity = Vector3.ZERO):
	var body = add_hull(at, 0, Vector3.ONE, velocity).get_body()
	add_to(body, PilotSeat, {name = "Seat"})
	add_to(body, ShipWeapon, {name = "Gun", projectile_speed = 100.0})
	return body


func add_camera(parent, at = Vector3(2, 4, 12)):
	camera = add_to(parent, Camera3D, {position = at, current = true})


func drop(scene, parent, properties = {}):
	var sight = scene.instantiate()
	for property in properties:
		sight.set(property, properties[property])
	parent.add_child(sight)
	return sight


## Waits for the sights' next look around.
func survey():
	await seconds(0.3)
