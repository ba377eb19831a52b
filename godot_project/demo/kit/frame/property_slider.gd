extends VBoxContainer
## Changes one numeric property of a running node. It never takes the keyboard focus.

var _node: Node
var _property: String
var _suffix: String
var _in_degrees: bool = false

@onready var _slider: HSlider = $Slider


## Ties the slider to a property, between [param limits] x and y in the property's own unit.
func tune(node: Node, property: String, limits: Vector2) -> void:
	if node == null or not property in node:
		push_error('The frame\'s tuned_node has no property "%s" for a slider.' % property)
		hide()
		return
	name = property.to_pascal_case()
	_node = node
	_property = property
	_read_unit()
	(%Caption as Label).text = property.capitalize()
	var value: float = node.get(property)
	_slider.min_value = limits.x
	_slider.max_value = limits.y
	_slider.set_value_no_signal(value)
	_slider.value_changed.connect(_on_value_changed)
	_show(value)


func _read_unit() -> void:
	for info: Dictionary in _node.get_property_list():
		if info["name"] != _property:
			continue
		var hints: String = info["hint_string"]
		_in_degrees = hints.contains("radians_as_degrees")
		if hints.contains("suffix:"):
			_suffix = " " + hints.get_slice("suffix:", 1).get_slice(",", 0)


func _on_value_changed(value: float) -> void:
	if is_instance_valid(_node):
		_node.set(_property, value)
		_show(value)


func _show(value: float) -> void:
	var label: Label = %Value
	if _in_degrees:
		label.text = "%.0f°%s" % [rad_to_deg(value), _suffix.replace("°", "").strip_edges()]
	else:
		label.text = ("%.2f%s" if _slider.max_value <= 10.0 else "%.0f%s") % [value, _suffix]
