//! Keeping a ship from tipping under cargo that lies off its centre.
//!
//! Flight assist only damps a spin, so a steady torque would turn the ship for ever. It is learnt
//! as a [`Station`](crate::station::Station) learns the cargo's weight.

use glam::{Mat3, Vec3};

use crate::body::{BodySnapshot, Wrench};
use crate::property::*;
use crate::station::{HELD, load_gain};

/// Cargo lies no further than this many radii of gyration from the centre of mass.
const LONGEST_ARM: f32 = 10.0;

record! {
    /// What a drive has learnt about where its cargo lies.
    #[derive(Copy)]
    pub struct Balance {
        /// What cancels the cargo's torque, about the drive's axes, in rad/s².
        trim: Vec3 = Vec3::ZERO, HELD;
    }
    derived {
        /// The spin that the last step should have given.
        expected: Option<Vec3> = None,
    }
}

impl Balance {
    /// Takes in what the last step did to `body`, under a `load` in m/s². The drive has these `axes`
    /// in the world.
    pub(super) fn observe(&mut self, body: &BodySnapshot, axes: Mat3, load: f32, dt: f32) {
        if let Some(expected) = self.expected.take() {
            let tipping = ((expected - body.spin) / dt).reject_from_normalized(body.up);
            self.trim = self.trim.lerp(axes.transpose() * tipping, load_gain(dt));
        }
        let mobility = body.mass * body.inverse_inertia.diagonal().max_element();
        let most = (load * LONGEST_ARM * mobility.sqrt()).max(0.0);
        self.trim = Some(self.trim.clamp_length_max(most))
            .filter(|trim| trim.is_finite())
            .unwrap_or_default();
    }

    /// Notes where a step's whole `wrench` should take a body that carries cargo.
    #[inline]
    pub(crate) fn expect(&mut self, laden: Option<&BodySnapshot>, wrench: Wrench, dt: f32) {
        self.expected = laden.map(|body| {
            let kept = (1.0 - body.angular_damp * dt).max(0.0);
            body.spin * kept + body.inverse_inertia * wrench.torque * dt
        });
    }
}
