//! How the ground gathers speed beneath a body, so that a drive can go along with it.

use glam::{Quat, Vec3};

use super::Footing;

/// The hardest that a craft is carried along, in m/s² and rad/s².
const HARDEST: f32 = 50.0;

/// Ground that gains this many m/s in one step has been teleported, which must not throw the craft.
pub(super) const LEAP: f32 = 100.0;

/// The same in rad/s.
const TWIST: f32 = 20.0;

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

    /// The surge that follows on the same ground. A teleport is taken out of `now`.
    pub(super) fn next(&self, last: &Footing, now: &mut Footing, dt: f32) -> Self {
        if (now.velocity, now.spin) == (last.velocity, last.spin) && *self == Self::NONE {
            return Self::NONE;
        }
        let take = |value: &mut Vec3, last: Vec3, due: Vec3, leap: f32| {
            let taken = due.clamp_length_max(HARDEST * dt);
            if value.distance(last) > leap {
                *value = last + taken;
                return (taken / dt, Vec3::ZERO);
            }
            (taken / dt, due - taken)
        };
        let [speed, spin] = self.owed;
        // In a turn, the next step's gain points a little further round than the last one's.
        let turn = Quat::from_scaled_axis(last.spin * dt);
        let speed =
            (speed + turn * (now.velocity - last.velocity)).reject_from_normalized(now.normal);
        let spin = (spin + now.spin - last.spin).project_onto_normalized(now.normal);
        let (linear, speed) = take(&mut now.velocity, last.velocity, speed, LEAP);
        let (angular, spin) = take(&mut now.spin, last.spin, spin, TWIST);
        Self {
            linear,
            angular,
            owed: [speed, spin],
        }
    }
}
