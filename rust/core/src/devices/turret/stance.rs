//! Where a turret will stand in the next step.

use glam::{Mat3, Quat, Vec3};

use super::Motion;
use crate::devices::weapon::JUMP;

/// A turret's base in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub(super) pivot: Motion,
    /// Its axes at rest.
    pub(super) rest: Mat3,
}

impl Stance {
    /// A step later, going by its body's velocity and spin alone.
    pub(super) fn coasted(self, spin: Vec3, dt: f32) -> Self {
        Self {
            pivot: self.pivot.after(dt),
            rest: Mat3::from_quat(Quat::from_scaled_axis(spin * dt)) * self.rest,
        }
    }

    /// The same `coasted` stance, if what made this one differ from `expected` goes on: thrust, or a
    /// script that moves its body or its mount.
    pub(super) fn next(self, expected: Option<Self>, coasted: Self, dt: f32) -> Self {
        let mut next = coasted;
        let is_near = |it: &Self| it.pivot.position.distance(self.pivot.position) < JUMP * dt;
        if let Some(expected) = expected.filter(is_near) {
            next.pivot.position += self.pivot.position - expected.pivot.position;
            next.pivot.velocity += self.pivot.velocity - expected.pivot.velocity;
            next.rest = self.rest * expected.rest.transpose() * next.rest;
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_no_velocity_tells_of_goes_on_unless_it_was_a_jump() {
        let at = |x: f32, turn: f32| Stance {
            pivot: Motion {
                position: Vec3::X * x,
                velocity: Vec3::ZERO,
            },
            rest: Mat3::from_rotation_y(turn),
        };
        for (x, then) in [(2.0, 4.0), (900.0, 900.0)] {
            let next = at(x, 0.1).next(Some(at(0.0, 0.0)), at(x, 0.1), 0.01);
            let turn = if then == x { 0.1 } else { 0.2 };
            assert_eq!(next.pivot.position.x, then);
            assert!(next.rest.abs_diff_eq(Mat3::from_rotation_y(turn), 1e-6));
        }
    }
}
