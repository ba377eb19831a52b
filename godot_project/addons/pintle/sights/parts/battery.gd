extends RefCounted
## The guns that a reticle stands for, taken as one.

## Guns count as parallel above this cosine.
const PARALLEL: float = 0.95

## They are alike in speed and direction. Any may have been freed since.
var guns: Array[ShipWeapon] = []
## The one that they are on, or null.
var turret: ShipTurret


## Picks the guns of [param ship] that the player fires and that need the most help: those on a
## turret that is being aimed, then those that face forward, then those whose shots take time, and
## then the quickest.
func choose(ship: PhysicsBody3D) -> void:
	var usable: Array[ShipWeapon] = []
	var best: ShipWeapon = null
	var best_rank: int = -1
	for gun: ShipWeapon in ship.find_children("*", "ShipWeapon", true, false):
		var above: ShipTurret = _find_turret(gun)
		if not gun.is_active() or gun.get_body() != ship or above != null and above.auto_fire:
			continue
		usable.append(gun)
		var rank: int = 16 * int(above != null and above.aiming)
		rank += 8 * int(gun.seat_fires) + 4 * int(gun.projectile_scene == null)
		rank += 2 * int(_are_parallel(gun, ship)) + int(gun.projectile_speed > 0.0)
		if rank > best_rank or rank == best_rank and gun.fire_rate > best.fire_rate:
			best = gun
			best_rank = rank
	take(best)
	for gun: ShipWeapon in usable:
		var is_alike: bool = gun.projectile_speed == best.projectile_speed
		is_alike = is_alike and gun.projectile_scene == best.projectile_scene
		if gun != best and is_alike and _find_turret(gun) == turret and _are_parallel(gun, best):
			guns.append(gun)


## Stands for one gun alone, or for none.
func take(gun: ShipWeapon) -> void:
	guns.assign([] if gun == null else [gun])
	turret = null if gun == null else _find_turret(gun)


## Drops the guns that have gone, and returns whether any is left.
func is_armed() -> bool:
	for index: int in range(guns.size() - 1, -1, -1):
		if not is_instance_valid(guns[index]) or not guns[index].is_active():
			guns.remove_at(index)
	return not guns.is_empty()


## Their mean place and direction, as drawn in this frame.
func get_muzzle() -> Transform3D:
	var muzzle: Transform3D = guns[0].get_global_transform_interpolated()
	for index: int in range(1, guns.size()):
		var other: Transform3D = guns[index].get_global_transform_interpolated()
		muzzle.origin = muzzle.origin.lerp(other.origin, 1.0 / (index + 1))
		muzzle.basis.z = muzzle.basis.z.lerp(other.basis.z, 1.0 / (index + 1))
	return muzzle


## Where they must point to hit [param target] as it is drawn. It is not finite if they cannot.
func get_lead_point(target: Node3D) -> Vector3:
	var sum: Vector3 = Vector3.ZERO
	for gun: ShipWeapon in guns:
		sum += gun.get_lead_point(target)
	var lag: Vector3 = target.get_global_transform_interpolated().origin - target.global_position
	return sum / guns.size() + lag


func _find_turret(gun: ShipWeapon) -> ShipTurret:
	var node: Node = gun.get_parent()
	while node != null and not (node is ShipTurret or node is PhysicsBody3D):
		node = node.get_parent()
	return node as ShipTurret


func _are_parallel(one: Node3D, other: Node3D) -> bool:
	return one.global_basis.z.normalized().dot(other.global_basis.z.normalized()) > PARALLEL
