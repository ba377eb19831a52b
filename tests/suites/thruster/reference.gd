extends "res://tests/support/thruster_suite.gd"
## Fighters keep their places over a carrier, whatever moves it.

const SPOT = Vector3(12, 6, -40)
const TURN = deg_to_rad(5.0)
## A replica is a frozen body that is put in its place on each tick.
const KINDS = ["rigid", "replica", "animatable", "plain"]


## Moves a carrier by a velocity along its own axes and a rate of turn.
class Helm:
	extends Node

	signal steered

	var carrier
	var velocity = Vector3.ZERO
	var gain = Vector3.ZERO
	var turn = 0.0
	## The carrier is shown only this often in a second, if above 0.
	var frames = 0.0
	var pose = Transform3D.IDENTITY
	var _clock = 0.0

	func _physics_process(delta):
		_move(delta)
		steered.emit()

	func _move(delta):
		velocity += gain * delta
		pose.basis = pose.basis.rotated(Vector3.UP, turn * delta).orthonormalized()
		pose.origin += pose.basis * velocity * delta
		if carrier is RigidBody3D:
			carrier.linear_velocity = pose.basis * velocity
			carrier.angular_velocity = Vector3.UP * turn
		if carrier is RigidBody3D and not carrier.freeze:
			return
		_clock += delta
		var late = fmod(_clock, 1.0 / frames) if frames > 0.0 else 0.0
		var axes = pose.basis.rotated(Vector3.UP, -turn * late)
		carrier.transform = Transform3D(axes, pose.origin - pose.basis * velocity * late)


func test_a_fighter_keeps_its_spot_as_the_carrier_speeds_up_turns_and_climbs():
	for rate in RATES:
		await set_tick_rate(rate)
		var flights = {}
		for kind in KINDS:
			var helm = _add_carrier(kind)
			var marker = add_to(helm.carrier, Marker3D, {position = Vector3(5, 2, 9)})
			marker.rotation = Vector3(0.3, 2.0, 0.1)
			flights[_add_fighter(helm.carrier, 1.0, 1.0)] = helm
			flights[_add_fighter(marker, 600000.0, 0.0)] = helm
		await seconds(0.5)
		for leg in [[Vector3.FORWARD * 5.0, 0.0], [Vector3.ZERO, TURN], [Vector3.UP, TURN]]:
			for helm in flights.values():
				helm.gain = leg[0]
				helm.turn = leg[1]
			# A turn that begins at once throws the spot aside at 3.6 m/s.
			await _check_held(flights, 5.5, 1.5, 1.0)
			await _check_held(flights, 0.5, 0.03, 0.02)
		check_above(flights.keys()[0].get_body().linear_velocity.y, 5.9, "it climbs along")
		_clear()


func test_a_carrier_that_moves_once_per_drawn_frame_is_followed_smoothly():
	for rate in RATES:
		await set_tick_rate(rate)
		var flights = {}
		for frames in [50.0, 144.0]:
			var cruise = {frames = frames, velocity = Vector3.FORWARD * 30.0, turn = TURN}
			var helm = _add_carrier("plain", cruise)
			flights[_add_fighter(helm.carrier)] = helm
		await seconds(12.0)
		# The carrier itself is shown up to 0.6 m late, and was so as the fighter took its spot.
		await _check_held(flights, 2.0, 1.3, 0.25)
		for drive in flights:
			var before = drive.get_body().linear_velocity
			await ticks(1)
			var push = (drive.get_body().linear_velocity - before) / step_length()
			var inward = flights[drive].pose.basis * _centripetal(30.0)
			check_near(push, inward, 1.5, "acceleration at %d Hz" % rate)
		_clear()


func test_an_animation_can_move_the_reference():
	var carrier = add_to(self, Node3D, {name = "Carrier"})
	var animation = Animation.new()
	animation.length = 20.0
	animation.track_set_path(animation.add_track(Animation.TYPE_POSITION_3D), "Carrier")
	animation.position_track_insert_key(0, 0.0, Vector3.ZERO)
	animation.position_track_insert_key(0, 20.0, Vector3(600, 0, 0))
	var player = add_to(self, AnimationPlayer)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("cruise", animation)
	var body = _add_fighter(carrier).get_body()
	await seconds(1.0)
	player.play("cruise")
	await seconds(14.0)
	await get_tree().process_frame
	check_near(body.linear_velocity, Vector3.RIGHT * 30.0, 0.05)
	check_near(body.position - carrier.position, SPOT, 0.55, "to within a frame's travel")


