//! What a save holds about the body. Vectors are in world axes unless they say otherwise.

use glam::{Mat3, Vec3};
use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::numbers::direction;
use super::{Real, Vector};
use crate::devices::pad;

/// The body's place and motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// Of its origin, in m.
    pub position: Vector,
    /// Its X, Y and Z axes.
    #[serde(deserialize_with = "axes")]
    pub basis: [Vector; 3],
    /// Of its centre of mass, in m/s.
    pub linear_velocity: Vector,
    /// In rad/s.
    pub angular_velocity: Vector,
    /// Along its own axes, in m.
    pub center_of_mass: Vector,
    /// Against the last gravity that it felt.
    #[serde(deserialize_with = "direction")]
    pub up: Vector,
    /// None until it has been simulated.
    pub last_step: Option<Memory>,
    /// The ground beneath its pads, if any.
    pub footing: Option<Footing>,
    /// Its pads hold it still and in balance.
    pub resting: bool,
}

/// What the engine reports only once it has stepped a body, and so not just after a restore.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    /// Before the body's `gravity_scale`, in m/s².
    pub gravity: Vector,
    /// In 1/s.
    pub linear_damp: Real,
    /// In 1/s.
    pub angular_damp: Real,
    /// Three columns, in the body's axes and 1/(kg·m²).
    pub inverse_inertia: [Vector; 3],
}

/// The mean of the ground that the pads stand on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Footing {
    /// Away from the ground.
    #[serde(deserialize_with = "direction")]
    pub normal: Vector,
    /// How fast `normal` turns as the body travels, in rad/s.
    pub curve: Vector,
    /// The ground's own velocity, in m/s.
    pub velocity: Vector,
    /// The ground's own spin, in rad/s.
    pub spin: Vector,
}

impl From<pad::Footing> for Footing {
    fn from(footing: pad::Footing) -> Self {
        Self {
            normal: footing.normal.into(),
            curve: footing.curve.into(),
            velocity: footing.velocity.into(),
            spin: footing.spin.into(),
        }
    }
}

impl From<Footing> for pad::Footing {
    fn from(footing: Footing) -> Self {
        Self {
            normal: footing.normal.into(),
            curve: footing.curve.into(),
            velocity: footing.velocity.into(),
            spin: footing.spin.into(),
        }
    }
}

/// Reads axes that a physics engine can use: none flattened, huge or along another.
fn axes<'de, D: Deserializer<'de>>(source: D) -> Result<[Vector; 3], D::Error> {
    let axes = <[Vector; 3]>::deserialize(source)?;
    let columns = axes.map(Vec3::from);
    let [x, y, z] = columns.map(Vec3::normalize_or_zero);
    let sized = |axis: &Vec3| (1e-4..=1e4).contains(&axis.length());
    match columns.iter().all(sized) && Mat3::from_cols(x, y, z).determinant().abs() > 0.1 {
        true => Ok(axes),
        false => Err(Error::custom("these axes are not a rotation and a scale")),
    }
}
