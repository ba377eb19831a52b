extends Node3D
## The server spawns and simulates a fighter for each player, who predicts it.

const ChaseCamera := preload("res://addons/pintle/starter/chase_camera.gd")
const Fighter := preload("fighter.gd")
const Frame := preload("../kit/frame/frame.gd")
const Lag := preload("lag.gd")
const Lobby := preload("lobby.gd")
const FIGHTER: PackedScene = preload("fighter.tscn")
const MOST_PLAYERS: int = 8
const ARENA_RADIUS: float = 90.0
const VICTORIES_TO_WIN: int = 3
## The pilot of the fighter that keeps a lone player company.
const BOT: int = 0

## What a window that has joined adds to its round trip.
@export_range(0.0, 400.0, 1.0, "suffix:ms") var lag: float = 0.0:
	set(value):
		lag = value
		($Lag as Lag).round_trip = value / 1000.0

@onready var _frame: Frame = $Frame
@onready var _hud: ShipHud = $Frame/ShipHud
@onready var _camera: ChaseCamera = $ChaseCamera
@onready var _lobby: Lobby = $Lobby
@onready var _ships: Node3D = $Ships
@onready var _spawner: MultiplayerSpawner = $Spawner


func _ready() -> void:
	_spawner.spawn_function = _build
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	_start_over()
	_lobby.obey(OS.get_cmdline_user_args())


func _physics_process(_delta: float) -> void:
	if multiplayer.is_server():
		_mind_bot()
	var own: Fighter = _find(multiplayer.get_unique_id())
	if own != null and _camera.target != own:
		_camera.target = own
		_hud.body = own
	if own == null or multiplayer.get_peers().is_empty():
		_frame.status = _lobby.status
	else:
		var figures: Array = [_ships.get_child_count(), own.victories, VICTORIES_TO_WIN]
		_frame.status = "%d fighters. You have shot down %d of %d" % figures
	if own != null and own.victories >= VICTORIES_TO_WIN:
		_frame.reach_goal("The server judged each shot against what you saw.")


func _on_peer_connected(id: int) -> void:
	if multiplayer.is_server():
		_spawn(id)


func _on_peer_disconnected(id: int) -> void:
	if multiplayer.is_server() and _find(id) != null:
		_find(id).free()


func _start_over() -> void:
	for ship: Node in _ships.get_children():
		ship.free()
	if multiplayer.is_server() and not _lobby.is_dedicated:
		_spawn(1)


func _spawn(pilot: int) -> void:
	if _find(BOT) != null:
		_find(BOT).free()
	var taken: Array = _ships.get_children().map(func(ship: Fighter) -> int: return ship.hull.team)
	for slot: int in [0, 4, 2, 6, 1, 5, 3, 7]:
		if slot not in taken:
			_spawner.spawn(Vector2i(pilot, slot))
			return


## Runs on every peer. [param order] holds the pilot and the place on the ring.
func _build(order: Vector2i) -> Fighter:
	var ship: Fighter = FIGHTER.instantiate()
	ship.name = str(order.x)
	ship.basis = Basis(Vector3.UP, TAU * order.y / MOST_PLAYERS)
	ship.position = ship.basis.z * ARENA_RADIUS + ship.basis.x * 12.0
	(ship.get_node(^"ModularShip") as ModularShip).team = order.y
	(ship.get_node(^"ShipReplicator") as ShipReplicator).pilot_peer = order.x
	(ship.get_node(^"PilotSeat") as PilotSeat).enabled = order.x != BOT
	if order.x == BOT:
		for gun: ShipWeapon in ship.find_children("Gun*"):
			gun.damage = 1.5
	return ship


func _mind_bot() -> void:
	var bot: Fighter = _find(BOT)
	if bot == null and _ships.get_child_count() == 1:
		_spawn(BOT)
	elif bot != null and _ships.get_child_count() == 1:
		bot.free()
	elif bot != null and bot.autopilot.get_order() != ShipAutopilot.ORDER_ATTACK:
		var quarry: Fighter = _ships.get_child(0)
		# It leaves a player who has yet to move in peace.
		var is_game: bool = quarry.linear_velocity.length() > 1.0 and not quarry.hull.is_destroyed()
		if is_game and not bot.hull.is_destroyed():
			bot.autopilot.attack(quarry)


func _find(pilot: int) -> Fighter:
	return _ships.get_node_or_null(str(pilot))
