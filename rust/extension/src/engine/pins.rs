//! Fixing two bodies together in the physics server.
//!
//! Three ball joints do that alike on both engines. GodotPhysics3D's one rigid joint limits its torque.

use glam::Vec3;
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::PinJointParam;
use godot::prelude::*;

use super::{is_jolt, vector3};

/// The joints between two bodies. They must be dropped before either body is freed.
pub struct Pins([Rid; 3]);

impl Pins {
    /// Each of `points` is given in the space of each body.
    pub fn new([first, second]: [Rid; 2], points: [[Vec3; 2]; 3]) -> Self {
        let mut server = PhysicsServer3D::singleton();
        Self(points.map(|[on_first, on_second]| {
            let joint = server.joint_create();
            server.joint_make_pin(joint, first, vector3(on_first), second, vector3(on_second));
            // Its pull toward the exact place, which Jolt has not, would turn rounding into motion.
            if !is_jolt() {
                server.pin_joint_set_param(joint, PinJointParam::BIAS, 0.0);
            }
            joint
        }))
    }
}

impl Drop for Pins {
    fn drop(&mut self) {
        for joint in self.0 {
            PhysicsServer3D::singleton().free_rid(joint);
        }
    }
}