func test_inputs_are_relative_and_release_takes_a_new_spot():
	for rate in RATES:
		await set_tick_rate(rate)
		var helm = _add_carrier("rigid", {gain = Vector3.FORWARD * 10.0, turn = TURN})
		var drive = _add_fighter(helm.carrier)
		var body = drive.get_body()
		await seconds(3.0)
		helm.gain = Vector3.ZERO
		drive.control(Vector3(0.06, 0, 0.08), Vector3.ZERO)
		await seconds(3.0)
		var before = _seen(drive, helm.carrier)
		await seconds(2.0)
		check_near(_seen(drive, helm.carrier).origin - before.origin, Vector3(6, 0, 8), 0.05)
		drive.control(Vector3.ZERO, Vector3.UP * 0.2)
		await seconds(3.0)
		check_near(body.angular_velocity, Vector3.UP * (0.3 + TURN), 0.001)
		drive.control(Vector3.ZERO, Vector3.ZERO)
		await seconds(4.0)
		before = _seen(drive, helm.carrier)
		check_above(before.origin.distance_to(SPOT), 20.0)
		await seconds(10.0)
		check_near(_seen(drive, helm.carrier).origin, before.origin, 0.02, "at %d Hz" % rate)
		check_near(_seen(drive, helm.carrier).basis.z, before.basis.z, 0.001, "heading")
		_clear()


func test_a_teleport_of_the_reference_gives_no_kick():
	for rate in RATES:
		await set_tick_rate(rate)
		var flights = {}
		for kind in KINDS:
			var helm = _add_carrier(kind, {gain = Vector3.FORWARD * 10.0})
			flights[_add_fighter(helm.carrier)] = helm
		await seconds(3.0)
		for helm in flights.values():
			helm.gain = Vector3.ZERO
		await seconds(6.0)
		for jump in [Vector3(4, 0, 0), Vector3(0, 300, -900)]:
			for helm in flights.values():
				helm.pose.origin += jump
				if helm.name == "rigid":
					helm.carrier.position += jump
			for sample in 15:
				await ticks(1 if sample < 5 else rate / 10)
				for drive in flights:
					var what = "%s at %d Hz" % [flights[drive].name, rate]
					check_near(drive.get_body().linear_velocity, Vector3.FORWARD * 30.0, 0.1, what)
		_clear()


func test_a_bumped_fighter_comes_back_and_a_teleported_one_stays():
	var helm = _add_carrier("plain")
	var bumped = _add_fighter(helm.carrier)
	var moved = _add_fighter(helm.carrier).get_body()
	await seconds(1.0)
	bumped.get_body().apply_impulse(Vector3(8000, 0, 0), Vector3(0, 0, 0.2))
	moved.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(50, 0, 0))
	await seconds(0.5)
	check_above(bumped.get_body().position.distance_to(SPOT), 1.0)
	await seconds(8.0)
	await _check_held({bumped: helm}, 0.5, 0.01, 0.02)
	check_near(moved.position, Vector3(50, 0, 0), 0.01)
	check_near(moved.rotation, Vector3.UP, 0.001)


func test_a_reference_that_is_gone_or_on_the_ship_counts_as_none():
	var helms = [0, 1].map(func(_i): return _add_carrier("plain", {velocity = Vector3.RIGHT * 9.0}))
	var drives = helms.map(func(helm): return _add_fighter(helm.carrier))
	for own in [func(drive): return drive, func(drive): return drive.get_body()]:
		drives.append(_add_fighter(null))
		drives[-1].reference = own.call(drives[-1])
		drives[-1].get_body().linear_velocity = Vector3.RIGHT * 9.0
	await seconds(5.0)
	check_near(drives[0].get_body().linear_velocity.x, 9.0, 0.1)
	var away = helms[1].carrier
	helms[0].carrier.free()
	helms[0].free()
	remove_child(away)
	await seconds(4.0)
	check_eq(drives[0].reference, null)
	for drive in drives:
		check_near(drive.get_body().linear_velocity, Vector3.ZERO, 0.001)
	add_child(away)
	await seconds(4.0)
	check_near(drives[1].get_body().linear_velocity.x, 9.0, 0.5, "back in the tree")


