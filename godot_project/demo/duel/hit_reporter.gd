extends ShipReplicator
## Reports this peer's hits on a replica to the ship's authority, which deals the damage.

const MOST_DAMAGE: float = 50.0


func _ready() -> void:
	hit_ignored.connect(_report)


func _report(target: Node3D, amount: float, _source: Variant) -> void:
	if get_multiplayer_authority() in multiplayer.get_peers():
		_take_hit.rpc_id(get_multiplayer_authority(), get_parent().get_path_to(target), amount)


@rpc("any_peer", "reliable")
func _take_hit(path: NodePath, amount: float) -> void:
	var target: Node = get_parent().get_node_or_null(path)
	if is_replica() or not (target is ShipPart or target is ModularShip):
		return
	if get_parent().is_ancestor_of(target) and amount > 0.0:
		target.call(&"apply_damage", minf(amount, MOST_DAMAGE))
