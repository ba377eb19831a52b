// Desert floor with detail at several sizes, so that speed shows from any height.
shader_type spatial;

uniform sampler2D noise : repeat_enable, filter_linear_mipmap;
uniform vec3 sand : source_color;
uniform vec3 clay : source_color;
uniform vec3 salt : source_color;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	float region = texture(noise, place * 0.00053).r;
	float drift = texture(noise, place * 0.0047).r;
	float grain = texture(noise, place * 0.09).r;
	float level = region * 0.45 + drift * 0.5 + grain * 0.05;
	vec3 color = mix(clay, sand, 0.5 * smoothstep(0.40, 0.42, level) + 0.5 * smoothstep(0.25, 0.55, level));
	float pan = smoothstep(0.585, 0.6, level);
	color = mix(color, salt, pan);
	float wave = place.y * 3.0 + place.x * 1.3 + drift * 70.0 + grain * 2.5;
	float ripples = sin(wave) * (1.0 - smoothstep(0.3, 2.0, fwidth(wave))) * (1.0 - pan);
	ALBEDO = color * (0.94 + 0.12 * grain + 0.03 * ripples);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
