//! Letting a floating body sleep, and making sure that a dropped one falls.

use glam::Vec3;
use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::body::time_to_start_falling;

/// The gravity scale of a parked body: too small to move it, but unlike 0 it leaves the direction
/// of gravity readable. A power of two, so that dividing by it is exact.
pub(super) const PARKED_GRAVITY_SCALE: f32 = 1.0 / (1_u64 << 40) as f32;

#[derive(Default)]
pub struct Sleep {
    parked: bool,
    /// Whether the last step pushed or parked the body.
    carried: bool,
    /// The seconds for which the body must still be kept awake.
    rousing: f32,
}

impl Sleep {
    pub fn is_parked(&self) -> bool {
        self.parked
    }

    /// Switches gravity off or on in the server. The node keeps its own `gravity_scale`, so the
    /// user, a duplicate and a packed scene never see the change.
    pub fn park(&mut self, body: &Gd<RigidBody3D>, parked: bool) {
        if !std::mem::replace(&mut self.parked, parked) && !parked {
            return;
        }
        let scale = if parked {
            PARKED_GRAVITY_SCALE
        } else {
            body.get_gravity_scale()
        }
        .to_variant();
        let mut server = PhysicsServer3D::singleton();
        // Writing wakes the body. Reading back notices a user who has set `gravity_scale` since.
        if server.body_get_param(body.get_rid(), BodyParameter::GRAVITY_SCALE) != scale {
            server.body_set_param(body.get_rid(), BodyParameter::GRAVITY_SCALE, &scale);
        }
    }

    /// Keeps a body that was just let go awake until it is clearly falling, and returns whether it did.
    ///
    /// Waking does not reset GodotPhysics3D's sleep timer, so once is not enough: in weak gravity
    /// or at a high tick rate the body would drop off again and hang in the air.
    pub fn rouse(&mut self, body: &Gd<RigidBody3D>, pushed: bool, gravity: Vec3, dt: f32) -> bool {
        let carried = pushed || self.parked;
        if std::mem::replace(&mut self.carried, carried) {
            self.rousing = time_to_start_falling(gravity);
        }
        if carried || self.rousing <= 0.0 {
            return false;
        }
        self.rousing -= dt;
        body.clone().set_sleeping(false);
        true
    }
}
