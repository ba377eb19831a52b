extends Node3D
## The list of demo scenes, in front of a ship at rest.

const MenuEntry := preload("menu_entry.gd")

var _time: float = 0.0

@onready var _ship: Node3D = $Turntable/Ship


func _ready() -> void:
	for entry: MenuEntry in %Entries.get_children():
		entry.focus_entered.connect(_describe.bind(entry))
	if %Entries.get_child_count() > 0:
		(%Entries.get_child(0) as Control).grab_focus()
	# Before it is laid out, the list would scroll past the entry that has the focus.
	(%Entries.get_parent() as ScrollContainer).follow_focus = true


func _physics_process(delta: float) -> void:
	_time += delta
	_ship.position.y = 0.15 * sin(_time * 1.3)
	_ship.rotation = Vector3(0.03 * sin(_time * 0.7), 0.25 * sin(_time * 0.2), 0.05 * sin(_time))


func _describe(entry: MenuEntry) -> void:
	(%Summary as Label).text = entry.summary
