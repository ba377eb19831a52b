//! Keeping a ship from tipping under cargo that lies off its centre.
//!
//! Flight assist only damps a spin, so a steady torque would turn the ship for ever. It is learnt
//! as a [`Station`] learns the cargo's weight, and the tilt that it has caused is taken back.

use glam::{Mat3, Quat, Vec3};

use super::ThrusterStep;
use crate::body::{BodySnapshot, Wrench};
use crate::property::*;
use crate::response::decay_gain;
use crate::station::{HELD, LIGHTEST, Station, load_gain};

/// Cargo lies no further than this many radii of gyration from the centre of mass.
const LONGEST_ARM: f32 = 10.0;

/// How fast a tilt is taken back, in 1/s. It is slow, since cargo can multiply a ship's inertia.
const RIGHTING: f32 = 0.5;

/// The most tilt that is taken back, in rad.
const LEASH: f32 = 0.5;

/// How fast a load is forgotten, in 1/s. Cargo that swings high weighs nothing, and still pulls.
const FORGETTING: f32 = 1.0;

/// A body that turns this many rad/s faster than it spins has been teleported.
const SLIP: f32 = 0.1;

record! {
    /// What a drive has learnt about where its cargo lies. Vectors are in the drive's axes.
    #[derive(Copy)]
    pub struct Balance {
        /// The station's load at its recent heaviest, in m/s².
        burden: f32 = 0.0, HELD.within(0.0, 1e6);
        /// What cancels the cargo's torque, in rad/s².
        trim: Vec3 = Vec3::ZERO, HELD;
        /// The spin that the cargo has left, in rad/s.
        tipping: Vec3 = Vec3::ZERO, HELD;
        /// The tilt that it has left, in rad.
        tilt: Vec3 = Vec3::ZERO, HELD;
    }
    derived {
        /// The spin that the last step should have given, and the body's axes before it.
        expected: Option<(Vec3, Mat3)> = None,
    }
}

impl Balance {
    /// Takes in what the last step did, and returns the angular acceleration to add, in rad/s².
    pub(super) fn hold(&mut self, step: &ThrusterStep, station: &Station) -> Vec3 {
        let ThrusterStep { body, dt, .. } = *step;
        self.burden = station.load.max(self.burden / (1.0 + FORGETTING * dt));
        let laden = self.burden > LIGHTEST;
        if !laden && (self.tilt + self.tipping).length_squared() < 1e-10 {
            *self = Self::default();
            return Vec3::ZERO;
        }
        let across_up = |it: Vec3| step.axes.transpose() * it.reject_from_normalized(body.up);
        let mut felt = -self.trim;
        if let Some((spin, axes)) = self.expected.filter(|_| laden) {
            felt = across_up(body.spin - spin) / dt;
            // Jolt mends a stretched joint by turning its bodies, which no spin tells of.
            let turn = Quat::from_mat3(&(body.pose.rotation * axes.transpose()));
            let slip = across_up(turn.to_scaled_axis() - body.spin * dt);
            if slip.length() < SLIP * dt {
                self.tilt += slip;
            }
        }
        // Both stay as they are in the world while the ship yaws.
        let yaw = Quat::from_rotation_y(-body.spin.dot(step.axes.y_axis) * dt);
        self.tipping = yaw * self.tipping + felt * dt;
        self.tilt = (yaw * self.tilt + self.tipping * dt).clamp_length_max(LEASH);
        if step.input.angular.with_y(0.0) != Vec3::ZERO {
            (self.tipping, self.tilt) = (Vec3::ZERO, Vec3::ZERO);
        }
        let mobility = body.mass * body.inverse_inertia.diagonal().max_element();
        let most = (self.burden * LONGEST_ARM * mobility.sqrt()).max(0.0);
        self.trim = self.trim.lerp(-felt, load_gain(dt)).clamp_length_max(most);

        let damping = decay_gain(step.settings.angular_response, dt);
        let push = self.trim - (self.tipping + self.tilt * RIGHTING.min(0.25 * damping)) * damping;
        if !push.is_finite() {
            *self = Self::default();
            return Vec3::ZERO;
        }
        push
    }

    /// The same for a law that keeps the ship level itself, and needs only the cargo's torque cancelled.
    pub(super) fn trim_alone(&mut self, step: &ThrusterStep, station: &Station) -> Vec3 {
        // Cargo hangs along the thrust of a ship that tilts to move, and not along gravity.
        let up = step.axes.y_axis;
        let body = &BodySnapshot { up, ..*step.body };
        self.hold(&ThrusterStep { body, ..*step }, station);
        (self.tipping, self.tilt) = (Vec3::ZERO, Vec3::ZERO);
        self.trim
    }

    /// The spin of a ship with these `axes` that is the cargo's doing. The assist is not to see it.
    pub(super) fn tipping(&self, axes: Mat3) -> Vec3 {
        axes * self.tipping
    }

    /// The direction in the drive's axes that `input` would have if the ship were not tilted, a step
    /// of `dt` after the last.
    pub(super) fn righted(&self, input: Vec3, dt: f32) -> Vec3 {
        match self.tilt == Vec3::ZERO {
            true => input,
            false => Quat::from_scaled_axis(-self.tilt - self.tipping * dt) * input,
        }
    }

    /// Takes in that the drive has given this much of the push, in rad/s².
    pub(super) fn given(&mut self, push: Vec3, dt: f32) {
        self.tipping += push * dt;
    }

    /// Notes where a step's whole `wrench` should take a body whose drive holds station.
    #[inline]
    pub(crate) fn expect(&mut self, held: Option<&BodySnapshot>, wrench: Wrench, dt: f32) {
        self.expected = held.map(|body| {
            let kept = (1.0 - body.angular_damp * dt).max(0.0);
            let spin = body.spin * kept + body.inverse_inertia * wrench.torque * dt;
            (spin, body.pose.rotation)
        });
    }
}
