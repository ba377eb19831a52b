//! Turning a ship in the least time, without overshoot.

use glam::{Quat, Vec3};

use crate::attitude::turn_between;

/// The share of its angular braking that a turn counts on.
const MARGIN: f32 = 0.95;

/// How fast the last of an angle is closed, in 1/s, and the most of it in one step.
const TAIL: (f32, f32) = (30.0, 0.7);

/// A ship that is this near its attitude, in rad, and this slow, in rad/s, is left in peace.
const SETTLED: (f32, f32) = (1e-3, 5e-3);

/// The rate for the coming step, in rad/s, from which `braking` rad/s² just stops in `angle`.
pub(super) fn rate(angle: f32, braking: f32, dt: f32) -> f32 {
    let (braking, size) = (braking * MARGIN, angle.abs());
    let half_step = 0.5 * braking * dt;
    let stopping = (half_step * half_step + 2.0 * braking * size).sqrt() - half_step;
    (stopping.min(size * TAIL.0.min(TAIL.1 / dt))).copysign(angle)
}

/// What is left to turn, as axis × angle in rad.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    /// Brings the first axis onto its direction.
    pub swing: Vec3,
    /// Then brings the second as near to its own as it goes.
    pub twist: Vec3,
}

impl Turn {
    /// Each pair is an axis of the ship and the direction for it, or zero for none. The axes are at
    /// right angles.
    pub fn of((first, direction): (Vec3, Vec3), (second, beside): (Vec3, Vec3)) -> Self {
        let swing = match direction == Vec3::ZERO {
            true => Vec3::ZERO,
            false => turn_between(first, direction, second),
        };
        if beside == Vec3::ZERO {
            return Self::swinging(swing);
        }
        let beside = Quat::from_scaled_axis(-swing) * beside;
        let (sine, cosine) = (second.cross(beside).dot(first), second.dot(beside));
        // Near the first axis, the second has no direction to speak of.
        let weight = (16.0 * (sine * sine + cosine * cosine)).min(1.0);
        Self {
            swing,
            twist: first * (sine.atan2(cosine) * weight * weight),
        }
    }

    /// With no twist.
    pub fn swinging(swing: Vec3) -> Self {
        let twist = Vec3::ZERO;
        Self { swing, twist }
    }

    /// The spin for the coming step. `braking` gives the rad/s² that stop a turn about an axis.
    pub fn spin(&self, braking: impl Fn(Vec3) -> f32, dt: f32) -> Vec3 {
        let whole = self.swing + self.twist;
        let (axis, angle) = whole.normalize_and_length();
        match angle > 0.0 {
            true => axis * rate(angle, braking(axis), dt),
            false => Vec3::ZERO,
        }
    }

    /// Whether a ship with this much `spin` has nothing left to do.
    pub fn is_done(&self, spin: Vec3) -> bool {
        is_done((self.swing + self.twist).length(), spin.length())
    }
}

/// Whether a ship that is `angle` off, and turns at `spin`, has nothing left to do.
pub(super) fn is_done(angle: f32, spin: f32) -> bool {
    angle.abs() < SETTLED.0 && spin.abs() < SETTLED.1
}

/// The angle about `up` from one direction to another, in rad. It is 0 if either lies along `up`.
pub(super) fn yaw_between(from: Vec3, to: Vec3, up: Vec3) -> f32 {
    let (from, to) = (
        from.reject_from_normalized(up),
        to.reject_from_normalized(up),
    );
    match from.length_squared() * to.length_squared() > 1e-8 {
        true => from.cross(to).dot(up).atan2(from.dot(to)),
        false => 0.0,
    }
}
