extends PanelContainer
## Shows a ShipFlightCheck.

const WAYS: Array[String] = ["forward", "back", "left", "right", "up", "down"]

@onready var _figures: GridContainer = %Figures
@onready var _totals: Label = %Totals
@onready var _verdict: Label = %Verdict


func _ready() -> void:
	for way: String in WAYS:
		var caption := Label.new()
		caption.text = way.capitalize()
		caption.theme_type_variation = &"MutedLabel"
		_figures.add_child(caption)
		var figure := Label.new()
		figure.name = way
		figure.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
		figure.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		_figures.add_child(figure)


func show_check(check: ShipFlightCheck) -> void:
	var accelerations: Dictionary = check.get_accelerations()
	for way: String in WAYS:
		var most: float = accelerations.get("move " + way, 0.0)
		var figure: Label = _figures.get_node(way)
		figure.text = "%.1f m/s²" % most if most > 0.0 else "none"
		figure.modulate = Color.WHITE if most > 0.0 else Color.SALMON
	_totals.text = "%.0f kg, with a Δv of %.0f m/s" % [check.get_mass(), check.get_delta_v()]
	_verdict.text = check.get_verdict()
	_verdict.theme_type_variation = &"SuccessLabel" if check.get_missing().is_empty() else &""
