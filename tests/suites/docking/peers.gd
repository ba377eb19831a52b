extends "res://tests/support/docking_suite.gd"
## Docked ships in a multiplayer game.

const NetworkWorld = preload("res://tests/fixtures/network/world.gd")


## Adds one peer's scene of two ships, and returns their ports.
func _add_peer(height):
	var world = add_to(self, NetworkWorld)
	var ports = []
	for side in [1.0, -1.0]:
		var body = add_crate(10.0, Vector3(-side, height, 0))
		body.name = "Left" if side > 0.0 else "Right"
		body.reparent(world)
		ports.append(add_port(body, Vector3.RIGHT * side * 0.5, Vector3.RIGHT * side))
		add_to(body, ShipReplicator, {name = "Replicator"})
	return ports


func test_another_peer_sees_them_dock_and_part_and_cannot_do_either():
	var server = _add_peer(0.0)
	var client = _add_peer(50.0)
	var worlds = [server, client].map(func(ports): return ports[0].get_body().get_parent())
	var heard = [record(client[0].docked), record(client[1].released)]
	worlds[1].join(worlds[0].serve())
	await ticks(30)
	check_eq(client[0].dock(client[1]), ERR_UNAUTHORIZED)
	check_eq(server[0].dock(server[1]), OK)
	server[0].get_body().apply_central_impulse(Vector3.UP * 20.0)
	await seconds(1.5)
	check_eq(client[0].get_partner(), client[1])
	check_below(await worst_play(client[0], 0.5), 0.01)
	expect_error("another peer is its body's authority")
	client[0].release()
	server[1].release(2.0)
	await seconds(1.0)
	check_eq([client[0].get_partner(), heard], [null, [[client[1]], [null]]])
