//! Which way is up.

use glam::Vec3;

/// The gravity under which a rocket's thrust and drag are stated, in m/s².
pub const STANDARD_GRAVITY: f32 = 9.81;

/// Weaker gravity than this, in m/s², has no usable direction.
const WEIGHTLESS: f32 = 1e-4;

/// Up turning faster than this, in rad/s, is a step into another field, not a planet's curve.
const FASTEST_CURVE: f32 = 3.0;

/// The direction that opposes gravity, followed from step to step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertical {
    /// A unit vector. In zero gravity it keeps its last value.
    pub up: Vec3,
    /// How fast `up` turns as the body rounds a planet, in rad/s.
    pub spin: Vec3,
}

impl Default for Vertical {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            spin: Vec3::ZERO,
        }
    }
}

impl Vertical {
    /// Takes in the gravity felt `dt` seconds after the last.
    #[inline]
    pub fn follow(&mut self, gravity: Vec3, dt: f32) {
        let strength = gravity.length();
        let up = if strength > WEIGHTLESS && strength.is_finite() {
            -gravity / strength
        } else {
            self.up
        };
        let spin = self.up.cross(up) / dt;
        let curves = self.up.dot(up) > 0.0 && spin.length_squared() < FASTEST_CURVE * FASTEST_CURVE;
        *self = Self {
            up,
            spin: if curves { spin } else { Vec3::ZERO },
        };
    }

    /// Where up will be in `time` seconds, for times of about a step.
    #[inline]
    pub fn ahead(&self, time: f32) -> Vec3 {
        (self.up + self.spin.cross(self.up) * time).normalize_or(self.up)
    }
}

/// The seconds that a body let go in `gravity` needs to fall too fast to count as resting.
pub fn time_to_start_falling(gravity: Vec3) -> f32 {
    const CLEARLY_MOVING: f32 = 0.3;
    const LONGEST: f32 = 10.0;
    let strength = gravity.length();
    if strength > WEIGHTLESS {
        (CLEARLY_MOVING / strength).min(LONGEST)
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_opposes_gravity_and_outlasts_it() {
        let mut vertical = Vertical::default();
        vertical.follow(Vec3::X * 3.0, 0.01);
        assert_eq!(
            vertical,
            Vertical {
                up: Vec3::NEG_X,
                spin: Vec3::ZERO
            }
        );
        vertical.follow(Vec3::ZERO, 0.01);
        assert_eq!(vertical.up, Vec3::NEG_X);
    }

    #[test]
    fn a_slow_turn_of_gravity_is_a_curve_that_carries_on() {
        let at = |angle: f32| Vec3::new(-angle.sin(), angle.cos(), 0.0);
        let mut vertical = Vertical::default();
        vertical.follow(at(0.005) * -9.8, 0.01);
        assert!(vertical.spin.abs_diff_eq(Vec3::Z * 0.5, 1e-3));
        assert!(vertical.ahead(0.01).abs_diff_eq(at(0.01), 1e-5));
    }

    #[test]
    fn a_fall_takes_longer_to_start_in_weak_gravity() {
        assert!((time_to_start_falling(Vec3::Y * 1.5) - 0.2).abs() < 1e-6);
        assert_eq!(time_to_start_falling(Vec3::Y * 0.001), 10.0);
        assert_eq!(time_to_start_falling(Vec3::ZERO), 0.0);
    }
}
