// One impact. Its instance's Z is the surface's normal, and its unit is the shot's size.
// UV runs from -1 to 1 over each element of the mesh, and UV2.x numbers them: the flash, the patch
// of shield, and then the sparks. INSTANCE_CUSTOM holds the progress, a seed, and 1 on a shield.
shader_type spatial;
render_mode unshaded, depth_draw_never, cull_disabled, skip_vertex_transform;

const vec3 SHIELD = vec3(0.25, 0.7, 1.0);
const vec3 EMBER = vec3(1.0, 0.55, 0.15);
// The least half width of a spark, as a share of its distance, so that it does not vanish.
const float HAIR = 0.0016;

varying flat vec4 state;

vec3 dice(vec2 key) {
	vec3 mixed = fract(key.xyx * vec3(0.1371, 0.1193, 0.0917) + key.yxy * 0.713);
	mixed += dot(mixed, mixed.yzx + 27.31);
	return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

void vertex() {
	float progress = INSTANCE_CUSTOM.x;
	float shielded = INSTANCE_CUSTOM.z;
	float element = UV2.x;
	float size = length(MODELVIEW_MATRIX[2].xyz);
	vec3 center = MODELVIEW_MATRIX[3].xyz;
	bool is_perspective = PROJECTION_MATRIX[3][3] == 0.0;
	vec3 toward = is_perspective ? -normalize(center) : vec3(0.0, 0.0, 1.0);
	vec3 luck = dice(vec2(INSTANCE_CUSTOM.y * 255.0, element + 1.0));
	state = vec4(progress, element, shielded, luck.x);
	VERTEX = center;
	if (element < 0.5) {
		// It stands off toward the eye, so that the surface does not cut it in half.
		float radius = size * (5.0 + 3.0 * luck.y) * step(progress, 0.6);
		VERTEX += vec3(UV * radius, 0.0) + toward * min(3.0 * size, 0.25 * length(center));
	} else if (element < 1.5) {
		vec3 dome = vec3(UV * 9.0, 3.5 - 3.0 * dot(UV, UV));
		VERTEX += mat3(MODELVIEW_MATRIX) * dome * shielded;
	} else if (shielded < 0.5) {
		float turn = TAU * luck.x;
		vec3 way = normalize(vec3(cos(turn), sin(turn), 0.15 + 1.6 * luck.y));
		vec3 path = mat3(MODELVIEW_MATRIX) * way * (7.0 + 13.0 * luck.z);
		float age = min(progress * (1.0 + 0.6 * luck.y), 1.0);
		float head = 1.0 - (1.0 - age) * (1.0 - age);
		float tail = max(head - 0.4 * (1.0 - age), 0.0);
		float width = max(0.22 * size, is_perspective ? HAIR * length(center) : 0.0);
		vec3 side = normalize(cross(path, toward) + vec3(1e-6, 0.0, 0.0));
		VERTEX += path * mix(tail, head, 0.5 + 0.5 * UV.x) + side * min(width, size) * UV.y;
		state.x = age;
	}
}

// From 0 in the middle of a cell of a honeycomb to 0.5 on its walls.
float honeycomb(vec2 point) {
	vec2 pitch = vec2(1.0, 1.7320508);
	vec2 one = mod(point, pitch) - 0.5 * pitch;
	vec2 other = mod(point - 0.5 * pitch, pitch) - 0.5 * pitch;
	vec2 within = abs(dot(one, one) < dot(other, other) ? one : other);
	return max(within.x, dot(within, 0.5 * pitch));
}

void fragment() {
	float progress = state.x;
	float radius = length(UV);
	float rim = clamp(1.0 - radius, 0.0, 1.0);
	vec3 tint = mix(COLOR.rgb, SHIELD, state.z);
	float glow;
	float core;
	if (state.y < 0.5) {
		float left = clamp(1.0 - progress / 0.6, 0.0, 1.0);
		float angle = atan(UV.y, UV.x + 1e-6) + TAU * state.w;
		float rays = pow(abs(cos(4.5 * angle + sin(angle))), 8.0) * (0.55 + 0.35 * sin(4.0 * angle));
		glow = (pow(rim, 3.0) * 1.4 + rays * rim * (1.0 - state.z)) * left * left;
		core = smoothstep(0.45, 1.2, glow);
	} else if (state.y < 1.5) {
		float wave = (radius - 0.85 * sqrt(progress)) * 4.5;
		float walls = smoothstep(0.38, 0.49, honeycomb(UV * 3.5));
		float lit = exp(-wave * wave) + 0.3;
		glow = lit * (0.3 + walls) * smoothstep(0.0, 0.4, rim) * (1.0 - progress);
		core = 0.5 * smoothstep(0.6, 1.3, glow);
	} else {
		float along = 0.5 + 0.5 * UV.x;
		tint = mix(tint, EMBER, 0.75);
		glow = 2.0 * (1.0 - abs(UV.y)) * along * (1.0 - progress * progress);
		core = smoothstep(0.6, 1.6, glow);
	}
	glow = min(glow, 1.0) * COLOR.a;
	vec3 light = mix(tint, vec3(1.0), core);
	ALBEDO = OUTPUT_IS_SRGB ? light : pow(light, vec3(2.2));
	// Blended rather than added, so that it shows against a bright sky too.
	ALPHA = glow;
}
