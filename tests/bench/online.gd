extends SceneTree
## Runs a server and a client in this process, over ENet on 127.0.0.1, and prints a Markdown table.

const Fleet := preload("fleet.gd")
const Relay := preload("../fixtures/network/relay.gd")
const Ships := preload("ships.gd")
const FIGHTER := preload("res://demo/dogfight/fighter.tscn")

const SECONDS := 8
const ROUNDS := 7

var _sides: Array[SubViewport] = []
var _relay: Relay
var _client := 0
var _time := 0.0
## The whole tick of the last run, with the engine's step, in µs.
var _whole := 0.0
var _marks: Array[Mark] = [Mark.new(), Mark.new()]


## Notes when its turn in a tick comes.
class Mark:
	extends Node
	var time := 0

	func _physics_process(_delta: float) -> void:
		time = Time.get_ticks_usec()


func _initialize() -> void:
	await physics_frame
	for index in 2:
		_marks[index].process_physics_priority = [-2000000000, 2000000000][index]
		root.add_child(_marks[index])
	var traffic := "Receives, kB/s | Packets/s | Sends, kB/s | Packets/s"
	print("\n| A client with its own ship | %s | Both peers' tick, ms | At most |" % traffic)
	print("|---|---|---|---|---|---|---|")
	await _fight("30 fighting ships", 30, 0.0, true)
	await _fight(
		"1,000 ships, 30 of them fighting within `relevance_distance`", 1000, 1000.0, false
	)
	print("\n| A replay of 12 ticks | Replay, µs | Whole tick offline, µs | Ticks | At most |")
	print("|---|---|---|---|---|")
	await _replay("HoverDrive", Ships.hover.bind(true))
	await _replay("ThrusterDrive, 24 thrusters", _thrusters_at.bind(2000.0), Ships.vary_course)
	await _replay("The same, scraping along the ground", _thrusters_at.bind(0.5), _scrape)
	await _replay("Four HoverPads", Ships.pads.bind(true))
	quit()


## The demo's fighters attack each other in pairs, and never go down. Any beyond 30 cruise afar.
func _fight(title: String, count: int, relevance: float, has_target: bool) -> void:
	await _connect()
	for side in _sides:
		for index in count:
			var ship: RigidBody3D = FIGHTER.instantiate()
			ship.set_script(null)
			for effect in ship.find_children("*").filter(
				func(it: Node) -> String: return it.scene_file_path
			):
				if is_instance_valid(effect):
					effect.free()
			ship.name = str(index)
			ship.gravity_scale = 0.0
			ship.position = Vector3(index % 6, index / 6 % 5, index % 2 * 2) * 60.0
			ship.position.y += index / 30 * 3000.0
			ship.get_node("ModularShip").max_health = 1e9
			ship.get_node("PilotSeat").enabled = false
			ship.get_node("ShipReplicator").named_values = []
			ship.get_node("ShipReplicator").relevance_distance = relevance
			side.add_child(ship)
	var ships := _sides[0].get_children()
	ships[0].get_node("ShipReplicator").pilot_peer = _client
	for index in range(1, count):
		if index < 30:
			ships[index].get_node("ShipAutopilot").attack(ships[index ^ 1])
		else:
			ships[index].get_node("ThrusterDrive").linear_input = Vector3.FORWARD
	var steer := func() -> void:
		var drive: ThrusterDrive = _sides[1].get_node("0/ThrusterDrive")
		drive.linear_input = Vector3(sin(_time), 0, -0.5)
		drive.angular_input = Vector3(sin(_time * 2.0), cos(_time), 0)
	await _run(4 * 60, steer)
	_relay.down = {packets = 0, bytes = 0}
	_relay.up = {packets = 0, bytes = 0}
	var tick := await _run(SECONDS * 60, steer)
	var cells := [title]
	for tally: Dictionary in [_relay.down, _relay.up]:
		cells += [tally.bytes / 1000.0 / SECONDS, tally.packets / float(SECONDS)]
	var target := "40 kB/s and 70: " + _verdict(cells[1] <= 40.0 and cells[2] <= 70.0)
	cells += [tick / 1000.0, target if has_target else "none"]
	print("| %s | %.1f | %.0f | %.1f | %.0f | %.1f | %s |" % cells)
	if ships.slice(0, 30).all(
		func(it: Node) -> bool: return it.get_node("ModularShip").health == 1e9
	):
		push_error("%s: nothing was hit." % title)
	var last := str(count - 1)
	if _sides[1].get_node(last).position.distance_to(ships[-1].position) > 10.0:
		push_error("%s: the last ship is not followed." % title)
	_disconnect()


