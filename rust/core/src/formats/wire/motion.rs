//! A body's motion in about 26 bytes.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec3, Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::replica::Sample;

/// The steps in a metre, in a m/s and in a rad/s.
const STEPS: [f32; 3] = [512.0, 64.0, 128.0];

/// Each of a rotation's three smallest components has 15 bits, and this is their zero.
const MIDDLE: u64 = (1 << 14) - 1;

/// A [`Sample`] rounded to 2 mm and 0.005°, without its time and its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The position, the velocity and the spin.
    vectors: [[i32; 3]; 3],
    rotation: [u8; 6],
}

impl Motion {
    /// `None` for a body that is too far out or too fast to be told so.
    pub fn of(sample: &Sample) -> Option<Self> {
        let vectors = [sample.position, sample.velocity, sample.spin];
        let vectors = [0, 1, 2].map(|it| (vectors[it] * STEPS[it]).round());
        let fits = vectors.iter().all(|it| it.abs().max_element() < 2e9);
        fits.then(|| Self {
            vectors: vectors.map(|it| it.as_ivec3().to_array()),
            rotation: squeeze(sample.rotation),
        })
    }

    /// The sample at `time`. Any bytes give a sound one.
    pub fn at(&self, time: f64) -> Sample {
        let vector = |it: usize| IVec3::from_array(self.vectors[it]).as_vec3() / STEPS[it];
        Sample {
            time,
            position: vector(0),
            rotation: unsqueeze(self.rotation),
            velocity: vector(1),
            spin: vector(2).clamp_length_max(1e5),
            center: Vec3::ZERO,
        }
    }
}

/// The largest component follows from the others, so only its place is kept.
fn squeeze(rotation: Quat) -> [u8; 6] {
    let parts = Vec4::from(rotation);
    let largest = parts.abs().max_position();
    let scaled = parts * parts[largest].signum() / FRAC_1_SQRT_2;
    let others = (0..4).filter(|&it| it != largest);
    let bits = others.rev().fold(0, |bits, it| {
        bits << 15 | ((scaled[it].clamp(-1.0, 1.0) + 1.0) * MIDDLE as f32).round() as u64
    });
    let [kept @ .., _, _] = (bits << 2 | largest as u64).to_le_bytes();
    kept
}

fn unsqueeze([a, b, c, d, e, f]: [u8; 6]) -> Quat {
    let bits = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
    let (largest, mut parts) = ((bits & 3) as usize, Vec4::ZERO);
    for (order, place) in (0..4).filter(|&it| it != largest).enumerate() {
        let steps = bits >> (2 + 15 * order) & 0x7fff;
        parts[place] = (steps as f32 / MIDDLE as f32 - 1.0) * FRAC_1_SQRT_2;
    }
    parts[largest] = (1.0 - parts.length_squared()).max(0.0).sqrt();
    Quat::from_vec4(parts).normalize()
}
