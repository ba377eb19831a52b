// Glowing gas, summed along the line of sight so that it looks right from any side.
// The mesh is only its bounds: a cylinder of radius 1.4, from the nozzle at y = 0 down to y = -1.
shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled;

uniform vec3 color : source_color = vec3(1.0, 0.42, 0.08);
uniform float phase;

const int STEPS = 16;
const float BOUND = 1.4;

varying vec3 entry;
varying vec3 sight;
varying float slenderness;

void vertex() {
	VERTEX.y -= 0.5;
	entry = VERTEX;
	mat4 to_mesh = inverse(MODELVIEW_MATRIX);
	bool orthogonal = PROJECTION_MATRIX[3][3] > 0.5;
	sight = orthogonal ? -to_mesh[2].xyz : VERTEX - to_mesh[3].xyz;
	slenderness = length(MODEL_MATRIX[1].xyz) / length(MODEL_MATRIX[0].xyz);
}

void fragment() {
	vec3 ray = sight / length(sight * vec3(1.0, slenderness, 1.0));
	float a = max(dot(ray.xz, ray.xz), 1e-6);
	float b = dot(entry.xz, ray.xz);
	float to_wall = (sqrt(max(b * b - a * (dot(entry.xz, entry.xz) - BOUND * BOUND), 0.0)) - b) / a;
	float to_end = (ray.y > 0.0 ? -entry.y : 1.0 + entry.y) / max(abs(ray.y), 1e-6);
	float stride = min(to_wall, to_end) / float(STEPS);

	float glow = 0.0;
	float core = 0.0;
	for (int i = 0; i < STEPS; i++) {
		vec3 place = entry + ray * stride * (float(i) + 0.5);
		float along = clamp(-place.y, 0.0, 1.0);
		float flicker = sin(along * 19.0 - phase * 47.0) + sin(along * 31.0 - phase * 71.0 + place.x * 3.0);
		float width = (1.0 + 2.2 * along) * (1.0 - along) * (1.0 + 0.14 * along * flicker);
		float density = max(1.0 - dot(place.xz, place.xz) / max(width * width, 1e-4), 0.0);
		glow += density * (1.0 - along);
		core += density * density * density * max(1.0 - 1.7 * along, 0.0) * (0.8 + 0.3 * cos(along * 40.0));
	}
	float cover = 1.0 - exp(-2.6 * glow * stride);
	ALBEDO = color + vec3(1.0 - exp(-1.5 * core * stride));
	ALPHA = cover;
}