func test_a_sleeping_fighter_wakes_when_its_reference_starts():
	for rate in RATES:
		await set_tick_rate(rate)
		var flights = {}
		for kind in KINDS:
			var helm = _add_carrier(kind)
			flights[_add_fighter(helm.carrier, 1000.0, 0.0)] = helm
		for speed in [0.02, 10.0]:
			await seconds(5.0)
			for drive in flights:
				check(drive.get_body().sleeping, "asleep by %s" % flights[drive].name)
				flights[drive].velocity = Vector3.RIGHT * speed
			await seconds(8.0)
			await _check_held(flights, 0.5, 0.02, 0.02)
			for helm in flights.values():
				helm.velocity = Vector3.ZERO
		_clear()


func test_a_laden_fighter_keeps_its_spot_over_a_climbing_carrier():
	for rate in RATES:
		await set_tick_rate(rate)
		var helm = _add_carrier("animatable")
		var drive = _add_fighter(helm.carrier)
		drive.get_body().collision_layer = 1
		drive.get_body().collision_mask = 1
		drive.get_body().get_child(0).shape.size = Vector3(4, 1, 4)
		var crate = add_body(200.0, SPOT + Vector3(0.3, 1.02, 0))
		await seconds(4.0)
		helm.gain = Vector3(0, 0.5, -1.5)
		await seconds(6.0)
		helm.gain = Vector3.ZERO
		helm.turn = TURN * 0.2
		await seconds(10.0)
		await _check_held({drive: helm}, 2.0, 0.2, 0.5)
		check_near(crate.position.y - drive.get_body().position.y, 1.0, 0.05, "still aboard")
		_clear()


func test_a_save_goes_on_exactly_in_a_fresh_copy():
	for kind in ["rigid", "plain"]:
		var cruise = {gain = Vector3(0, 0.5, -3), turn = TURN, velocity = Vector3.FORWARD * 20.0}
		var helm = _add_carrier(kind, cruise)
		var drive = _add_fighter(helm.carrier)
		await seconds(2.0)
		var text = JSON.stringify(JSON.parse_string(ShipState.capture(drive.get_body())))
		cruise.merge({pose = helm.pose, velocity = helm.velocity}, true)
		var place = helm.carrier.transform
		var path = await _path(drive)
		_clear()
		helm = _add_carrier(kind, cruise)
		helm.carrier.transform = place
		drive = _add_fighter(helm.carrier)
		check_eq(ShipState.restore(drive.get_body(), text), OK)
		check_eq(ShipState.get_warnings().size(), 0)
		var again = await _path(drive)
		for index in path.size():
			check_near(again[index], path[index], 0.001, kind)
		_clear()


func _path(drive):
	var path = []
	for sample in 10:
		await seconds(0.5)
		path.append(drive.get_body().position)
	return path


## What the spot feels on a carrier that turns at `speed`, in the carrier's axes.
func _centripetal(speed):
	return Vector3.LEFT * speed * TURN - Vector3(SPOT.x, 0, SPOT.z) * TURN * TURN


func _add_carrier(kind, properties = {}):
	var carrier
	match kind:
		"rigid", "replica":
			carrier = add_ship(Node3D, 1e6).get_parent()
			carrier.gravity_scale = 0.0
			carrier.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
			carrier.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
			carrier.freeze = kind == "replica"
		"animatable":
			carrier = add_to(self, AnimatableBody3D)
		_:
			carrier = add_to(self, Node3D)
	properties.merge({carrier = carrier, name = kind}, true)
	return add_to(self, Helm, properties)


func _add_fighter(reference, mass = 1000.0, gravity_scale = 1.0):
	var drive = add_full_ship(mass, {reference = reference}, gravity_scale)
	drive.get_body().position = SPOT
	drive.get_body().linear_damp = 0.1
	return drive


func _seen(drive, carrier):
	return carrier.global_transform.affine_inverse() * drive.get_body().global_transform


## For `duration` seconds, each drive keeps within `metres` and `degrees` of its spot by its helm.
func _check_held(flights, duration, metres, degrees):
	var worst = Vector2.ZERO
	for sample in roundi(duration * 10.0):
		await ticks(Engine.physics_ticks_per_second / 10)
		# As the scene is drawn: once every script has had its turn.
		await flights.values()[-1].steered
		for drive in flights:
			var seen = _seen(drive, flights[drive].carrier)
			var turned = rad_to_deg((seen.basis.z - Vector3.BACK).length())
			worst = worst.max(Vector2(seen.origin.distance_to(SPOT), turned))
	check_below(worst.x, metres, "place at %d Hz" % Engine.physics_ticks_per_second)
	check_below(worst.y, degrees, "heading at %d Hz" % Engine.physics_ticks_per_second)
	await ticks(1)


func _clear():
	for child in get_children():
		child.free()
