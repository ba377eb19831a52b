// Paint that shows each face flat, so that a cylinder of few sides makes a hull or a wing.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.8);
uniform float roughness : hint_range(0.0, 1.0) = 0.55;
uniform float glow : hint_range(0.0, 4.0) = 0.0;

void fragment() {
	vec3 facet = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL = dot(facet, VIEW) < 0.0 ? -facet : facet;
	ALBEDO = color;
	ROUGHNESS = roughness;
	EMISSION = color * glow;
}
