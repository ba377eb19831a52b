extends Node
## Stands between this window and its server, and holds each datagram back.

## What it adds to the round trip, in s.
var round_trip: float = 0.0

var _near := PacketPeerUDP.new()
var _far := PacketPeerUDP.new()
var _time: float = 0.0
var _held: Array[Datagram] = []


class Datagram:
	var due: float
	var exit: PacketPeerUDP
	var bytes: PackedByteArray


func _process(delta: float) -> void:
	_time += delta
	if not _near.is_bound():
		return
	while _near.get_available_packet_count() > 0:
		_hold(_near.get_packet(), _far)
		_near.set_dest_address(_near.get_packet_ip(), _near.get_packet_port())
	while _far.get_available_packet_count() > 0:
		_hold(_far.get_packet(), _near)
	while not _held.is_empty() and _held[0].due <= _time:
		var datagram: Datagram = _held.pop_front()
		datagram.exit.put_packet(datagram.bytes)


## Returns the port of 127.0.0.1 to connect to in place of the server's, or 0.
func open(address: String, port: int) -> int:
	close()
	if _near.bind(0, "127.0.0.1") != OK or _far.connect_to_host(address, port) != OK:
		return 0
	return _near.get_local_port()


## Lets a last goodbye through.
func close() -> void:
	if _near.is_bound():
		_process(INF)
	_near.close()
	_far.close()
	_time = 0.0


func _hold(bytes: PackedByteArray, exit: PacketPeerUDP) -> void:
	var datagram := Datagram.new()
	datagram.due = _time + round_trip / 2.0
	datagram.exit = exit
	datagram.bytes = bytes
	_held.append(datagram)
