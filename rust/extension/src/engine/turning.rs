//! The true spin of animated ground.
//!
//! GodotPhysics3D takes a kinematic body's spin from the arc cosine of its turn in a step, which
//! rounds a slow turn badly. The change of the body's axes gives it exactly.

use glam::{Mat3, Vec3};
use godot::prelude::*;

/// The most that the engine's rounding amounts to in a step, in rad.
const ROUNDING: f32 = 1e-3;

/// The ground's axes at the start of a step, and that step's length in s.
type Sighting = (Rid, Mat3, f32);

#[derive(Default)]
pub struct Turning {
    before: Option<Sighting>,
    now: Option<Sighting>,
    dt: f32,
}

impl Turning {
    /// Notes that a step of `dt` begins.
    pub fn age(&mut self, dt: f32) {
        (self.before, self.dt) = (self.now.take(), dt);
    }

    /// The spin of `body`, which has these `axes` and is `reported` to have that spin.
    pub fn refine(&mut self, body: Rid, axes: Mat3, reported: Vec3) -> Vec3 {
        self.now = Some((body, axes, self.dt));
        let turned = |it: &Sighting| it.0 == body && it.1 != axes;
        let Some((_, before, dt)) = self.before.filter(turned) else {
            return reported;
        };
        let turn = axes * before.transpose();
        let sines = Vec3::new(
            turn.y_axis.z - turn.z_axis.y,
            turn.z_axis.x - turn.x_axis.z,
            turn.x_axis.y - turn.y_axis.x,
        );
        // For turns of a step's size, the sine is the angle.
        let angle = 0.5 * sines;
        match angle.distance(reported * dt) < ROUNDING {
            true => angle / dt,
            false => reported,
        }
    }
}
