//! The classes that a template can make, and what it can set on each.
//!
//! A device's settings follow from its declaration. Godot's own classes are in `engine_classes`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use super::blueprint::Value;
use super::engine_classes;
use super::fields::{AMOUNT, ANY, Range};
use super::problem::Problem;
use super::resources::Catalogue;
use super::setting::{Form, Setting};
use super::xml::{Element, fold};
use crate::devices;
use crate::property::{self, Access, Editor, Field, Property, Templated};
use crate::ship::AnyDevice;

/// The element for an instance of one of the game's scenes.
pub const SCENE: &str = "Scene";
/// The table of the variables that such a scene's script exports.
pub const EXPORTS: &str = "exports";
/// The table of a node's metadata.
pub const METADATA: &str = "metadata";
/// The table of a mesh instance's materials, by the number of their surface.
pub const SURFACES: &str = "surfaces";

/// Where the objects of a class belong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// At the root.
    Body,
    /// Beneath it, with a pose.
    Placed,
    /// Beneath it, with none.
    Unplaced,
    /// Among the resources, for properties that take this class.
    Resource(&'static str),
}

/// One of those classes.
pub struct Class {
    /// In Godot and in templates.
    pub name: &'static str,
    /// Where its objects belong.
    pub role: Role,
    /// In the order in which they can be set. Those that every node has come last.
    pub settings: Vec<Setting>,
    own_count: usize,
    /// The numbers that only scripts and effects change.
    live: Vec<&'static str>,
}

/// By their folded names.
static CLASSES: LazyLock<BTreeMap<String, Class>> = LazyLock::new(|| {
    let devices = devices::one_of_each().map(|it| Class::of_device(&*it));
    let all = devices.into_iter().chain(engine_classes::all());
    all.map(|it| (fold(it.name), it)).collect()
});

/// The properties of devices that only Godot has a type for, and that have no declaration.
fn undeclared(class: &str) -> Vec<Setting> {
    match class {
        "ShipPart" => vec![Setting::new("shape", Form::Resource("Shape3D"))],
        "ShipWeapon" => vec![Setting::new(
            "projectile_scene",
            Form::Resource("PackedScene"),
        )],
        _ => Vec::new(),
    }
}

/// Whether `key` is a variable's name. One that starts with `_` is private.
pub(super) fn is_public_name(key: &str) -> bool {
    key.starts_with(|it: char| it.is_ascii_alphabetic())
        && key
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_')
}

impl Class {
    /// The class that Godot calls `name`, if templates have it.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::tagged(&fold(name)).filter(|it| it.name == name)
    }

    pub(super) fn tagged(tag: &str) -> Option<&'static Self> {
        CLASSES.get(tag)
    }

    #[cfg(test)]
    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        CLASSES.values()
    }

    pub(super) fn new(name: &'static str, role: Role, mut settings: Vec<Setting>) -> Self {
        let own_count = settings.len();
        if matches!(role, Role::Body | Role::Placed) {
            settings.push(Setting::new("visible", Form::Switch));
        }
        if !matches!(role, Role::Resource(_)) {
            let form = Form::Table(is_public_name, Box::new(Form::Plain));
            settings.push(Setting::new(METADATA, form));
        }
        Self {
            name,
            role,
            settings,
            own_count,
            live: Vec::new(),
        }
    }

    fn of_device(device: &dyn AnyDevice) -> Self {
        let setting = |(index, property): (usize, &'static Property)| {
            Some(Setting {
                name: property.name,
                form: form(property, device.field(index)?),
                declared: Some(property),
            })
        };
        let carried = (device.properties()).filter(|it| it.1.templated != Templated::Never);
        let settings = carried
            .filter_map(setting)
            .chain(undeclared(device.class()));
        let live = device
            .properties()
            .filter(|it| it.1.access == Access::Script);
        Self {
            live: live.map(|it| it.1.name).collect(),
            ..Self::new(device.class(), Role::Placed, settings.collect())
        }
    }

    /// The setting called `name`.
    pub fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|it| it.name == name)
    }

    /// Its settings, less those that every node has.
    pub(super) fn own_settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().take(self.own_count)
    }

    /// Whether an effect may change `property`, such as `force:z`. Godot does not clamp its own
    /// counts and enums, so those are out of reach.
    pub(super) fn is_affected(&self, property: &str) -> bool {
        let (name, axis) = property.split_once(':').unzip();
        let Some(setting) = self.setting(name.unwrap_or(property)) else {
            return self.live.contains(&property)
                || (self.name, property) == ("ShipWeapon", "ammo");
        };
        match (&setting.form, axis) {
            (Form::Vector(_), Some("x" | "y" | "z")) => true,
            (Form::Switch | Form::Number { .. }, None) => true,
            (Form::Whole(_) | Form::Choice(_), None) => setting.declared.is_some(),
            _ => false,
        }
    }

    /// The properties that `element` sets.
    pub(super) fn read(
        &self,
        element: &Element,
        catalogue: &Catalogue,
    ) -> Result<Vec<(&'static str, Value)>, Problem> {
        element.mark_read();
        let mut values = Vec::new();
        for setting in &self.settings {
            values.extend(
                setting
                    .read(element, catalogue)?
                    .map(|it| (setting.name, it)),
            );
        }
        Ok(values)
    }
}

fn form(property: &Property, field: &dyn Field) -> Form {
    let labels = field.options().into_iter();
    let words: Vec<_> = labels
        .map(|it| it.0.to_lowercase().replace(' ', "_"))
        .collect();
    let unit = match property.angular {
        true => 1_f64.to_radians(),
        false => 1.0,
    };
    match field.get() {
        _ if !words.is_empty() => Form::Choice(words),
        property::Value::Switch(_) => Form::Switch,
        property::Value::Integer(_) if property.editor == Editor::Layers => {
            Form::Whole(0..=u32::MAX.into())
        }
        property::Value::Integer(_) => Form::Whole(i64::MIN..=i64::MAX),
        property::Value::Vector(_) => Form::Vector(range(property, 1.0)),
        property::Value::Color(_) => Form::Color(AMOUNT),
        property::Value::Text(_) => Form::Text,
        property::Value::Factors(_) => {
            let (range, single) = (range(property, unit), false);
            Form::Table(
                |_| true,
                Box::new(Form::Number {
                    range,
                    unit,
                    single,
                }),
            )
        }
        // A pool has no value until it is first changed.
        sample @ (property::Value::Float(_)
        | property::Value::Double(_)
        | property::Value::Other) => Form::Number {
            range: range(property, unit),
            unit,
            single: matches!(sample, property::Value::Float(_)),
        },
    }
}

/// In the template's unit, with room for a bound that has been rounded to 32 bits.
fn range(property: &Property, unit: f64) -> Range {
    let (least, most) = property.range.unwrap_or(ANY.into_inner());
    let widened = |bound: f64, side: f64| {
        let bound = bound / unit;
        let kept = f64::from(bound as f32);
        match property.angular || kept != bound {
            true => bound + side * 1e-6 * bound.abs(),
            false => bound,
        }
    };
    widened(least, -1.0)..=widened(most, 1.0)
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
