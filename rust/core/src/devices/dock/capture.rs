//! When one port catches another.

use std::f64::consts::FRAC_PI_2;

use glam::Vec3;

use super::Seating;
use crate::property::*;

/// Ports that part faster than this, in m/s, are not caught.
const PARTING: f32 = 0.05;

record! {
    /// How exactly a ship has to be flown to a port. Of two ports' figures, the stricter counts.
    #[derive(Copy)]
    pub struct Capture {
        /// How near another port has to come to be caught, in m.
        distance: f32 = 0.5,
            SETTING.named("capture_distance").group("Capture").within(0.01, 1e4)
                .slider(0.01, 5.0, 0.01).unit("m");
        /// The fastest that it may move as seen from this one, in m/s.
        speed: f32 = 1.0,
            SETTING.named("capture_speed").group("Capture").within(0.01, 1e4)
                .slider(0.01, 10.0, 0.01).unit("m/s");
        /// How far it may be from facing this one squarely. Its roll does not matter.
        angle: f32 = 15_f32.to_radians(),
            SETTING.named("capture_angle").group("Capture").within(0.01, FRAC_PI_2)
                .angular().slider(1.0, 90.0, 0.1);
    }
}

impl Capture {
    /// What this port and `other` both allow.
    pub fn with(self, other: Self) -> Self {
        Self {
            distance: self.distance.min(other.distance),
            speed: self.speed.min(other.speed),
            angle: self.angle.min(other.angle),
        }
    }

    /// Whether it catches a port that lies at `seating` and moves at `velocity`, in this one's axes.
    pub fn catches(&self, seating: &Seating, velocity: Vec3) -> bool {
        seating.offset.length() <= self.distance
            && seating.tilt() <= self.angle
            && velocity.length() <= self.speed
            && -velocity.z <= PARTING
    }

    /// Whether a port that has been let go, and lies at `seating`, may be caught again.
    pub fn is_clear_of(&self, seating: &Seating) -> bool {
        seating.offset.length() > 2.0 * self.distance
    }
}
