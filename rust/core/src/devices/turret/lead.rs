//! Leading a moving target.

use glam::Vec3;

/// A moving point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// In m.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
}

impl Motion {
    /// The same point, `seconds` on.
    pub fn after(self, seconds: f32) -> Self {
        Self {
            position: self.position + self.velocity * seconds,
            ..self
        }
    }

    /// The shot, as a direction times a distance, by which this muzzle hits `target`.
    ///
    /// `speed` 0 is a beam. There is none if the target outruns the shot.
    pub fn lead(self, target: Self, speed: f32) -> Option<Vec3> {
        if speed <= 0.0 {
            return Some(target.position - self.position);
        }
        let offset = (target.position - self.position).as_dvec3();
        let velocity = (target.velocity - self.velocity).as_dvec3();
        let (opening, distance_squared) = (offset.dot(velocity), offset.length_squared());
        let margin = f64::from(speed).powi(2) - velocity.length_squared();
        // This form of the root holds when the two speeds are equal, too.
        let time =
            distance_squared / ((opening * opening + margin * distance_squared).sqrt() - opening);
        Some((offset + velocity * time).as_vec3()).filter(|shot| time > 0.0 && shot.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moving(position: Vec3, velocity: Vec3) -> Motion {
        Motion { position, velocity }
    }

    #[test]
    fn a_crossing_target_is_led_by_a_three_four_five_triangle() {
        for shared in [Vec3::ZERO, Vec3::new(70.0, -20.0, 5.0)] {
            let target = moving(Vec3::NEG_Z * 80.0, Vec3::X * 30.0 + shared);
            let shot = moving(Vec3::ZERO, shared).lead(target, 50.0).unwrap();
            assert!(shot.abs_diff_eq(Vec3::new(60.0, 0.0, -80.0), 1e-3));
        }
    }

    #[test]
    fn a_fast_target_can_be_met_but_not_caught() {
        let lead = |speed| Motion::default().lead(moving(Vec3::X * 90.0, Vec3::X * speed), 10.0);
        assert!(lead(-20.0).unwrap().abs_diff_eq(Vec3::X * 30.0, 1e-3));
        assert!(lead(-10.0).unwrap().abs_diff_eq(Vec3::X * 45.0, 1e-3));
        assert_eq!((lead(10.0), lead(20.0)), (None, None));
    }

    #[test]
    fn a_beam_needs_no_lead() {
        let target = moving(Vec3::X, Vec3::Y * 100.0);
        assert_eq!(Motion::default().lead(target, 0.0), Some(Vec3::X));
    }
}
