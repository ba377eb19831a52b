extends Area3D
## A planet's gravity, and the orbits in it. The surface lies at the gravity's unit distance.


func get_up(body: Node3D) -> Vector3:
	return global_position.direction_to(body.global_position)


func get_height(body: Node3D) -> float:
	return global_position.distance_to(body.global_position) - gravity_point_unit_distance


## The gravity at [param body], in m/s².
func get_pull(body: Node3D) -> float:
	return _get_strength() / global_position.distance_squared_to(body.global_position)


## The speed of a circular orbit through [param body].
func get_orbital_speed(body: Node3D) -> float:
	return sqrt(_get_strength() / global_position.distance_to(body.global_position))


## The lowest and the highest that [param body] would coast to. The latter is INF if it escapes.
func get_extremes(body: RigidBody3D) -> Vector2:
	var place: Vector3 = body.global_position - global_position
	var velocity: Vector3 = body.linear_velocity
	var energy: float = velocity.length_squared() / 2.0 - _get_strength() / place.length()
	var width: float = place.cross(velocity).length_squared() / _get_strength()
	var lowest: float = (
		width / (1.0 + sqrt(maxf(1.0 + 2.0 * energy * width / _get_strength(), 0.0)))
	)
	var highest: float = -_get_strength() / energy - lowest if energy < 0.0 else INF
	return Vector2(lowest, highest) - Vector2.ONE * gravity_point_unit_distance


func _get_strength() -> float:
	return gravity * gravity_point_unit_distance * gravity_point_unit_distance
