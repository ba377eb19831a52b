//! The level axes that a tilting ship's input goes by.
//!
//! A pitched ship that rolls changes its heading a little. At speed that would swing the wanted
//! velocity, which asks for more roll, and the ship would weave. So the axes turn at once only with
//! the yaw that was asked for, and follow the rest slowly.

use glam::{Mat3, Quat, Vec3};

use crate::attitude::turn_between;
use crate::property::*;
use crate::station::HELD;

/// The axes are never further than this from the ship's own heading, in rad.
const LEASH: f32 = 0.3;

record! {
    /// The heading that a tilting ship flies by.
    #[derive(Copy)]
    pub struct Heading {
        /// Its +Z in the world, or zero for the ship's own.
        astern: Vec3 = Vec3::ZERO, HELD;
    }
}

impl Heading {
    /// The level axes in the world, for a drive with these `axes`.
    pub fn axes(&self, axes: Mat3, up: Vec3) -> Mat3 {
        let own = level_axes(axes, up);
        let turn = Quat::from_axis_angle(up, self.offset(own, up));
        Mat3::from_quat(turn) * own
    }

    /// Moves on by a step, in which the ship was told to `turn` by this many rad and the axes close
    /// this `share` of what else lies between them and its own.
    pub(super) fn advance(&mut self, axes: Mat3, up: Vec3, turn: f32, share: f32) {
        let own = level_axes(axes, up);
        let angle = turn + self.offset(own, up) * (1.0 - share);
        let astern = Quat::from_axis_angle(up, angle) * own.z_axis;
        self.astern = if astern.is_finite() {
            astern
        } else {
            Vec3::ZERO
        };
    }

    /// The turn about `up` from the ship's `own` level axes to these, in rad.
    fn offset(&self, own: Mat3, up: Vec3) -> f32 {
        let (sine, cosine) = (
            own.z_axis.cross(self.astern).dot(up),
            own.z_axis.dot(self.astern),
        );
        match cosine > 0.0 {
            true => sine.atan2(cosine).clamp(-LEASH, LEASH),
            false => 0.0,
        }
    }
}

/// The axes that a drive would have if it were levelled by the shortest way.
pub(super) fn level_axes(axes: Mat3, up: Vec3) -> Mat3 {
    let turn = turn_between(axes.y_axis, up, axes.z_axis);
    Mat3::from_quat(Quat::from_scaled_axis(turn)) * axes
}
