//! Turning one direction onto another.

use glam::Vec3;

/// The shortest turn from one unit vector to another, as axis × angle in radians.
///
/// Opposite vectors turn about `fallback`, a unit vector at right angles to them. A bare cross
/// product would vanish there and leave an inverted ship inverted.
pub fn turn_between(from: Vec3, to: Vec3, fallback: Vec3) -> Vec3 {
    let cross = from.cross(to);
    let (sine, cosine) = (cross.length(), from.dot(to));
    match (sine > 1e-4, cosine > 0.0) {
        (true, _) => cross * (sine.atan2(cosine) / sine),
        (false, true) => cross,
        (false, false) => fallback * std::f32::consts::PI,
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    #[test]
    fn the_turn_grows_with_the_angle_all_the_way_round() {
        assert_eq!(turn_between(Vec3::Y, Vec3::Y, Vec3::X), Vec3::ZERO);
        assert!(turn_between(Vec3::X, Vec3::Y, Vec3::Y).abs_diff_eq(Vec3::Z * FRAC_PI_2, 1e-6));
        let far = Vec3::new(2.5_f32.cos(), 2.5_f32.sin(), 0.0);
        assert!(turn_between(Vec3::X, far, Vec3::Y).abs_diff_eq(Vec3::Z * 2.5, 1e-5));
        assert_eq!(turn_between(Vec3::Y, Vec3::NEG_Y, Vec3::X), Vec3::X * PI);
    }
}
