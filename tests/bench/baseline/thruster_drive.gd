extends Node3D
## Flight assist and the allocator, for a ship of equal thrusters that never changes.
##
## Six numbers are held as two Vector3s, which is GDScript's fastest arithmetic. Those have single
## precision, so the slack is wider than the allocator's.

const Thruster := preload("thruster.gd")

const SLACK := 1e-5
const IGNITION := 1e-3
const BALANCED := 2e-3
const MOST_STEPS := 20
const REWARDS: Array[float] = [300.0, 1000.0, 5000.0, 30000.0]

var max_speed := 50.0
var max_turn_rate := 1.5
var linear_response := 4.0
var angular_response := 8.0
var linear_input := Vector3.ZERO
var angular_input := Vector3.ZERO
var _thrusters: Array[Thruster] = []
var _requests: Array[Column] = []
var _columns: Array[Column] = []
var _unit := 0.0
var _push_price := Vector3.ZERO
var _turn_price := Vector3.ZERO

@onready var _body: RigidBody3D = get_parent()
@onready var _rid := _body.get_rid()


class Column:
	var push: Vector3
	var turn: Vector3
	var cost: float
	var gain: float
	var high: float
	var amount: float

	func aim(linear: Vector3, angular: Vector3) -> void:
		high = sqrt(linear.length_squared() + angular.length_squared())
		push = linear / maxf(high, 1e-9)
		turn = angular / maxf(high, 1e-9)


# The ship's radius of gyration is 1 m.
func _ready() -> void:
	process_physics_priority = -1
	_thrusters.assign(_body.get_children().filter(is_instance_of.bind(Thruster)))
	for thruster in _thrusters:
		var column := Column.new()
		column.aim(thruster.force, thruster.position.cross(thruster.force))
		_unit = column.high / _body.mass
		column.high = 1.0
		column.gain = 1.0
		column.cost = IGNITION
		_columns.append(column)
	for reward in REWARDS:
		_requests.append(Column.new())
		_requests[-1].cost = -reward
	_columns.append_array(_requests)


func _physics_process(delta: float) -> void:
	var state := PhysicsServer3D.body_get_direct_state(_rid)
	var axes := state.transform.basis
	var velocity := state.linear_velocity * axes
	var spin := state.angular_velocity * axes
	var target := linear_input.limit_length() * max_speed
	var push := (target - velocity) * ((1.0 - exp(-linear_response * delta)) / delta)
	push += velocity * state.total_linear_damp + spin.cross(target)
	var turn := angular_input.limit_length() * max_turn_rate - spin
	turn = turn * ((1.0 - exp(-angular_response * delta)) / delta) + spin * state.total_angular_damp
	var travel := push.project(target) if target else Vector3.ZERO

	_requests[0].aim(travel / -_unit, Vector3.ZERO)
	_requests[1].aim((push - travel) / -_unit, Vector3.ZERO)
	_requests[2].aim(state.total_gravity * axes / _unit, Vector3.ZERO)
	_requests[3].aim(Vector3.ZERO, turn / -_unit)
	for request in _requests:
		request.gain = -2.0 * request.high / request.cost
	for step in MOST_STEPS:
		if _improve():
			break
	for index in _thrusters.size():
		_thrusters[index].throttle = clampf(_columns[index].amount, 0.0, 1.0)


## One step of Newton's method on the prices. Returns whether they are now right.
func _improve() -> bool:
	var push := _push_price * SLACK
	var turn := _turn_price * SLACK
	# The stiffness is [[a, b], [bᵀ, d]].
	var a := Basis.IDENTITY * SLACK
	var b := Basis.IDENTITY * 0.0
	var d := a
	for column in _columns:
		var p := column.push
		var t := column.turn
		var amount := column.gain * (p.dot(_push_price) + t.dot(_turn_price) - column.cost)
		column.amount = amount
		if amount <= 0.0:
			continue
		if amount < column.high:
			var gp := p * column.gain
			var gt := t * column.gain
			a = Basis(a.x + p * gp.x, a.y + p * gp.y, a.z + p * gp.z)
			b = Basis(b.x + p * gt.x, b.y + p * gt.y, b.z + p * gt.z)
			d = Basis(d.x + t * gt.x, d.y + t * gt.y, d.z + t * gt.z)
		else:
			amount = column.high
		push += p * amount
		turn += t * amount
	if push.length_squared() + turn.length_squared() < BALANCED * BALANCED:
		return true

	var yielding := a.inverse()
	var coupling := b.transposed() * yielding
	var lost := coupling * b
	var turn_step := (
		Basis(d.x - lost.x, d.y - lost.y, d.z - lost.z).inverse() * (coupling * push - turn)
	)
	var push_step := yielding * (-push - b * turn_step)
	var share := _advance(push_step, turn_step, push.dot(push_step) + turn.dot(turn_step))
	_push_price += push_step * minf(share, 1.0)
	_turn_price += turn_step * minf(share, 1.0)
	return share == INF


## The share of a step at which the imbalance along it is zero, or INF if the step meets no bound.
func _advance(push_step: Vector3, turn_step: Vector3, imbalance: float) -> float:
	var least := SLACK * (push_step.length_squared() + turn_step.length_squared())
	var slope := -imbalance
	var kinks := PackedVector2Array()
	for column in _columns:
		var along := column.push.dot(push_step) + column.turn.dot(turn_step)
		var change := column.gain * along
		var from := column.amount
		var to := from + change
		column.amount = to
		if (from > 0.0) != (to > 0.0):
			kinks.append(Vector2(-from / change, absf(change) * along))
		if (from < column.high) != (to < column.high):
			kinks.append(Vector2((column.high - from) / change, -absf(change) * along))
	if kinks.is_empty():
		return INF
	kinks.sort()
	var share := 0.0
	for kink in kinks:
		var there := imbalance + maxf(slope, least) * (kink.x - share)
		if there >= 0.0:
			break
		share = kink.x
		imbalance = there
		slope += kink.y
	return share - imbalance / maxf(slope, least)
