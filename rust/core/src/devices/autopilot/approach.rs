//! Closing a gap in the least time that still stops at its end.

use glam::Vec3;

/// The line to a goal that is passed closely swings faster than any ship could follow. It is led for
/// at up to this many rad/s for each m/s.
const FASTEST_SWING: f32 = 1.0;

/// How a ship can close a gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    /// In m/s².
    pub braking: f32,
    /// In s.
    pub lag: f32,
    /// In m/s.
    pub top_speed: f32,
}

impl Approach {
    /// The speed at `distance` if there were no top speed, and how it grows with the distance.
    fn profile(&self, distance: f32) -> (f32, f32) {
        let knee = self.braking * self.lag;
        if distance <= knee * self.lag {
            return (distance / self.lag, 1.0 / self.lag);
        }
        let speed = (2.0 * self.braking * distance - knee * knee)
            .max(1e-12)
            .sqrt();
        (speed, self.braking / speed)
    }

    /// The velocity for a ship that is `gap` short of its goal and moves at `velocity`, and how that
    /// changes as it does. All are as seen from the goal.
    pub fn close(&self, gap: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        let (way, distance) = gap.normalize_and_length();
        if distance < 1e-6 {
            return (Vec3::ZERO, -velocity / self.lag);
        }
        let (free, slope) = self.profile(distance);
        let (speed, closing) = (free.min(self.top_speed), velocity.dot(way));
        // A ship at its top speed starts to brake as early as one that lags behind the curve.
        let slowing = (slope * closing.max(0.0) - (free - speed) / self.lag).max(0.0);
        let swing = (velocity - way * closing) * (speed / distance).min(FASTEST_SWING);
        (way * speed, -way * slowing - swing)
    }
}
