//! Keeping a ship from tipping under cargo that lies off its centre.
//!
//! Flight assist only damps a spin, so a steady torque would turn the ship for ever. It is learnt
//! as a [`Station`] learns the cargo's weight, and the tilt that it has caused is taken back.

use glam::Vec3;

use super::ThrusterStep;
use crate::body::{BodySnapshot, Wrench};
use crate::property::*;
use crate::response::decay_gain;
use crate::station::{HELD, Station, load_gain};

/// Cargo lies no further than this many radii of gyration from the centre of mass.
const LONGEST_ARM: f32 = 10.0;

/// How fast a tilt is taken back, in 1/s. It is slow, since cargo can multiply a ship's inertia.
const RIGHTING: f32 = 0.5;

/// The most tilt that is taken back, in rad.
const LEASH: f32 = 0.5;

record! {
    /// What a drive has learnt about where its cargo lies. Vectors are in the drive's axes.
    #[derive(Copy)]
    pub struct Balance {
        /// What cancels the cargo's torque, in rad/s².
        trim: Vec3 = Vec3::ZERO, HELD;
        /// The spin that the cargo has left, in rad/s.
        tipping: Vec3 = Vec3::ZERO, HELD;
        /// The tilt that it has left, in rad.
        tilt: Vec3 = Vec3::ZERO, HELD;
    }
    derived {
        /// The spin that the last step should have given.
        expected: Option<Vec3> = None,
    }
}

impl Balance {
    /// Takes in what the last step did, and returns the angular acceleration to add, in rad/s².
    pub(super) fn hold(&mut self, step: &ThrusterStep, station: &Station) -> Vec3 {
        if !station.is_laden() && (self.tilt + self.tipping).length_squared() < 1e-10 {
            *self = Self::default();
            return Vec3::ZERO;
        }
        let ThrusterStep { body, dt, .. } = *step;
        let felt = match self.expected.filter(|_| station.is_laden()) {
            Some(spin) => {
                step.axes.transpose() * (body.spin - spin).reject_from_normalized(body.up) / dt
            }
            None => -self.trim,
        };
        self.tipping += felt * dt;
        self.tilt = (self.tilt + self.tipping * dt).clamp_length_max(LEASH);
        if step.input.angular != Vec3::ZERO {
            (self.tipping, self.tilt) = (Vec3::ZERO, Vec3::ZERO);
        }
        let mobility = body.mass * body.inverse_inertia.diagonal().max_element();
        let most = (station.load * LONGEST_ARM * mobility.sqrt()).max(0.0);
        self.trim = self.trim.lerp(-felt, load_gain(dt)).clamp_length_max(most);

        // The assist damps the tipping as it does any spin.
        let damping = decay_gain(step.settings.angular_response, dt);
        let push = self.trim - self.tilt * damping * RIGHTING.min(0.25 * damping);
        self.tipping += (push - self.tipping * damping) * dt;
        if !self.tipping.is_finite() {
            *self = Self::default();
            return Vec3::ZERO;
        }
        push
    }

    /// Notes where a step's whole `wrench` should take a body whose drive holds station.
    #[inline]
    pub(crate) fn expect(&mut self, held: Option<&BodySnapshot>, wrench: Wrench, dt: f32) {
        self.expected = held.map(|body| {
            let kept = (1.0 - body.angular_damp * dt).max(0.0);
            body.spin * kept + body.inverse_inertia * wrench.torque * dt
        });
    }
}
