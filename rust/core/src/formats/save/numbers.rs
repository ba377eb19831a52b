//! The kinds of number in a save. Each is read from any spelling, since Godot's `JSON` class turns
//! `1` into `1.0`, and is finite and in range from then on.

use std::fmt;

use glam::Vec3;
use serde::de::{Deserializer, Error, Visitor};
use serde::{Deserialize, Serialize};

use crate::damage::LARGEST;

struct Finite;

impl Visitor<'_> for Finite {
    type Value = f64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a finite number")
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }
}

/// Declares a wrapper of `$inner`, with the function that makes one of a finite number.
macro_rules! number {
    ($(#[$doc:meta])* $name:ident($inner:ty) = $admit:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
        pub struct $name($inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                let admit: fn(f64) -> Result<f64, String> = $admit;
                let value = admit(source.deserialize_f64(Finite)?).map_err(Error::custom)?;
                Ok(Self(value as $inner))
            }
        }

        impl From<$inner> for $name {
            fn from(value: $inner) -> Self {
                Self(value)
            }
        }

        impl From<$name> for $inner {
            fn from(number: $name) -> Self {
                number.0
            }
        }
    };
}

number! {
    /// Refused beyond ±[`LARGEST`], where the engines' sums would overflow.
    Real(f32) = bounded
}
number! {
    /// Like [`Real`], in full precision.
    Base(f64) = bounded
}
number! {
    /// A whole number that fits in 32 bits.
    Count(u32) = |value| match f64::from(value as u32) == value {
        true => Ok(value),
        false => Err(format!("expected a whole number from 0 to {}", u32::MAX)),
    }
}

fn bounded(value: f64) -> Result<f64, String> {
    match value.abs() <= LARGEST {
        true => Ok(value),
        false => Err(format!("{value:e} is beyond the limit of ±{LARGEST:e}")),
    }
}

/// Three [`Real`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vector([Real; 3]);

impl From<Vec3> for Vector {
    fn from(vector: Vec3) -> Self {
        Self(vector.to_array().map(Real))
    }
}

impl From<Vector> for Vec3 {
    fn from(vector: Vector) -> Self {
        Self::from_array(vector.0.map(f32::from))
    }
}

/// Reads a vector of length 1.
pub(super) fn direction<'de, D: Deserializer<'de>>(source: D) -> Result<Vector, D::Error> {
    let vector = Vector::deserialize(source)?;
    match (Vec3::from(vector).length() - 1.0).abs() < 1e-5 {
        true => Ok(vector),
        false => (Vec3::from(vector).try_normalize().map(Vector::from))
            .ok_or_else(|| Error::custom("expected a direction, not zero")),
    }
}
