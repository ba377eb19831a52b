//! How the ground gathers speed beneath a body, so that a drive can go along with it.

use glam::{Quat, Vec3};

use super::Footing;
use super::belief::{LEAP, differ};

/// The hardest that a craft is carried along, in m/s² and rad/s².
const HARDEST: f32 = 50.0;

/// The ground's acceleration in the step to come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surge {
    /// Along the ground, in m/s².
    pub linear: Vec3,
    /// About its normal, in rad/s².
    pub angular: Vec3,
    /// The velocity and the spin that came too suddenly, and are left to later steps.
    owed: [Vec3; 2],
}

impl Surge {
    /// That of ground which keeps its motion.
    pub const NONE: Self = Self {
        linear: Vec3::ZERO,
        angular: Vec3::ZERO,
        owed: [Vec3::ZERO; 2],
    };

    /// The surge that follows on the same ground.
    pub(super) fn next(&self, last: &Footing, now: &Footing, dt: f32) -> Self {
        let (motion, before) = ([now.velocity, now.spin], [last.velocity, last.spin]);
        if (motion == before && *self == Self::NONE) || differ(motion, before, LEAP) {
            return Self::NONE;
        }
        let take = |due: Vec3| {
            let taken = due.clamp_length_max(HARDEST * dt);
            (taken / dt, due - taken)
        };
        let [speed, spin] = self.owed;
        // In a turn, the next step's gain points a little further round than the last one's.
        let turn = Quat::from_scaled_axis(last.spin * dt);
        let speed =
            (speed + turn * (now.velocity - last.velocity)).reject_from_normalized(now.normal);
        let spin = (spin + now.spin - last.spin).project_onto_normalized(now.normal);
        let (linear, speed) = take(speed);
        let (angular, spin) = take(spin);
        Self {
            linear,
            angular,
            owed: [speed, spin],
        }
    }
}
