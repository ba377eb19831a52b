//! Slowing debris as its ship is slowed, where a drive has cancelled the body's damping.

use godot::classes::RigidBody3D;
use godot::classes::rigid_body_3d::DampMode;
use godot::prelude::*;
use pintle_core::devices::coasting::Drag;

/// The ship's drag, given to debris as a damping that follows its speed. Unlike a force, that
/// cannot pile up while the debris is frozen or the physics is stopped.
pub struct Slipstream {
    drag: Drag,
    /// As last written, in 1/s.
    damping: f32,
}

impl Slipstream {
    /// Takes the damping off `debris`. It returns itself if there is any drag to follow.
    pub fn enter(debris: &mut Gd<RigidBody3D>, drag: Drag) -> Option<Self> {
        debris.set_linear_damp_mode(DampMode::REPLACE);
        debris.set_angular_damp_mode(DampMode::REPLACE);
        debris.set_linear_damp(0.0);
        debris.set_angular_damp(0.0);
        let slipstream = Self { drag, damping: 0.0 };
        (drag.damping(1.0) > 0.0).then(|| slipstream.follow(debris))?
    }

    /// Renews the damping, until the game sets its own.
    pub fn follow(self, debris: &mut Gd<RigidBody3D>) -> Option<Self> {
        if debris.get_linear_damp() != self.damping {
            return None;
        }
        let damping = self.drag.damping(debris.get_linear_velocity().length());
        // Writing wakes the body.
        if damping != self.damping {
            debris.set_linear_damp(damping);
        }
        Some(Self { damping, ..self })
    }
}
