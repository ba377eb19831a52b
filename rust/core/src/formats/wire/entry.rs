//! What is sent of a ship's devices, besides its motion.

use std::collections::BTreeMap;
use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use crate::damage::Condition;
use crate::property::Value;
use crate::ship::{AnyDevice, Event, Id, Ship};

/// The most entries that are kept for one ship.
const MOST_ENTRIES: usize = 100_000;

/// In bytes.
const LONGEST_TEXT: usize = 1024;

/// Stands for a path, and is the same on every peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name([u8; 6]);

impl Name {
    /// The name for `path`.
    pub fn of(path: &str) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(path.as_bytes());
        let [kept @ .., _, _] = hasher.finish().to_le_bytes();
        Self(kept)
    }

    /// The name for what is at `path` on the ship of this name.
    pub fn beneath(self, path: &str) -> Self {
        Self::of(&format!("{:?}{path}", self.0))
    }

    /// The name for the device of this class at `path`.
    pub fn of_device(path: &str, class: &str) -> Self {
        Self::of(&format!("{path}<{class}>"))
    }
}

/// Some of a device's fields, each with its property's number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Whose they are.
    pub name: Name,
    /// In the order of their numbers.
    pub fields: Vec<(u8, Value)>,
}

impl Entry {
    /// All that is sent of a device.
    pub fn of(name: Name, device: &dyn AnyDevice) -> Self {
        let sent = device.properties().filter(|(_, property)| property.sent);
        let fields = sent.map(|(index, _)| (index as u8, device.read(index)));
        Self {
            name,
            fields: fields.collect(),
        }
    }

    /// A lone value.
    pub fn single(name: Name, value: Value) -> Self {
        Self {
            name,
            fields: vec![(0, value)],
        }
    }

    /// Whether every number is finite and every text is a name.
    pub fn is_sound(&self) -> bool {
        self.fields.iter().all(|(_, value)| is_sound(value))
    }
}

pub(crate) fn is_sound(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.len() <= LONGEST_TEXT && !text.contains(char::is_control),
        _ => value.is_finite(),
    }
}

/// The latest value of each field, for each device of a ship.
#[derive(Clone, Debug, Default)]
pub struct Entries(BTreeMap<Name, Vec<(u8, Value)>>);

impl Entries {
    /// All of them.
    pub fn all(&self) -> Vec<Entry> {
        let entry = |(&name, fields): (_, &Vec<_>)| Entry {
            name,
            fields: fields.clone(),
        };
        self.0.iter().map(entry).collect()
    }

    /// The lone value of this name.
    pub fn single(&self, name: Name) -> Option<&Value> {
        Some(&self.0.get(&name)?.first()?.1)
    }

    /// The fields in which these differ from `own`, with the values here.
    pub fn differences(&self, own: &Entry) -> Vec<(u8, Value)> {
        let known = self.0.get(&own.name).into_iter().flatten();
        known
            .filter(|it| !own.fields.contains(it))
            .cloned()
            .collect()
    }

    pub(crate) fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) {
        for Entry { name, fields } in entries {
            if self.0.len() == MOST_ENTRIES && !self.0.contains_key(&name) {
                continue;
            }
            let known = self.0.entry(name).or_default();
            for (index, value) in fields {
                match known.binary_search_by_key(&index, |it| it.0) {
                    Ok(at) => known[at].1 = value,
                    Err(at) => known.insert(at, (index, value)),
                }
            }
        }
    }
}

impl Ship {
    /// The condition that the authority's `fields` put a part or hull into, if they tell of one.
    pub fn told_condition(&self, id: Id, fields: &[(u8, Value)]) -> Option<Condition> {
        let (device, own) = self.device(id).zip(self.condition(id))?;
        let told = |name| {
            let (index, _) = device.find(name)?;
            let (_, value) = fields.iter().find(|it| usize::from(it.0) == index)?;
            device.admit(index, value.clone()).ok()
        };
        let (health, gone) = (told("health"), told("gone"));
        (health.is_some() || gone.is_some()).then(|| Condition {
            id,
            health: health.and_then(|it| it.number()).unwrap_or(own.health),
            gone: gone.map_or(own.gone, |it| it == Value::Switch(true)),
        })
    }

    /// Takes on the rest of those `fields`, and returns the names of those that it has written.
    /// Any that the device does not send is ignored.
    pub fn receive(
        &mut self,
        id: Id,
        fields: Vec<(u8, Value)>,
        quietly: bool,
        events: &mut Vec<Event>,
    ) -> Vec<&'static str> {
        let mut written = Vec::new();
        let Some(device) = self.device_mut(id) else {
            return written;
        };
        for (index, value) in fields {
            let property = device.property(index.into());
            if let Some(property) = property.filter(|it| it.sent && !Condition::holds(it.name))
                && let Ok(value) = device.admit(index.into(), value)
                && !device.receive(property.name, &value, quietly)
            {
                written.extend(device.store(index.into(), value));
            }
        }
        for name in &written {
            self.follow(id, name, events);
        }
        written
    }
}
