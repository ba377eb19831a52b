//! A lone body in flight, for testing laws against closed forms.

use glam::{Mat3, Vec3};

use super::{BodySnapshot, STANDARD_GRAVITY, Wrench};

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
        body.advance(wrench, DT);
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
