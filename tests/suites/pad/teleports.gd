extends "res://tests/support/pad_suite.gd"
## For one step, the engines give a teleported deck the speed that would have taken it all the way.

const SPOT = Vector3(8, 1.5, -6)


func test_a_deck_that_leaps_up_lifts_the_craft_no_further_than_itself():
	await ride(_each(_leap_up, [0.15, 0.3, 0.6, 0.9, 1.3]), func(): pass)


func test_a_small_shift_of_the_origin_leaves_the_craft_still():
	var shifts = [Vector3(0, 0.3, 0), Vector3(0, 1.5, 0), Vector3(0, -1, 0), Vector3(1.5, 0, 1)]
	await ride(_each(_shift, shifts.map(func(by): return Transform3D(Basis(), by))), func(): pass)


func test_a_deck_that_is_turned_with_the_craft_leaves_it_still():
	var turns = [0.1, 0.3, 2.0].map(func(angle): return Transform3D().rotated(Vector3.UP, angle))
	await ride(_each(_shift, turns), func(): pass)


func test_a_deck_that_leaps_into_reach_does_not_throw_the_craft():
	await ride([_leap_into_reach], func(): pass)


func test_it_rides_a_lift_that_starts_at_once_or_rises_in_jerks():
	await ride(_each(_lift, [1, 2, 3]), func(): pass)


func _each(scenario, cases):
	return cases.map(func(it): return scenario.bind(it))


## Each deck has a physics layer of its own, which only its craft meets.
func _add_pair(mass, drive_properties = {}):
	var layer = 4 << get_child_count() / 2
	var deck = add_to(self, AnimatableBody3D, {collision_layer = layer, collision_mask = 0})
	add_to(deck, CollisionShape3D, {shape = BoxShape3D.new()}).shape.size = Vector3(40, 1, 40)
	var craft = add_racer(mass, SPOT, drive_properties, {collision_mask = layer})
	craft.collision_mask = layer
	return [deck, craft]


func _leap_up(mass, rise):
	var pair = _add_pair(mass)
	await seconds(0.5)
	pair[0].position.y += rise
	var top = await greatest(func(): return pair[1].position.y, 2.0)
	check_near(top, SPOT.y + rise, 0.03, label(mass, "top after %s m" % rise))


func _shift(mass, shift):
	var pair = _add_pair(mass, {grip = 12.0})
	pair[0].sync_to_physics = false
	await seconds(0.5)
	for body in pair:
		body.transform = shift * body.transform
		body.force_update_transform()
	var craft = pair[1]
	var motion = func(): return craft.linear_velocity.length() + craft.angular_velocity.length()
	await ticks(1)
	check_below(await greatest(motion, 1.0), 1.0, label(mass, str(shift)))
	check_near(craft.position, shift * SPOT, 0.05, label(mass, str(shift)))


func _leap_into_reach(mass):
	var pair = _add_pair(mass)
	pair[1].gravity_scale = 0.0
	pair[1].position.y += 0.7
	await seconds(0.5)
	pair[0].position += Vector3(0.3, 0.7, 0)
	var speed = await greatest(func(): return pair[1].linear_velocity.length(), 1.0)
	check(pair[1].pads[0].is_grounded())
	check_below(speed, 0.05, label(mass))


## The lift makes 4 m/s, in one move for every `period` thirtieths of a second.
func _lift(mass, period):
	var pair = _add_pair(mass)
	await seconds(0.5)
	var steps = 1 if period == 1 else roundi(period / 30.0 / step_length())
	var gaps = []
	for move in roundi(3.0 / (steps * step_length())):
		pair[0].position.y += 4.0 * steps * step_length()
		await ticks(steps)
		gaps.append(pair[1].position.y - pair[0].position.y - 0.5)
	check(not pair[1].touched, label(mass, "period %d" % period))
	check_below(gaps.max(), 1.5, label(mass, "in reach, period %d" % period))
	check_near(pair[1].linear_velocity.y, 4.0, 0.5, label(mass, "period %d" % period))
