// Squares of 2, 20 and 200 m, so that motion shows from any height.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.36, 0.42, 0.32);

varying vec2 place;

// From -1 to 1, averaged over the pixel, so that squares fade in the distance and do not shimmer.
float chequer(vec2 at) {
	vec2 blur = fwidth(at) + 0.001;
	vec2 before = abs(fract((at - 0.5 * blur) * 0.5) - 0.5);
	vec2 after = abs(fract((at + 0.5 * blur) * 0.5) - 0.5);
	vec2 wave = 2.0 * (before - after) / blur;
	return wave.x * wave.y;
}

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	float shade = 0.1 * chequer(place / 2.0) + 0.14 * chequer(place / 20.0);
	ALBEDO = color * (1.0 + shade + 0.12 * chequer(place / 200.0 + 0.5));
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// Compatibility adds a light that casts shadows in sRGB, which comes out about this much brighter.
	ALBEDO *= 1.8;
#endif
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
