extends PanelContainer
## Hosts or joins a game over ENet or WebSocket, and shows while there is none.

## A game has begun or ended.
signal changed

const Lag := preload("lag.gd")
const MOST_PLAYERS: int = 8
const CANNOT_HOST: String = "Cannot host: the port is taken, or the address is not this computer's"

## What a window that joins talks through.
@export var lag: Lag

## What the lobby is doing, or why it has stopped.
var status: String = "Flying alone, against a bot"
## The server has no player of its own.
var is_dedicated: bool = false
## A browser has no other transport. The slider's lag is added only to ENet.
var over_websocket: bool = OS.has_feature("web")

@onready var _address: LineEdit = %Address
@onready var _port: LineEdit = %Port


func _ready() -> void:
	multiplayer.connection_failed.connect(
		_close.bind("Nobody answered, or the game is full"), CONNECT_DEFERRED
	)
	multiplayer.server_disconnected.connect(_close.bind("The host has left"), CONNECT_DEFERRED)


func _exit_tree() -> void:
	_go_offline()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo or not visible:
		return
	if key.physical_keycode == KEY_H:
		host()
	elif key.physical_keycode == KEY_J:
		join()


## Starts a dedicated `--server`, or has this window `--join` a game, at `--address=` and `--port=`.
## With `--websocket`, browsers can take part.
func obey(arguments: PackedStringArray) -> void:
	over_websocket = over_websocket or "--websocket" in arguments
	for argument: String in arguments:
		if argument.begins_with("--address="):
			_address.text = argument.get_slice("=", 1)
		elif argument.begins_with("--port="):
			_port.text = argument.get_slice("=", 1)
	if "--server" in arguments:
		is_dedicated = true
		host()
		print(status)
		if visible:
			get_tree().quit(1)
	elif "--join" in arguments:
		join()


## Listens on the address shown, and on no other. Port 0 takes any that is free.
func host() -> void:
	if not _check_fields(0):
		return
	if over_websocket:
		_host_websocket()
		return
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(_address.text.strip_edges())
	if peer.create_server(_port.text.to_int(), _most_guests()) != OK:
		status = CANNOT_HOST
		return
	_port.text = str(peer.host.get_local_port())
	_open(peer, "Waiting for players at %s, port %s")


func join() -> void:
	if not _check_fields(1):
		return
	if over_websocket:
		_join_websocket()
		return
	var peer := ENetMultiplayerPeer.new()
	var port: int = lag.open(_address.text.strip_edges(), _port.text.to_int())
	if port == 0 or peer.create_client("127.0.0.1", port) != OK:
		status = "Cannot join that address"
		return
	_open(peer, "Joining %s, port %s")


func _host_websocket() -> void:
	var peer := WebSocketMultiplayerPeer.new()
	if OS.has_feature("web"):
		status = "A browser cannot host. Start a desktop's demo with --server --websocket"
	elif _port.text.to_int() == 0:
		status = "A WebSocket server needs a port other than 0"
	elif peer.create_server(_port.text.to_int(), _address.text.strip_edges()) != OK:
		status = CANNOT_HOST
	else:
		peer.peer_connected.connect(_turn_away_if_full, CONNECT_DEFERRED)
		_open(peer, "Waiting for players at %s, port %s")


func _turn_away_if_full(player: int) -> void:
	if multiplayer.get_peers().size() > _most_guests():
		multiplayer.multiplayer_peer.disconnect_peer(player)


func _join_websocket() -> void:
	var peer := WebSocketMultiplayerPeer.new()
	var address: String = _address.text.strip_edges()
	var host_name: String = "[%s]" % address if ":" in address else address
	if peer.create_client("ws://%s:%d" % [host_name, _port.text.to_int()]) != OK:
		status = "Cannot join that address"
	else:
		_open(peer, "Joining %s, port %s")


func _most_guests() -> int:
	return MOST_PLAYERS - int(not is_dedicated)


func _check_fields(lowest_port: int) -> bool:
	var port: String = _port.text.strip_edges()
	if not _address.text.strip_edges().is_valid_ip_address():
		status = "The address must be an IP address, such as 127.0.0.1"
		return false
	if not port.is_valid_int() or port.to_int() < lowest_port or port.to_int() > 65535:
		status = "The port must be a number from %d to 65535" % lowest_port
		return false
	return true


func _open(peer: MultiplayerPeer, doing: String) -> void:
	multiplayer.multiplayer_peer = peer
	status = doing % [_address.text, _port.text]
	hide()
	changed.emit()


func _close(cause: String) -> void:
	_go_offline()
	status = cause
	show()
	changed.emit()


func _go_offline() -> void:
	if multiplayer.has_multiplayer_peer():
		multiplayer.multiplayer_peer.close()
	lag.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
