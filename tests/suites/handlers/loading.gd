extends Suite
## Levels are loaded, set up and freed on threads, while they are outside the tree.

const Inventory = preload("res://tests/support/pinned/inventory.gd")
const Plain = preload("res://tests/support/pinned/plain.gd")
const Skirmish = preload("res://tests/support/skirmish.gd")

const RELEASED = "res://tests/fixtures/released/"


func test_a_ship_that_a_thread_loaded_and_tuned_flies_on_the_main_one():
	var prepare = func():
		var made = load(RELEASED + "ships/skiff.tscn").instantiate()
		made.get_node("Hull").max_health = 250.0
		made.get_node("Drive").top_speed = 10.0
		made.get_node("Drive").control(0.0, 1.0, 0.0)
		return made
	var ship = _on_a_thread(prepare)
	add_child(ship)
	await seconds(5.0)
	check_near(ship.linear_velocity, Vector3(0, 0, -10), 0.05)
	check_eq(ship.get_node("Hull").health, 250.0)


func test_every_stored_property_arrives_from_a_thread():
	var path = RELEASED + "scenes/every_property.tscn"
	var level = _on_a_thread(func(): return load(path).instantiate())
	var released = Plain.read(RELEASED + "scenes/every_property.json")
	check_eq(Plain.differences(Inventory.of(level), released), [])
	level.free()


func test_a_level_that_a_thread_built_fights_on_the_main_one():
	var skirmish = _on_a_thread(func(): return Skirmish.new(Skirmish.Means.SHOTS))
	add_child(skirmish.level)
	await _fight(skirmish, 25)
	check(skirmish.victim.get_node("Hull").is_destroyed())


func test_a_level_taken_out_at_any_moment_of_a_fight_is_freed_on_a_thread():
	var bystander = Skirmish.add_ship(self, "Bystander", 1, Vector3(5000, 0, 0))
	bystander.get_node("Rocket").enabled = false
	bystander.get_node("Thrusters").enabled = false
	bystander.get_node("Hover").forward_input = 1.0
	for length in Skirmish.LENGTH:
		var skirmish = Skirmish.new(Skirmish.Means.SHOTS)
		add_child(skirmish.level)
		await _fight(skirmish, length)
		remove_child(skirmish.level)
		_on_a_thread(skirmish.level.free)
		check(not is_instance_valid(skirmish.level), "freed after %d ticks" % length)
	await ticks(2)
	check_near(bystander.linear_velocity, Vector3(0, 0, -25), 0.1, "a ship outside the level")


func _fight(skirmish, length):
	for tick in length:
		skirmish.direct(tick)
		await ticks(1)


func _on_a_thread(work):
	var thread = Thread.new()
	thread.start(work)
	return thread.wait_to_finish()
