extends Suite
## Ships take their steps in the order in which their bodies were made.


func test_the_order_of_waking_does_not_matter():
	var order = []
	var guns = range(3).map(_add_gun.bind(order))
	await seconds(3.0)
	check(guns.all(func(it): return it.get_body().sleeping), "asleep")
	for index in [2, 0, 1]:
		guns[index].firing = true
	await seconds(1.0)
	check_eq(order.slice(0, 9), [0, 1, 2, 0, 1, 2, 0, 1, 2], "as they wake, and from then on")


func _add_gun(index, order):
	var body = add_body(1.0, Vector3.RIGHT * 10.0 * index)
	body.gravity_scale = 0.0
	var gun = ShipWeapon.new()
	gun.fired.connect(order.append.bind(index))
	body.add_child(gun)
	return gun
