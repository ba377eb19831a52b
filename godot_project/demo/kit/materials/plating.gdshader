// Painted metal with seams, laid out in the mesh's own space so that it needs no UVs.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.8);
uniform float plate_size = 0.9;
uniform float metallic : hint_range(0.0, 1.0) = 0.1;
uniform float roughness : hint_range(0.0, 1.0) = 0.5;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX / plate_size;
	facing = abs(NORMAL);
}

void fragment() {
	vec2 uv = facing.y > max(facing.x, facing.z) ? place.xz : (facing.x > facing.z ? place.yz : place.xy);
	uv.x += 0.5;
	uv.y = uv.y * 0.6 + 0.37 * floor(uv.x) + 0.2;
	vec2 pixel = fwidth(uv);
	vec2 seams = smoothstep(0.488 - pixel * 1.5, vec2(0.5), abs(fract(uv) - 0.5));
	float nearness = 1.0 - smoothstep(0.02, 0.15, max(pixel.x, pixel.y));
	float tone = fract(sin(dot(floor(uv), vec2(12.7, 41.3))) * 917.3);
	ALBEDO = color * (1.0 - 0.08 * tone) * (1.0 - 0.25 * nearness * max(seams.x, seams.y));
	METALLIC = metallic;
	ROUGHNESS = roughness + 0.1 * tone;
}
