//! A ship's state as versioned JSON.
//!
//! The records are the format, apart from the structs that the laws use so that those are free to
//! change. Whatever [`Save::read`] accepts is finite and in range, and so can be restored whole.

mod body;
mod nodes;
mod numbers;
mod refusal;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

pub use body::{Body, Footing, Memory};
pub use nodes::*;
pub use numbers::{Amount, Base, Count, Real, Share, Signed, Vector};
pub use refusal::{Fault, Refusal};

use crate::template::Excerpt;

/// What the `format` key says.
pub const FORMAT: &str = "pintle-ship-state";
/// The version that is written, and the newest that can be read.
pub const VERSION: u32 = 1;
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
    /// Every Pintle node, by its path from the body.
    #[serde(deserialize_with = "by_name")]
    pub nodes: BTreeMap<String, Node>,
    /// By path and property, what saved values would be without the effects that are acting on them.
    #[serde(deserialize_with = "by_name")]
    pub bases: BTreeMap<String, Bases>,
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

impl Save {
    /// A save of a body with no nodes yet.
    pub fn new(body: Body) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION.into(),
            body,
            nodes: BTreeMap::new(),
            bases: BTreeMap::new(),
        }
    }

    /// Reads a save.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let cause = format!("the state is larger than the limit of {limit} MB");
            return Err(Refusal::new(Fault::Malformed, cause));
        }
        let text = text.trim_start_matches('\u{feff}');
        // Text that is not even JSON is left to the full reading, which can say more about it.
        if let Ok(header) = serde_json::from_str::<Header>(text) {
            header.check()?;
        } else if text.trim_start().starts_with('[') {
            Header::default().check()?;
        }
        let save: Self = refusal::parse(text)?;
        save.check_bases()?;
        Ok(save)
    }

    /// The text, unless it could not be read back.
    pub fn write(&self) -> Result<String, Refusal> {
        let text = serde_json::to_string_pretty(self)
            .map_err(|error| Refusal::new(Fault::Malformed, error))?;
        Self::read(&text)?;
        Ok(text)
    }

    /// Refuses a ship that does not have the very nodes of this save, given as paths and classes.
    pub fn check_ship(&self, ship: &BTreeMap<&str, &str>) -> Result<(), Refusal> {
        let lacking = self.nodes.iter().find_map(|(path, node)| {
            let (class, found) = (node.class(), ship.get(path.as_str()));
            let path = Excerpt(path);
            match found {
                None => Some(format!("this one has no {class} \"{path}\"")),
                Some(&found) if found != class => {
                    Some(format!("\"{path}\" is a {found} here, not a {class}"))
                }
                Some(_) => None,
            }
        });
        let extra = || {
            let (path, class) = (ship.iter()).find(|(path, _)| !self.nodes.contains_key(**path))?;
            Some(format!("it has nothing for {class} \"{}\"", Excerpt(path)))
        };
        match lacking.or_else(extra) {
            Some(cause) => Err(Refusal::new(
                Fault::OtherShip,
                format!("the state is for another ship: {cause}"),
            )),
            None => Ok(()),
        }
    }

    fn check_bases(&self) -> Result<(), Refusal> {
        for (path, bases) in &self.bases {
            let saved = self.nodes.get(path).map_or(&[][..], Node::properties);
            if let Some(name) = bases.0.keys().find(|it| !saved.contains(&it.as_str())) {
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
