// Motes that stand still in the world but wrap round the camera, so they never run out.
shader_type spatial;
render_mode unshaded, blend_add, skip_vertex_transform, cull_disabled;

uniform float span = 90.0;

varying float fade;

void vertex() {
	vec3 mote = mod(MODEL_MATRIX[3].xyz - CAMERA_POSITION_WORLD, span) - span * 0.5;
	fade = smoothstep(2.0, 6.0, length(mote)) * (1.0 - smoothstep(0.3, 0.5, length(mote) / span));
	VERTEX += mat3(VIEW_MATRIX) * mote;
}

void fragment() {
	ALBEDO = vec3(0.6, 0.75, 0.9);
	ALPHA = fade * (1.0 - smoothstep(0.1, 0.5, length(UV - 0.5)));
}
