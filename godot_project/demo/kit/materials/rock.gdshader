// Stone in level bands, with a lighter dust on whatever faces up.
shader_type spatial;

uniform sampler2D noise : repeat_enable, filter_linear_mipmap;
uniform vec3 dark : source_color;
uniform vec3 light : source_color;
uniform vec3 dust : source_color;

varying vec3 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	// Stretched copies in a MultiMesh have skewed normals, so take the facet's own.
	NORMAL = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL *= sign(dot(NORMAL, VIEW));
	float upness = (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).y;
	float across = place.x + place.z;
	float bands = texture(noise, vec2(across * 0.0003, place.y * 0.009)).r;
	float grain = texture(noise, vec2(across * 0.03, place.y * 0.02 + place.x * 0.01)).r;
	vec3 stone = mix(dark, light, smoothstep(0.25, 0.75, bands));
	ALBEDO = mix(stone, dust, smoothstep(0.6, 0.95, upness)) * (0.88 + 0.24 * grain);
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
