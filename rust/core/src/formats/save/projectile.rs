//! The missiles and mines that a weapon has out, as its save holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Node, Real, Vector, by_name};
use crate::property::{Field, Property, Value};

/// The most that one weapon has out at a time.
pub const MOST_PROJECTILES: usize = 64;

/// One of them. It is made again from the weapon's scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a projectile")]
pub struct Projectile {
    /// The seconds since it was launched.
    pub age: Real,
    /// Its global origin, in m.
    pub position: Vector,
    /// Its attitude, as an axis times an angle in rad.
    pub rotation: Vector,
    /// In m/s.
    pub linear_velocity: Vector,
    /// In rad/s.
    pub angular_velocity: Vector,
    /// Its Pintle nodes, by their paths from its body.
    #[serde(deserialize_with = "by_name")]
    pub nodes: BTreeMap<String, Node>,
}

/// With none it reads as a switch that is off, by which a save leaves it out.
impl Field for Vec<Projectile> {
    fn get(&self) -> Value {
        match self.is_empty() {
            true => Value::Switch(false),
            false => Value::Other,
        }
    }

    fn admit(&self, value: Value, _: &Property) -> Result<Value, String> {
        (Some(value).filter(|it| *it == Value::Switch(false))).ok_or("cannot be set".into())
    }

    fn store(&mut self, _: Value) {
        self.clear();
    }

    fn save(&self) -> Json {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn load(&mut self, json: &Json, _: &Property) -> Result<(), String> {
        if json
            .as_array()
            .is_some_and(|it| it.len() > MOST_PROJECTILES)
        {
            return Err(format!("are more than the limit of {MOST_PROJECTILES}"));
        }
        *self = Self::deserialize(json).map_err(|cause| format!("cannot be read: {cause}"))?;
        Ok(())
    }
}
