extends RigidBody3D

## The height of the ground, which only pads come near.
const GROUND := -100.0

var throttle := 0.0
var drive: Node
