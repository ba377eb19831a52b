// A still sky: without TIME, Godot works out its reflections only once.
shader_type sky;

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec3 zenith : source_color;
uniform vec3 middle : source_color;
uniform vec3 horizon : source_color;

void sky() {
	float height = max(EYEDIR.y, 0.0);
	vec3 color = mix(horizon, middle, 1.0 - exp(-height * 9.0));
	color = mix(color, zenith, smoothstep(0.05, 0.7, height));

	float sun = max(dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
	color += LIGHT0_COLOR * (0.2 * pow(sun, 16.0) + 2.0 * smoothstep(0.9993, 0.9997, sun));

	vec2 layer = EYEDIR.xz / (height + 0.14) * vec2(0.09, 0.14);
	float cloud = texture(noise, layer).r * 0.82 + texture(noise, layer * 4.3).r * 0.18;
	float cover = smoothstep(0.55, 0.68, cloud) * smoothstep(0.01, 0.14, height);
	vec3 lit = mix(vec3(1.0, 0.98, 0.95), vec3(0.8, 0.83, 0.9), smoothstep(0.64, 0.85, cloud));
	COLOR = mix(color, lit, cover * 0.9);
}
