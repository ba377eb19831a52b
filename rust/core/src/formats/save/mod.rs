//! A ship's state as versioned JSON.
//!
//! A device's keys are the names of its properties, so renaming one takes a migration.
//! Whatever [`Save::read`] accepts is finite and in range, and so can be restored whole.

mod body;
mod matching;
mod node;
mod numbers;
mod piece;
mod projectile;
mod refusal;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

pub use body::{Body, Footing, Memory};
pub use matching::{Candidate, Matches};
pub use node::{Fields, Node};
pub use numbers::{Base, Count, Real, Vector};
pub use piece::Piece;
pub use projectile::{MOST_PROJECTILES, Projectile};
pub use refusal::{Fault, Refusal};

use crate::devices;
use crate::formats::template::Excerpt;
use crate::property::{Saved, Value};
use crate::ship::AnyDevice;

/// What the `format` key says.
pub const FORMAT: &str = "pintle-ship-state";
/// The version that is written, and the newest that can be read.
pub const VERSION: u32 = 3;
/// The size of the longest text, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The most Pintle nodes on a ship.
pub const MAX_NODES: usize = 20_000;

/// All that changes in play about one ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ship's state")]
pub struct Save {
    format: String,
    version: Count,
    /// The body.
    pub body: Body,
    /// Every Pintle node, by its path from the body while the ship was whole.
    #[serde(deserialize_with = "by_name")]
    pub nodes: BTreeMap<String, Node>,
    /// By path and property, what saved values would be without the effects that are acting on them.
    #[serde(deserialize_with = "by_name")]
    pub bases: BTreeMap<String, Bases>,
    /// By path, the settings that have changed in play. Version 1 has none.
    #[serde(
        default,
        deserialize_with = "by_name",
        skip_serializing_if = "BTreeMap::is_empty"
    )]
    pub settings: BTreeMap<String, Fields>,
    /// What has separated, by the path of its part. Versions 1 and 2 have none.
    #[serde(
        default,
        deserialize_with = "by_name",
        skip_serializing_if = "BTreeMap::is_empty"
    )]
    pub pieces: BTreeMap<String, Option<Piece>>,
}

/// One node's base values by property. A switch is 1 or 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bases(#[serde(deserialize_with = "by_name")] pub BTreeMap<String, Base>);

/// What every version has, so that a newer save is known as such whatever else it holds.
#[derive(Default, Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<Count>,
}

/// Refuses a save of `bytes` bytes if it is too large, so that it need not be read.
pub fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes > MAX_BYTES as u64 {
        let cause = format!(
            "the state is larger than the limit of {} MB",
            MAX_BYTES >> 20
        );
        return Err(Refusal::new(Fault::Malformed, cause));
    }
    Ok(())
}

impl Save {
    /// A save of a body with no nodes yet.
    pub fn new(body: Body) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION.into(),
            body,
            nodes: BTreeMap::new(),
            bases: BTreeMap::new(),
            settings: BTreeMap::new(),
            pieces: BTreeMap::new(),
        }
    }

    /// Reads a save.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        check_size(text.len() as u64)?;
        let text = text.trim_start_matches('\u{feff}');
        // Text that is not even JSON is left to the full reading, which can say more about it.
        if let Ok(header) = serde_json::from_str::<Header>(text) {
            header.check()?;
        } else if text.trim_start().starts_with('[') {
            Header::default().check()?;
        }
        let mut save: Self = refusal::parse(text)?;
        save.check_bases()?;
        save.check_settings()?;
        save.check_pieces()?;
        Ok(save)
    }

    /// The text, unless it could not be read back.
    pub fn write(&self) -> Result<String, Refusal> {
        let text = serde_json::to_string_pretty(self)
            .map_err(|error| Refusal::new(Fault::Malformed, error))?;
        Self::read(&text)?;
        Ok(text)
    }

    /// What the settings of `device`, which has matched `path`, are to be: those that the save holds,
    /// and the others that have changed in play as the game set them up. Version 1 does not tell.
    pub fn settings_for(&self, path: &str, device: &dyn AnyDevice) -> BTreeMap<usize, Value> {
        let originals = device.fitting().originals.iter().flatten();
        let originals = originals.filter(|_| u32::from(self.version) > 1);
        let saved = self.settings.get(path).into_iter().flat_map(|it| &it.0);
        let saved = saved.filter_map(|(name, json)| {
            let (index, _) = device.find(name)?;
            Some((index, device.admit(index, Value::from_json(json)).ok()?))
        });
        originals
            .map(|it| (it.index, it.set_up.clone()))
            .chain(saved)
            .collect()
    }

    fn check_settings(&mut self) -> Result<(), Refusal> {
        for (path, fields) in &mut self.settings {
            let device = self.nodes.get(path).and_then(|it| devices::make(it.class));
            (device.ok_or_else(|| "there is no such node".to_owned()))
                .and_then(|mut device| fields.check(&mut *device, Saved::IfChanged))
                .map_err(|cause| {
                    let cause = format!("settings.{}: {cause}", Excerpt(path));
                    Refusal::new(Fault::Malformed, cause)
                })?;
        }
        Ok(())
    }

    fn check_bases(&self) -> Result<(), Refusal> {
        for (path, bases) in &self.bases {
            let saved = |name: &str| {
                self.nodes
                    .get(path)
                    .is_some_and(|it| it.holds_property(name))
            };
            if let Some(name) = bases.0.keys().find(|it| !saved(it)) {
                let (path, name) = (Excerpt(path), Excerpt(name));
                let cause = format!("bases.{path}: \"{name}\" is not a property of a saved node");
                return Err(Refusal::new(Fault::Malformed, cause));
            }
        }
        Ok(())
    }
}

impl Header {
    fn check(self) -> Result<(), Refusal> {
        let cause = match self.version.map(u32::from) {
            _ if self.format.as_deref() != Some(FORMAT) => {
                format!("this is not a ship's state: its \"format\" is not \"{FORMAT}\"")
            }
            Some(1..=VERSION) => return Ok(()),
            Some(0) | None => "the state has no \"version\" of 1 or more".into(),
            Some(newer) => format!(
                "the state is of version {newer}, which is newer than this Pintle reads ({VERSION})"
            ),
        };
        Err(Refusal::new(Fault::Unrecognised, cause))
    }
}

/// Reads an object, refusing a name that comes twice and more than [`MAX_NODES`] of them.
fn by_name<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    struct Entries<T>(BTreeMap<String, T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
        type Value = BTreeMap<String, T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
            while let Some(name) = map.next_key::<String>()? {
                if self.0.contains_key(&name) {
                    let name = Excerpt(&name);
                    return Err(Error::custom(format!("\"{name}\" comes twice")));
                }
                if self.0.len() == MAX_NODES {
                    return Err(Error::custom(format!("more than the limit of {MAX_NODES}")));
                }
                self.0.insert(name, map.next_value()?);
            }
            Ok(self.0)
        }
    }

    source.deserialize_map(Entries(BTreeMap::new()))
}
