extends Node3D
## Both windows hold both ships. The host flies one, and hands the other to its guest.

const ChaseCamera := preload("../kit/camera/chase_camera.gd")
const Duelist := preload("duelist.gd")
const Frame := preload("../kit/frame/frame.gd")
const Lobby := preload("lobby.gd")
const SERVER: int = 1

## How far this window shows the other ship behind its newest packet.
@export_range(0.0, 1.0, 0.01, "suffix:s") var delay: float = 0.1:
	set(value):
		delay = value
		_tune(&"delay", value)
## How often this window sends its own ship.
@export_range(5.0, 60.0, 1.0, "suffix:Hz") var send_rate: float = 30.0:
	set(value):
		send_rate = value
		_tune(&"send_rate", value)

var _rival: Duelist

@onready var _host_ship: Duelist = $HostShip
@onready var _guest_ship: Duelist = $GuestShip
@onready var _frame: Frame = $Frame
@onready var _lobby: Lobby = $Lobby


func _ready() -> void:
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	_tune(&"delay", delay)
	_tune(&"send_rate", send_rate)
	_board(_host_ship, _guest_ship)


func _physics_process(_delta: float) -> void:
	if multiplayer.get_peers().is_empty():
		_frame.status = _lobby.status
	elif _rival.hull.is_destroyed():
		_frame.reach_goal("Your hits went to the other window, which dealt the damage.")
	else:
		_frame.status = "The other ship's hull is at %.0f" % _rival.hull.health


func _on_peer_connected(id: int) -> void:
	if id == SERVER:
		_board(_guest_ship, _host_ship)
	else:
		_guest_ship.start_over(true)
		_guest_ship.replicator.hand_over(id)


func _on_peer_disconnected(id: int) -> void:
	if id != SERVER and _guest_ship.replicator.hand_over(SERVER) == OK:
		_guest_ship.start_over(false)


func _on_lobby_closed() -> void:
	_guest_ship.set_multiplayer_authority(SERVER)
	_host_ship.start_over(true)
	_guest_ship.start_over(false)
	_board(_host_ship, _guest_ship)


func _board(own: Duelist, rival: Duelist) -> void:
	_rival = rival
	($ChaseCamera as ChaseCamera).target = own
	($Frame/ShipHud as ShipHud).body = own
	(own.get_node(^"Marker") as Node3D).hide()
	(rival.get_node(^"Marker") as Node3D).show()


func _tune(property: StringName, value: float) -> void:
	if _host_ship != null:
		_host_ship.replicator.set(property, value)
		_guest_ship.replicator.set(property, value)