## The client pilots 40 ships. In every other round the server nudges them all the time, so
## that each report is replayed. One more, which coasts, shows how many ticks a replay has.
func _replay(title: String, equip: Callable, vary := Callable()) -> void:
	const COUNT := 40
	await _connect()
	_relay.delay = 3.5 / 60.0
	await _run(ROUNDS * 60, Callable())
	var empty := _whole
	var ships := _add_ships(_sides[0], COUNT, equip)
	var own := _add_ships(_sides[1], COUNT, equip)
	var steer := func() -> void:
		for ship in own if vary else []:
			vary.call(ship, _time)
	var steer_all := func() -> void:
		for ship in own + ships if vary else []:
			vary.call(ship, _time)
	await _run(60, steer_all)
	await _run(ROUNDS * 60, steer_all)
	var offline := (_whole - empty) / (2 * COUNT)
	for side in _sides:
		var ruler := RigidBody3D.new()
		Ships.add(ruler, CollisionShape3D.new(), {shape = SphereShape3D.new()})
		var coasting := {gravity_scale = 0.0, linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE}
		Ships.add(side, ruler, coasting.merged({name = "Ruler", position = Vector3.UP * 900.0}))
		for ship in side.get_children().filter(is_instance_of.bind(RigidBody3D)):
			Ships.add(ship, ShipReplicator.new(), {name = "Net", pilot_peer = _client})
	await _run(240, steer)
	var costs := []
	for turn in ROUNDS:
		var calm := await _run(60, steer)
		var nudge := func() -> void:
			steer.call()
			for ship: RigidBody3D in ships:
				ship.apply_central_impulse(Vector3.RIGHT * ship.mass * 0.06 * (turn % 2 * 2 - 1))
		# There is a report on every other tick.
		costs.append((await _run(60, nudge) - calm) * 2.0 / COUNT)
		await _run(60, steer)
	var length := await _measure_round_trip()
	var cost: float = Fleet.median(costs) * 12.0 / length
	var cells := [title, cost, offline, cost / offline, _verdict(cost <= 15.0 * offline)]
	print("| %s | %.0f | %.1f | %.1f | 15: %s |" % cells)
	_disconnect()


func _thrusters_at(body: Ships.Hull, height: float) -> void:
	Ships.thrusters(body, true)
	body.position.y = Ships.Hull.GROUND + height


## Presses the hull flat on the ground, so that each replayed tick has four contacts to solve.
func _scrape(body: Ships.Hull, time: float) -> void:
	body.drive.linear_input = Vector3(0.1 * sin(time * 3.0), -0.02, -0.3)
	if body.position.y > Ships.Hull.GROUND + 0.6:
		push_error("A scraping ship has left the ground.")


func _add_ships(side: Node, count: int, equip: Callable) -> Array[RigidBody3D]:
	var ground := Ships.add(side, StaticBody3D.new(), {position = Vector3.UP * Ships.Hull.GROUND})
	Ships.add(ground, CollisionShape3D.new(), {shape = WorldBoundaryShape3D.new()})
	var ships: Array[RigidBody3D] = []
	for index in count:
		var ship := Ships.Hull.new()
		ship.name = str(index)
		Ships.add(ship, CollisionShape3D.new(), {shape = BoxShape3D.new()})
		equip.call(ship)
		ship.position.x = index * 20.0
		side.add_child(ship)
		ships.append(ship)
	return ships


## A knock of 6 m/s moves a coasting ship by 0.1 m for each tick that is replayed.
func _measure_round_trip() -> float:
	var errors := [0.0]
	_sides[0].get_node("Ruler").apply_central_impulse(Vector3.RIGHT * 6.0)
	var net: ShipReplicator = _sides[1].get_node("Ruler/Net")
	await _run(30, func() -> void: errors.append(net.get_prediction_error()))
	return errors.max() / 0.1


## Returns the mean script phase of a tick, in µs.
func _run(ticks: int, each: Callable) -> float:
	var times := []
	var wholes := []
	for tick in ticks:
		await physics_frame
		if each:
			each.call()
		await process_frame
		times.append(_marks[1].time - _marks[0].time)
		wholes.append(Time.get_ticks_usec() - _marks[0].time)
		_time += 1.0 / 60.0
		_relay.pump(_time)
	_whole = Fleet.median(wholes)
	# Reports come on every other tick, so each pair is taken together.
	var pair := func(index: int) -> float: return (times[index] + times[index + 1]) / 2.0
	return Fleet.median(range(0, ticks - 1, 2).map(pair))


func _connect() -> void:
	for index in 2:
		var side := Ships.add(root, SubViewport.new(), {name = str(index), own_world_3d = true})
		set_multiplayer(SceneMultiplayer.new(), side.get_path())
		_sides.append(side)
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	_relay = Relay.new(server.host.get_local_port())
	var client := ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", _relay.get_port())
	_sides[0].multiplayer.multiplayer_peer = server
	_sides[1].multiplayer.multiplayer_peer = client
	_client = client.get_unique_id()
	await _run(20, Callable())


func _disconnect() -> void:
	for side in _sides:
		var path := side.get_path()
		side.multiplayer.multiplayer_peer.close()
		side.free()
		set_multiplayer(null, path)
	_sides.clear()


func _verdict(met: bool) -> String:
	return "met" if met else "**missed**"
