//! Showing a ship where it was, and letting it glide to where it has been put.

use glam::{Quat, Vec3};

use crate::replica::Sample;

/// How fast a correction fades, in 1/s.
const FADE: f32 = 8.0;

/// How fast a tick that was gained or lost does, in 1/s. At 60 Hz that changes the speed by 3%.
const SLOW_FADE: f32 = 2.0;

/// How far what is seen lies from the body: a way in m and a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smoothing {
    corrections: (Vec3, Quat),
    slips: (Vec3, Quat),
}

impl Smoothing {
    /// Hides a jump of the body, which is a correction or else a `slip`.
    pub fn hide(&mut self, from: &Sample, to: &Sample, slip: bool) {
        let (way, turn) = if slip {
            &mut self.slips
        } else {
            &mut self.corrections
        };
        *way += from.position - to.position;
        *turn = (*turn * from.rotation * to.rotation.inverse()).normalize();
    }

    /// Moves on by a step.
    pub fn fade(&mut self, dt: f32) {
        for (offset, rate) in [(&mut self.corrections, FADE), (&mut self.slips, SLOW_FADE)] {
            let kept = (-rate * dt).exp();
            *offset = (offset.0 * kept, Quat::IDENTITY.slerp(offset.1, kept));
            if offset.0.length() < 1e-3 && offset.1.xyz().length() < 1e-4 {
                *offset = Default::default();
            }
        }
    }

    /// Takes this `way` off, for a ship that would be seen in a wall.
    pub fn shorten(&mut self, way: Vec3) {
        let (quick, slow) = (self.corrections.0.length(), self.slips.0.length());
        let share = quick / (quick + slow).max(1e-9);
        self.corrections.0 -= way * share;
        self.slips.0 -= way * (1.0 - share);
    }

    /// The way and the turn from the body to what is seen.
    pub fn offset(&self) -> (Vec3, Quat) {
        let turn = self.corrections.1 * self.slips.1;
        (self.corrections.0 + self.slips.0, turn.normalize())
    }
}
