// Seas of dark rock among dusty plains, with detail at several sizes.
shader_type spatial;

uniform sampler2D noise : repeat_enable, filter_linear_mipmap;

varying vec3 place;

void vertex() {
	place = VERTEX;
}

float pattern(float scale) {
	vec3 weights = pow(abs(normalize(place)), vec3(4.0));
	vec3 at = place * scale;
	vec3 sides = vec3(texture(noise, at.yz).r, texture(noise, at.zx).r, texture(noise, at.xy).r);
	return dot(sides, weights) / dot(weights, vec3(1.0));
}

void fragment() {
	float grain = pattern(0.07);
	float level = 0.55 * pattern(0.0011) + 0.4 * pattern(0.0053) + 0.05 * grain;
	vec3 color = mix(vec3(0.33, 0.2, 0.2), vec3(0.7, 0.45, 0.3), smoothstep(0.41, 0.43, level));
	color = mix(color, vec3(0.85, 0.7, 0.55), smoothstep(0.57, 0.59, level));
	ALBEDO = color * (0.7 + 0.4 * level + 0.15 * grain);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
