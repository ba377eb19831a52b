//! The gyroscopic torque, which neither engine has.
//!
//! An engine turns a body by its new spin for a whole step, so a spin belongs to the attitude half a
//! step back. The new spin `ω′` is the one that keeps the angular momentum from one such moment to
//! the next: `turn(ω′·dt/2)·I·ω′ = turn(−ω·dt/2)·I·ω`. That is symmetric in time, so the energy does
//! not drift either.

use glam::{DMat3, DQuat, DVec3, Vec3};

use super::BodySnapshot;

/// A slower spin, in rad/s, is left alone, so that a body at rest can sleep.
const STILL: f32 = 1e-4;

/// Of Newton's method.
const ROUNDS: usize = 4;

impl BodySnapshot {
    /// The torque that makes a free body tumble for a step of `dt`, in N·m. A locked body gets none.
    pub fn gyroscopic_torque(&self, dt: f32) -> Vec3 {
        let inverse = self.inverse_inertia.as_dmat3();
        let size = inverse.diagonal().max_element();
        if self.spin.length() < STILL || inverse.determinant() <= 1e-12 * size.powi(3) {
            return Vec3::ZERO;
        }
        let (inertia, spin, half) = (inverse.inverse(), self.spin.as_dvec3(), f64::from(dt) / 2.0);
        let back = |spin: DVec3| DQuat::from_scaled_axis(spin * -half);
        let (momentum, mut next) = (back(spin) * (inertia * spin), spin);
        for _ in 0..ROUNDS {
            let wanted = back(next) * momentum;
            let [x, y, z] = DVec3::AXES.map(|axis| wanted.cross(axis) * half);
            next += (inertia - DMat3::from_cols(x, y, z)).inverse() * (wanted - inertia * next);
        }
        let torque = (inertia * (next - spin) / f64::from(dt)).as_vec3();
        if torque.is_finite() {
            torque
        } else {
            Vec3::ZERO
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;
    use crate::body::Wrench;

    fn tumble(inertia: Vec3, spin: Vec3, dt: f32, seconds: f32) -> BodySnapshot {
        let mut body = BodySnapshot {
            spin,
            inverse_inertia: Mat3::from_diagonal(inertia.recip()),
            ..BodySnapshot::default()
        };
        for _ in 0..(seconds / dt).round() as u32 {
            let (force, torque) = (Vec3::ZERO, body.gyroscopic_torque(dt));
            body.advance(Wrench { force, torque }, dt);
        }
        body
    }

    #[test]
    fn a_symmetric_top_precesses_at_eulers_rate() {
        // In the body's axes the spin circles at (2 − 1)/1 × 1.5 rad/s.
        let body = tumble(
            Vec3::new(1.0, 1.0, 2.0),
            Vec3::new(0.3, 0.0, 1.5),
            1.0 / 120.0,
            4.0,
        );
        let expected = Vec3::new(0.3 * 6_f32.cos(), 0.3 * 6_f32.sin(), 1.5);
        assert!((body.pose.rotation.transpose() * body.spin).abs_diff_eq(expected, 1e-3));
    }

    #[test]
    fn a_fast_and_slender_body_keeps_its_energy() {
        let (inertia, spin) = (Vec3::new(1e9, 1e7, 1.005e9), Vec3::new(4.0, 6.0, 1.0));
        let body = tumble(inertia, spin, 1.0 / 30.0, 20.0);
        let now = body.pose.rotation.transpose() * body.spin;
        assert!((now.dot(inertia * now) / spin.dot(inertia * spin) - 1.0).abs() < 0.005);
    }

    #[test]
    fn a_locked_body_gets_no_torque() {
        let inertia = Vec3::new(f32::INFINITY, 1.0, 2.0);
        assert_eq!(tumble(inertia, Vec3::ONE, 0.1, 0.1).spin, Vec3::ONE);
    }
}
