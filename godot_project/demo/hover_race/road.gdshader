// Slabs, kerbs and arrows. UV is in metres: from the middle, and along the road.
shader_type spatial;
render_mode cull_disabled;

uniform vec3 slab : source_color = vec3(0.2, 0.23, 0.29);
uniform vec3 paint : source_color = vec3(0.93, 0.93, 0.9);
uniform vec3 accent : source_color = vec3(0.95, 0.42, 0.12);
uniform bool chequered = false;

// 1 for `share` of each unit of `place`, fading to its mean in the distance.
float stripes(float place, float share) {
	float blur = fwidth(place) + 0.0001;
	float sharp = clamp((share * 0.5 - abs(fract(place) - 0.5)) / blur + 0.5, 0.0, 1.0);
	return mix(sharp, share, smoothstep(0.1, 0.6, blur));
}

float beyond(float place, float edge) {
	return clamp((place - edge) / (fwidth(place) + 0.0001) + 0.5, 0.0, 1.0);
}

void fragment() {
	float side = abs(UV.x);
	vec3 color = slab * (1.0 + 0.2 * stripes(UV.y / 12.0, 0.5));
	color = mix(color, paint, stripes(UV.y / 6.0, 0.4) * (beyond(side, 3.9) - beyond(side, 4.1)));
	color = mix(color, accent, stripes((UV.y + side * 1.4) / 12.0, 0.12) * (1.0 - beyond(side, 1.6)));
	color = mix(color, mix(accent, paint, stripes(UV.y / 6.0, 0.5)), beyond(side, 7.7));
	float squares = abs(stripes(UV.x / 2.0 + 0.25, 0.5) - stripes(UV.y / 2.0 + 0.25, 0.5));
	ALBEDO = chequered ? mix(slab * 0.4, paint, squares) : color;
	ROUGHNESS = 0.8;
}
