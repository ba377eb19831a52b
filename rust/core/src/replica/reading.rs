//! What is sent of a ship's nodes, besides its motion.

use std::collections::HashMap;
use std::hash::Hasher;
use std::mem::{Discriminant, discriminant};

use fnv::FnvHasher;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::damage::{LARGEST, Pool, SystemsState};
use crate::force::ForceSettings;
use crate::hover::{HoverInput, HoverState};
use crate::pad::PadSettings;
use crate::rocket::{RocketInput, RocketState};
use crate::thruster::ThrusterInput;
use crate::turret::Aim;

/// The most readings that are kept for one ship.
const MOST_READINGS: usize = 100_000;

/// In bytes.
const LONGEST_NAME: usize = 1024;

/// Stands for a path, and is the same on every peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name([u8; 6]);

impl Name {
    /// The name for `path`.
    pub fn of(path: &str) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(path.as_bytes());
        let [kept @ .., _, _] = hasher.finish().to_le_bytes();
        Self(kept)
    }
}

/// A named value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "these are GDScript's types")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
}

/// A group of one node's fields, which is sent whole whenever one of them changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each field is the node's field of that name")]
pub enum Reading {
    Enabled(bool),
    Force {
        settings: ForceSettings,
        scale_value: String,
        allocated: bool,
    },
    /// What a thruster drive gives an allocated force.
    Throttle(f32),
    Hover {
        input: HoverInput,
        state: HoverState,
        piloted: bool,
    },
    /// Each peer sends its own sheets by these.
    Pad {
        settings: PadSettings,
    },
    Rocket {
        input: RocketInput,
        state: RocketState,
        engine_on: bool,
        piloted: bool,
    },
    Thruster {
        input: ThrusterInput,
        flight_assist: bool,
        piloted: bool,
    },
    Seat {
        occupied: bool,
    },
    Weapon {
        firing: bool,
        shots: u32,
    },
    Turret(Aim),
    Condition {
        health: f64,
        gone: bool,
        systems: Option<SystemsState>,
    },
    Value(Value),
    /// Changes whenever the ship is restored from a save.
    Era(u32),
}

impl Reading {
    /// Whether every number is finite, and in range wherever the node would not clamp it.
    pub fn is_sound(&self) -> bool {
        let finite = |vectors: &[Vec3]| vectors.iter().all(|vector| vector.is_finite());
        let unit = |shares: &[f32]| shares.iter().all(|share| share.abs() <= 1.0);
        match self {
            Self::Force {
                settings,
                scale_value,
                ..
            } => {
                finite(&[settings.force, settings.torque, settings.point])
                    && settings.scale.is_finite()
                    && scale_value.len() <= LONGEST_NAME
                    && !scale_value.contains(char::is_control)
            }
            Self::Throttle(throttle) => (0.0..=1.0).contains(throttle),
            Self::Hover { input, state, .. } => {
                unit(&[input.climb, input.forward, input.turn, state.turn])
                    && state.forward_speed.is_finite()
                    && state.climb_rate.is_finite()
            }
            Self::Pad { settings } => [
                settings.hover_height,
                settings.sheet_rate,
                settings.sheet_speed,
                settings.reach_variation,
            ]
            .into_iter()
            .all(f32::is_finite),
            Self::Rocket { input, state, .. } => {
                unit(&[input.throttle, input.pitch, input.roll])
                    && unit(&[state.throttle, state.pitch, state.roll, state.fuel as f32])
                    && input.direction.is_finite()
                    && state.speed.is_finite()
                    && state.climb_rate.is_finite()
            }
            Self::Thruster { input, .. } => finite(&[input.linear, input.angular]),
            Self::Turret(aim) => {
                let mut clamped = *aim;
                clamped.clamp();
                clamped == *aim
            }
            Self::Condition {
                health, systems, ..
            } => is_amount(*health) && systems.as_ref().is_none_or(are_sound),
            Self::Value(Value::Float(number)) => number.is_finite(),
            Self::Enabled(_)
            | Self::Seat { .. }
            | Self::Weapon { .. }
            | Self::Value(_)
            | Self::Era(_) => true,
        }
    }
}

fn is_amount(amount: f64) -> bool {
    (0.0..=LARGEST).contains(&amount)
}

fn are_sound(systems: &SystemsState) -> bool {
    let holds_an_amount = |pool: Pool| {
        let mut spilled = pool;
        spilled.spill(LARGEST);
        spilled == pool && is_amount(pool.level(LARGEST))
    };
    let power = systems.power;
    let waits = [systems.shield_wait, systems.boost_wait];
    [systems.shield, systems.boost]
        .into_iter()
        .all(holds_an_amount)
        && waits.into_iter().all(is_amount)
        && [power.engines, power.shields, power.weapons]
            .into_iter()
            .all(is_amount)
}

/// A reading, and whose it is.
pub type Entry = (Name, Reading);

/// The latest reading of each kind, for each node of a ship.
#[derive(Clone, Debug, Default)]
pub struct Readings(HashMap<(Name, Discriminant<Reading>), Reading>);

impl Readings {
    /// The node's reading of the same kind as `like`.
    pub fn get(&self, name: Name, like: &Reading) -> Option<&Reading> {
        self.0.get(&(name, discriminant(like)))
    }

    /// All of them, in no order.
    pub fn entries(&self) -> Vec<Entry> {
        let entries = self.0.iter();
        entries.map(|((name, _), it)| (*name, it.clone())).collect()
    }

    pub(super) fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for (name, reading) in entries {
            let key = (name, discriminant(&reading));
            if self.0.len() < MOST_READINGS || self.0.contains_key(&key) {
                self.0.insert(key, reading);
            }
        }
    }
}
