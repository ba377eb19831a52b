//! The ground beneath a body's pads, taken as a whole.

use glam::Vec3;

use super::Support;
use crate::response::decay_gain;

/// How fast the estimate of the ground's curve follows it, in 1/s. A track is made of flat facets,
/// so its normal turns in jumps.
const CURVE_RESPONSE: f32 = 20.0;

/// The mean of the ground that the pads stand on. Vectors are in world axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// A unit vector.
    pub normal: Vec3,
    /// How fast `normal` turns as the body travels, in rad/s.
    pub curve: Vec3,
    /// The ground's own velocity, in m/s.
    pub velocity: Vec3,
    /// The ground's own spin, in rad/s.
    pub spin: Vec3,
}

impl Footing {
    /// The acceleration that it takes to follow a hollow, such as a loop, at `velocity`, in m/s².
    pub fn bend(&self, velocity: Vec3) -> f32 {
        (self.velocity - velocity)
            .dot(self.curve.cross(self.normal))
            .max(0.0)
    }
}

/// What a body's pads carry from step to step together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// None in the air.
    pub footing: Option<Footing>,
    /// Still, and in balance over still ground, as of the last step.
    pub resting: bool,
}

impl Stance {
    /// Takes in the ground that the pads find `dt` seconds after the last.
    pub fn follow(&mut self, pads: &[Support], dt: f32) {
        let (mut normal, mut velocity, mut spin) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        let mut count = 0.0;
        let carriers = pads.iter().filter(|pad| pad.carries);
        for ground in carriers.filter_map(Support::ground) {
            normal += ground.normal;
            velocity += ground.velocity;
            spin += ground.spin;
            count += 1.0;
        }
        self.footing = normal.try_normalize().map(|normal| Footing {
            normal,
            curve: self.footing.map_or(Vec3::ZERO, |last| {
                let turned = last.normal.cross(normal) - last.curve * dt;
                last.curve + turned * decay_gain(CURVE_RESPONSE, dt)
            }),
            velocity: velocity / count,
            spin: spin / count,
        });
    }
}
