//! The ground beneath a body's pads, taken as a whole.

use glam::Vec3;

use super::{Support, Surge};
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
    /// The ground's own velocity at the body's centre of mass, in m/s.
    pub velocity: Vec3,
    /// The ground's own spin, in rad/s.
    pub spin: Vec3,
}

impl Footing {
    /// The acceleration that it takes to follow the ground at `velocity`, in m/s². It is positive in
    /// a hollow, such as a loop, and negative over a crest.
    pub fn bend(&self, velocity: Vec3) -> f32 {
        (self.velocity - velocity).dot(self.curve.cross(self.normal))
    }
}

/// What a body's pads carry from step to step together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// None in the air.
    pub footing: Option<Footing>,
    /// Still, and in balance over still ground, as of the last step.
    pub resting: bool,
    /// How that ground gathers speed.
    pub surge: Surge,
    /// The most that the pads can pull the body toward it with, in m/s².
    pub adhesion: f32,
}

impl Stance {
    /// Takes in the ground that the pads find `dt` seconds after the last.
    pub fn follow(&mut self, pads: &[Support], dt: f32) {
        let (mut normal, mut velocity, mut spin) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
        let (mut count, mut familiar) = (0.0, true);
        let carriers = pads.iter().filter(|pad| pad.carries);
        for (pad, ground) in carriers.filter_map(|pad| Some((pad, pad.foothold()?))) {
            normal += ground.normal;
            velocity += pad.drift(ground, dt);
            spin += ground.spin;
            count += 1.0;
            familiar &= pad.familiar;
        }
        self.adhesion = pads.iter().map(|pad| pad.share * pad.adhesion()).sum();
        let last = self.footing;
        self.footing = normal.try_normalize().map(|normal| Footing {
            normal,
            curve: last.map_or(Vec3::ZERO, |last| {
                let turned = last.normal.cross(normal) - last.curve * dt;
                last.curve + turned * decay_gain(CURVE_RESPONSE, dt)
            }),
            velocity: velocity / count,
            spin: spin / count,
        });
        self.surge = match (self.footing, last) {
            (Some(now), Some(last)) if familiar => self.surge.next(&last, &now, dt),
            _ => Surge::NONE,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::Pose;
    use crate::body::simulation::{DT, assert_close, assert_near, test_body};
    use crate::devices::pad::{Contact, PadSettings};
    use glam::Mat3;

    fn pad(distance: f32, normal: Vec3, velocity: Vec3) -> Support {
        Support {
            contact: Some(Contact {
                distance,
                normal,
                velocity,
                ..Contact::default()
            }),
            ..Support::new(PadSettings::default(), &Pose::IDENTITY, &test_body())
        }
    }

    #[test]
    fn the_footing_is_the_mean_of_the_ground_that_carriers_reach() {
        let pads = [
            pad(1.0, Vec3::new(0.6, 0.8, 0.0), Vec3::X * 6.0),
            pad(1.4, Vec3::new(-0.6, 0.8, 0.0), Vec3::Z * 10.0),
            pad(1.6, Vec3::X, Vec3::ONE),
            Support {
                carries: false,
                ..pad(1.0, Vec3::X, Vec3::ONE)
            },
        ];
        let mut stance = Stance::default();
        stance.follow(&pads, DT);
        let footing = stance.footing.unwrap();
        assert_close(footing.normal, Vec3::Y);
        assert_close(footing.velocity, [3.0, 0.0, 5.0]);
        stance.follow(&pads[2..], DT);
        assert_eq!(stance.footing, None);
    }

    #[test]
    fn a_jolt_is_followed_over_several_steps_and_new_ground_not_at_all() {
        for (familiar, gained) in [(true, 5.0), (false, 0.0)] {
            let (mut stance, mut sum) = (Stance::default(), Vec3::ZERO);
            stance.follow(&[pad(1.0, Vec3::Y, Vec3::ZERO)], DT);
            let moving = Support {
                familiar,
                ..pad(1.0, Vec3::Y, Vec3::X * 5.0)
            };
            for _ in 0..30 {
                stance.follow(&[moving], DT);
                assert!(stance.surge.linear.length() < 50.1);
                sum += stance.surge.linear * DT;
            }
            assert_close(sum, Vec3::X * gained);
            assert_close(stance.footing.unwrap().velocity, Vec3::X * 5.0);
        }
    }

    #[test]
    fn a_loop_and_a_crest_demand_speed_squared_over_radius() {
        // 30 m/s round 20 m, on a track that itself moves.
        let drift = Vec3::new(4.0, 5.0, 0.0);
        for (rate, demand) in [(1.5, 45.0), (-1.5, -45.0)] {
            let (mut stance, mut turn) = (Stance::default(), Mat3::IDENTITY);
            for step in 0..120 {
                turn = Mat3::from_rotation_z(rate * DT * step as f32);
                stance.follow(&[pad(1.0, turn.y_axis, drift)], DT);
            }
            let footing = stance.footing.unwrap();
            assert_close(footing.curve, Vec3::Z * rate);
            assert_near(footing.bend(drift + turn.x_axis * 30.0), demand, 0.01);
        }
    }
}
