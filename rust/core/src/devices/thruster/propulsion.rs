//! What a ship has to fly with.

use glam::{Mat3, Vec3};

use super::tilt::LEAST_SUPPORT;
use super::{Acceleration, Allocator, Envelope, HalfAxis, ThrusterSettings, TiltResponse};
use crate::body::{BodySnapshot, Pose};
use crate::devices::force::PlacedForce;

/// The share by which turning a figure into the world's axes and back can change it.
const ROUNDING: f32 = 4e-6;

/// A step in s, for figures that do not depend on its length.
const ANY_STEP: f32 = 1.0 / 60.0;

/// A ship's thrusters and gyros, and the body that they move. Vectors are in the body's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Propulsion {
    /// Each thruster at full throttle.
    pub thrusters: Vec<PlacedForce>,
    /// What the reaction wheels give about each of `axes`, in rad/s².
    pub gyro_acceleration: f32,
    /// The axes in which accelerations are asked for and reported.
    pub axes: Mat3,
    /// The body in its own axes. Its mass and inverse inertia count here; its scale and centre of
    /// mass serve to place thrusters.
    pub body: BodySnapshot,
}

impl Default for Propulsion {
    fn default() -> Self {
        Self::new(Vec::new(), 1.0, Mat3::IDENTITY)
    }
}

impl Propulsion {
    /// A ship with no gyros, of `mass` in kg and `inverse_inertia` in 1/(kg·m²).
    pub fn new(thrusters: Vec<PlacedForce>, mass: f32, inverse_inertia: Mat3) -> Self {
        Self {
            thrusters,
            gyro_acceleration: 0.0,
            axes: Mat3::IDENTITY,
            body: BodySnapshot {
                mass,
                inverse_inertia,
                ..BodySnapshot::default()
            },
        }
    }

    /// What the ship can do along and about each of its axes.
    pub fn envelope(&self) -> Envelope {
        Allocator::new(self).envelope()
    }

    /// What the ship can do as it hovers under `gravity` m/s², if these `settings` have it tilt. Its
    /// moves to the sides then count the tilt, and its move down the weight that it lets go.
    pub fn tilting_envelope(&self, settings: &ThrusterSettings, gravity: f32) -> Option<Envelope> {
        let mut allocator = Allocator::new(self);
        let (leverage, mut envelope) = (allocator.leverage(), allocator.envelope());
        let response =
            TiltResponse::of(settings, &leverage, gravity, Default::default(), ANY_STEP)?;
        let hover = leverage.axis * gravity.min(0.999 * leverage.lift);
        for way in HalfAxis::ALL.into_iter().skip(6) {
            envelope.0[way as usize] = allocator.most_turning(hover, way.unit().angular);
        }
        use HalfAxis::*;
        for (moves, turns) in [
            ([Right, Left], [RollLeft, RollRight]),
            ([Back, Forward], [PitchUp, PitchDown]),
        ] {
            if turns.iter().all(|&way| envelope.get(way) > 0.0) {
                moves
                    .iter()
                    .for_each(|&way| envelope.0[way as usize] += response.acceleration);
            }
        }
        envelope.0[Down as usize] = (1.0 - LEAST_SUPPORT) * gravity;
        Some(envelope)
    }

    /// The largest multiple of `wanted` that the ship can give, as [`Allocator::reach`] counts it.
    pub fn reach(&self, wanted: Acceleration) -> f32 {
        let mut allocator = Allocator::default();
        allocator.mount(self);
        allocator.reach(wanted)
    }

    /// Takes in a body given in world axes, and returns whether it differs by more than rounding.
    pub fn weigh(&mut self, body: &BodySnapshot) -> bool {
        let inward = body.pose.rotation.transpose();
        let basis = inward * body.pose.basis;
        let center_of_mass = inward * body.center_of_mass;
        let inverse_inertia = inward * body.inverse_inertia * body.pose.rotation;

        let same = |a: Mat3, b: Mat3| a.abs_diff_eq(b, ROUNDING * a.diagonal().max_element());
        // Jolt works the centre out from world positions, which are coarse far from the origin.
        let blur = ROUNDING * center_of_mass.abs().max_element()
            + f32::EPSILON * body.pose.origin.abs().max_element();
        let known = &self.body;
        let changed = body.mass != known.mass
            || !same(basis, known.pose.basis)
            || !same(inverse_inertia, known.inverse_inertia)
            || !center_of_mass.abs_diff_eq(known.center_of_mass, blur);
        if changed {
            self.body = BodySnapshot {
                pose: Pose {
                    origin: Vec3::ZERO,
                    basis,
                    rotation: Mat3::IDENTITY,
                },
                center_of_mass,
                mass: body.mass,
                inverse_inertia,
                ..BodySnapshot::default()
            };
        }
        changed
    }

    /// The radius of gyration, in m: the length that makes turning comparable with moving.
    pub(super) fn radius(&self) -> f64 {
        let trace = self
            .body
            .inverse_inertia
            .diagonal()
            .as_dvec3()
            .element_sum();
        let radius = (3.0 / (f64::from(self.body.mass) * trace)).sqrt();
        if radius.is_normal() { radius } else { 1.0 }
    }
}
