//! What a save holds about one device. Each key is the name of one of its properties.

use std::collections::BTreeMap;

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value as Json;

use super::by_name;
use crate::damage::Condition;
use crate::devices;
use crate::formats::template::Excerpt;
use crate::property::{Access, Property, Saved, Value};
use crate::ship::{AnyDevice, Id};

/// Values by the names of their properties.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fields(#[serde(deserialize_with = "by_name")] pub BTreeMap<String, Json>);

impl Fields {
    /// Brings each value into range, or refuses what a device of this class could not take. Only
    /// the properties that are saved `when` may be among them.
    pub(super) fn check(&mut self, device: &mut dyn AnyDevice, when: Saved) -> Result<(), String> {
        for (name, json) in &mut self.0 {
            let known = device.find(name).filter(|(_, it)| it.saved == when);
            let field = known.and_then(|(index, it)| Some((device.field_mut(index)?, it)));
            let Some((field, property)) = field else {
                return Err(format!("unknown key \"{}\"", Excerpt(name)));
            };
            field
                .load(json, property)
                .map_err(|cause| format!("{name} {cause}"))?;
            *json = field.save();
        }
        Ok(())
    }
}

/// One device's state, under the name of its class.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The class's name in Godot.
    pub class: &'static str,
    /// It is an unharmed part or hull, and stays so if an update raises its `max_health`.
    pub whole: bool,
    fields: Fields,
}

/// The key of a whole node's `max_health`. A save in which `health` alone was edited means that.
const WHOLE: &str = "whole_at";

fn state_of(device: &dyn AnyDevice) -> impl Iterator<Item = (usize, &'static Property)> {
    device.properties().filter(|it| it.1.saved == Saved::Always)
}

fn default_of(device: &dyn AnyDevice, index: usize) -> Option<Value> {
    Some(devices::make(device.class())?.read(index))
}

impl Node {
    /// The state of `device`, unless its class has none.
    pub fn of(device: &dyn AnyDevice) -> Option<Self> {
        let entry = |(index, property): (usize, &Property)| {
            if property.sparse && default_of(device, index) == Some(device.read(index)) {
                return None;
            }
            let json = match device.read(index) {
                Value::Other => device.field(index)?.save(),
                value => value.to_json(),
            };
            Some((property.name.to_owned(), json))
        };
        let fields = Fields(state_of(device).filter_map(entry).collect());
        let number = |name| device.read(device.find(name)?.0).number();
        let whole = number("health").is_some_and(|it| Some(it) == number("max_health"));
        (!fields.0.is_empty()).then_some(Self {
            class: device.class(),
            whole,
            fields,
        })
    }

    /// Gives a device of the same class this state, all but its [condition](Self::condition).
    pub fn load(&self, device: &mut dyn AnyDevice) {
        for (index, _) in state_of(device)
            .filter(|it| it.1.sparse)
            .collect::<Vec<_>>()
        {
            if let Some((default, field)) = default_of(device, index).zip(device.field_mut(index)) {
                field.store(default);
            }
        }
        for (name, json) in self.fields.0.iter().filter(|it| !Condition::holds(it.0)) {
            if let Some((index, property)) = device.find(name) {
                // Reading has checked the value.
                device.field_mut(index).map(|it| it.load(json, property));
            }
        }
        device.loaded();
    }

    /// The state of damage, if this is of a part or a hull.
    pub fn condition(&self, id: Id) -> Option<Condition> {
        let health = self.fields.0.get("health")?.as_f64()?;
        let gone = self.fields.0.get("gone") == Some(&Json::Bool(true));
        Some(Condition { id, health, gone })
    }

    /// Whether it holds a property called `name` that an effect could change.
    pub fn holds_property(&self, name: &str) -> bool {
        let is_open =
            |it: Box<dyn AnyDevice>| it.find(name).is_some_and(|it| it.1.access != Access::None);
        self.fields.0.contains_key(name) && devices::make(self.class).is_some_and(is_open)
    }

    fn read(class: &str, mut fields: Fields) -> Result<Self, String> {
        let device = devices::make(class).filter(|it| state_of(&**it).next().is_some());
        let mut device = device.ok_or_else(|| format!("unknown class \"{}\"", Excerpt(class)))?;
        let whole = match device.find("health").and_then(|_| fields.0.remove(WHOLE)) {
            Some(json) => {
                let most = json.as_f64().ok_or(format!("{WHOLE} must be a number"))?;
                fields.0.get("health").and_then(Json::as_f64) == Some(most)
            }
            None => false,
        };
        fields.check(&mut *device, Saved::Always)?;
        match state_of(&*device).find(|(_, it)| !it.sparse && !fields.0.contains_key(it.name)) {
            Some((_, property)) => Err(format!("missing key \"{}\"", property.name)),
            None => Ok(Self {
                class: device.class(),
                whole,
                fields,
            }),
        }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        let mut fields = self.fields.clone();
        if let Some(health) = self.fields.0.get("health").filter(|_| self.whole) {
            fields.0.insert(WHOLE.into(), health.clone());
        }
        sink.collect_map([(self.class, fields)])
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut classes = by_name::<D, Fields>(source)?;
        let only = classes.pop_first().filter(|_| classes.is_empty());
        let (class, fields) = only.ok_or_else(|| Error::custom("expected one class"))?;
        Self::read(&class, fields).map_err(Error::custom)
    }
}
