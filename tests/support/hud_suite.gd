extends "res://tests/support/modular_suite.gd"
## Reads a ShipHud off the controls and the mesh that it shows.

const HEALTHY = Color.GREEN
const DAMAGED = Color.YELLOW
const CRITICAL = Color.RED
const DESTROYED = Color.BLUE


## Adds a HUD whose health colours are easy to tell apart.
func add_hud(body, properties = {}):
	var hud = add_to(self, ShipHud, properties.merged({body = body}))
	hud.add_theme_color_override("healthy_color", HEALTHY)
	hud.add_theme_color_override("damaged_color", DAMAGED)
	hud.add_theme_color_override("critical_color", CRITICAL)
	hud.add_theme_color_override("destroyed_color", DESTROYED)
	return hud


## Waits for the HUD's next look at its ship, and for the layout that follows.
func refresh():
	await seconds(0.1)


func inside(hud, control_name):
	return hud.find_child(control_name, true, false)


## The visible figures, by caption.
func figures(hud):
	var found = {}
	for caption in hud.find_children("* caption", "Label", true, false):
		if caption.is_visible_in_tree():
			found[caption.text] = inside(hud, caption.text + " figure").text
	return found


## How much of a gauge's bar is filled.
func bar(hud, caption):
	var track = inside(hud, caption + " bar")
	return track.get_child(0).size.x / track.size.x


func messages(hud):
	var labels = hud.find_children("Message*", "Label", true, false)
	var visible_labels = labels.filter(func(each): return each.is_visible_in_tree())
	return visible_labels.map(func(each): return each.text)


## The colour on top at a point of the schematic, or null. (0, 0) is the top left corner of the box
## around what is drawn, and (1, 1) its bottom right.
func color_at(hud, across, down):
	var picture = inside(hud, "Picture")
	if not picture.is_visible_in_tree():
		return null
	var box = picture.mesh.get_aabb()
	var point = Vector2(box.position.x + across * box.size.x, box.position.y + down * box.size.y)
	var arrays = picture.mesh.surface_get_arrays(0)
	var vertices = arrays[Mesh.ARRAY_VERTEX]
	var indices = arrays[Mesh.ARRAY_INDEX]
	for at in range(indices.size() - 3, -1, -3):
		var corners = [0, 1, 2].map(func(corner): return vertices[indices[at + corner]])
		if Geometry2D.is_point_in_polygon(point, corners):
			return arrays[Mesh.ARRAY_COLOR][indices[at]]
	return null
