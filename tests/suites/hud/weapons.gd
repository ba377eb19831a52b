extends "res://tests/support/hud_suite.gd"


func test_ammunition_is_summed_and_the_bar_shows_a_reload():
	var gun = add_ship(ShipWeapon, 1.0, {max_ammo = 30, reload_time = 2.0})
	var pod = add_part(gun.get_body())
	add_to(pod, ShipWeapon, {max_ammo = 10})
	add_to(add_to(gun.get_body(), ShipTurret), ShipWeapon, {max_ammo = 500})
	var launcher = {max_ammo = 4, projectile_scene = load("res://demo/cruiser/missile.tscn")}
	add_to(gun.get_body(), ShipWeapon, launcher)
	var hud = add_hud(gun.get_body(), {shown = ShipHud.SHOW_AMMO | ShipHud.SHOW_HEAT})
	gun.ammo = 20
	await refresh()
	check_eq(figures(hud), {Ammo = "30", Missiles = "4"}, "without the turret's")
	check_near(bar(hud, "Ammo"), 0.75, 0.02)
	pod.health = 0.0
	await refresh()
	check_eq(figures(hud).Ammo, "20", "one is shot off")
	gun.ammo = 0
	await seconds(1.0)
	check_eq(figures(hud).Ammo, "0")
	check_near(bar(hud, "Ammo"), 0.5, 0.04, "half way through its reload")
	check_eq(_color(hud, "Ammo"), CRITICAL)
	await seconds(1.2)
	check_eq(figures(hud).Ammo, "30", "full again")


func test_heat_is_that_of_the_hottest_and_warns_until_it_is_cold():
	var gun = add_ship(
		ShipWeapon, 1.0, {heat_per_shot = 0.25, cooling_rate = 0.0, fire_rate = 50.0}
	)
	add_to(gun.get_body(), ShipWeapon, {heat_per_shot = 0.1, cooling_rate = 0.0, heat = 0.1})
	var hud = add_hud(gun.get_body(), {shown = ShipHud.SHOW_AMMO | ShipHud.SHOW_HEAT})
	gun.fire()
	await refresh()
	check_eq(figures(hud), {Heat = "25%"})
	check(_color(hud, "Heat") != CRITICAL)
	gun.firing = true
	await refresh()
	gun.firing = false
	gun.cooling_rate = 0.5
	await seconds(1.0)
	check_near(bar(hud, "Heat"), 0.5, 0.04, "cooling")
	check_eq(_color(hud, "Heat"), CRITICAL, "still overheated")


func _color(hud, caption):
	return inside(hud, caption + " bar").get_child(0).self_modulate
