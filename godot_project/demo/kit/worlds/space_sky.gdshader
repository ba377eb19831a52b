// Stars, a nebula and a banded planet, all too far away to reach.
shader_type sky;

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec3 planet_direction = vec3(0.55, -0.22, -0.8);
uniform float planet_size : hint_range(0.01, 0.9) = 0.33;

vec3 scramble(vec3 cell) {
	vec3 turned = vec3(dot(cell, vec3(17.1, 31.7, 7.4)), dot(cell, vec3(26.9, 18.3, 24.6)), dot(cell, vec3(11.3, 27.1, 12.4)));
	return fract(sin(turned) * 4375.85);
}

vec3 stars(vec3 direction, float density) {
	vec3 place = direction * density;
	vec3 luck = scramble(floor(place));
	float miss = length(fract(place) - 0.25 - 0.5 * luck) / density;
	float shine = (1.0 - smoothstep(0.0004, 0.0021, miss)) * luck.x;
	return shine * mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.75), luck.y);
}

float clouds(vec3 place) {
	return (texture(noise, place.xy).r + texture(noise, place.yz + 0.3).r + texture(noise, place.zx + 0.6).r) / 3.0;
}

void sky() {
	float off_belt = dot(EYEDIR, vec3(0.45, 0.88, 0.12));
	float gas = smoothstep(0.33, 0.75, clouds(EYEDIR * 0.4)) * exp(-off_belt * off_belt * 6.0);
	vec3 tint = mix(vec3(0.08, 0.3, 0.48), vec3(0.45, 0.16, 0.42), smoothstep(0.4, 0.6, clouds(EYEDIR * 0.15)));
	vec3 color = vec3(0.025, 0.035, 0.075) + gas * tint + stars(EYEDIR, 40.0) * 1.5 + stars(EYEDIR, 95.0) * 0.6;
	float sun = max(dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
	color += LIGHT0_COLOR * (0.3 * pow(sun, 90.0) + 3.0 * smoothstep(0.9996, 0.9998, sun));

	vec3 center = normalize(planet_direction);
	float along = dot(EYEDIR, center);
	vec3 across = (EYEDIR - center * along) / planet_size;
	float radius = along > 0.0 ? length(across) : 9.0;
	vec3 normal = across - center * sqrt(max(1.0 - radius * radius, 0.0));
	float day = smoothstep(-0.15, 0.8, dot(normalize(normal), LIGHT0_DIRECTION));
	float bands = texture(noise, vec2(normal.x * 0.04, dot(normal, vec3(0.1, 0.3, 0.0)))).r;
	vec3 air = vec3(0.35, 0.62, 1.0);
	vec3 ground = mix(vec3(0.1, 0.27, 0.48), vec3(0.55, 0.72, 0.78), bands) + air * 0.5 * pow(min(radius, 1.0), 10.0);
	color += air * day * 0.6 * exp(-max(radius - 1.0, 0.0) * 35.0);
	COLOR = mix(ground * (0.05 + 0.95 * day), color, smoothstep(0.995, 1.0, radius));
}
