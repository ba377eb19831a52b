//! A lone body's equations of motion, for testing laws against closed forms.

use glam::{Mat3, Vec3};

use super::{BodySnapshot, Pose, STANDARD_GRAVITY, Wrench};

/// The step that the core's tests run at, in s.
pub const DT: f32 = 1.0 / 120.0;

/// A 500 kg body at rest under standard gravity, with Godot's default damping.
pub fn test_body() -> BodySnapshot {
    BodySnapshot {
        mass: 500.0,
        inverse_inertia: Mat3::from_diagonal(Vec3::splat(1.0 / 300.0)),
        gravity: Vec3::NEG_Y * STANDARD_GRAVITY,
        linear_damp: 0.1,
        angular_damp: 0.1,
        ..BodySnapshot::default()
    }
}

/// Moves `body` on by `seconds`, asking `law` for the wrench before each step.
pub fn simulate(
    body: &mut BodySnapshot,
    seconds: f32,
    mut law: impl FnMut(&BodySnapshot) -> Wrench,
) {
    for _ in 0..(seconds / DT).round() as u32 {
        let wrench = law(body);
        body.velocity = body.velocity * (1.0 - body.linear_damp * DT)
            + (body.gravity + wrench.force / body.mass) * DT;
        body.spin =
            body.spin * (1.0 - body.angular_damp * DT) + body.inverse_inertia * wrench.torque * DT;
        let turn = Mat3::from_quat(glam::Quat::from_scaled_axis(body.spin * DT));
        body.pose = Pose::new(
            turn * body.pose.rotation,
            body.pose.origin + body.velocity * DT,
        );
    }
}

/// Fails unless `actual` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Fails unless each component of `actual` is within a thousandth of `expected`.
#[track_caller]
pub fn assert_close(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(
        actual.abs_diff_eq(expected, 1e-3),
        "{actual} is not {expected}"
    );
}
