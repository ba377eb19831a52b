extends RigidBody3D

var throttle := 0.0
