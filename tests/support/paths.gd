extends RefCounted
## Comparing two flights, each a list of poses.


## The widest gap between the two, in m: at the origin, or at a point 2 m out along an axis.
static func gap(path, original):
	var worst = 0.0
	for step in path.size():
		for point in [Vector3.ZERO, Vector3(2, 0, 0), Vector3(0, 2, 0), Vector3(0, 0, 2)]:
			worst = maxf(worst, (path[step] * point).distance_to(original[step] * point))
	return worst
