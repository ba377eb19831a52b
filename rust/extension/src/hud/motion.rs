//! How fast a body goes, when no drive says so.

use glam::Vec3;
use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;

use crate::engine::ToCore;

/// The time over which movement is measured, in s. Less would show the jitter of a replica.
const WINDOW: f32 = 0.2;

/// Follows one body.
#[derive(Default)]
pub struct Odometer {
    /// Where the body was, and how many seconds ago.
    mark: Option<(Vec3, f32)>,
    measured: Vec3,
}

impl Odometer {
    /// In m/s, `elapsed` seconds after the last call. The engine has no figure for a body that is
    /// moved by hand, as a replica is, so that one is timed.
    pub fn velocity(&mut self, body: &Gd<PhysicsBody3D>, elapsed: f32) -> Vec3 {
        if let Some(rigid) = dynamic(body) {
            *self = Self::default();
            return rigid.get_linear_velocity().to_core();
        }
        let here = body.get_global_position().to_core();
        let (start, time) = self.mark.get_or_insert((here, -elapsed));
        if body.can_process() {
            *time += elapsed;
        }
        if *time >= WINDOW {
            self.measured = (here - *start) / *time;
            (*start, *time) = (here, 0.0);
        }
        self.measured
    }
}

/// `body`, if the physics engine moves it.
pub fn dynamic(body: &Gd<PhysicsBody3D>) -> Option<Gd<RigidBody3D>> {
    let rigid = body.clone().try_cast::<RigidBody3D>().ok();
    rigid.filter(|rigid| !rigid.is_freeze_enabled())
}
