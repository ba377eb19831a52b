//! The variables that the script of one of the game's scenes exports.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};

/// A property that a scene would store.
pub struct Stored {
    pub name: String,
    /// It is a script's switch, number, vector or colour. Text is not, since it may be a path.
    pub is_plain_export: bool,
    /// The least and the most, unless the inspector lets a number go past them.
    range: (f64, f64),
}

pub fn stored(object: &Gd<Object>) -> Vec<Stored> {
    let properties = object.get_property_list();
    properties
        .iter_shared()
        .filter_map(|it| describe(&it))
        .collect()
}

fn describe(info: &VarDictionary) -> Option<Stored> {
    let number = |key: &str| info.get(key)?.try_to::<i64>().ok();
    let usage = number("usage")? as u64;
    let has = |flag: PropertyUsageFlags| usage & flag.ord() != 0;
    let is_plain = matches!(
        VariantType::try_from_ord(number("type")? as i32)?,
        VariantType::BOOL
            | VariantType::INT
            | VariantType::FLOAT
            | VariantType::VECTOR3
            | VariantType::COLOR
    );
    let hint = match number("hint")? == i64::from(PropertyHint::RANGE.ord()) {
        true => info.get("hint_string")?.to_string(),
        false => String::new(),
    };
    let bound = |place, open| {
        let figure = hint
            .split(',')
            .nth(place)
            .filter(|_| !hint.contains(open))?;
        let figure = figure.trim().parse::<f64>().ok()?;
        Some(if hint.contains("radians") {
            figure.to_radians()
        } else {
            figure
        })
    };
    has(PropertyUsageFlags::STORAGE).then_some(Stored {
        name: info.get("name")?.to_string(),
        is_plain_export: is_plain
            && has(PropertyUsageFlags::SCRIPT_VARIABLE)
            && has(PropertyUsageFlags::EDITOR),
        range: (
            bound(0, "or_less").unwrap_or(f64::MIN),
            bound(1, "or_greater").unwrap_or(f64::MAX),
        ),
    })
}

/// Sets a plain export as far as the inspector could, and nothing else.
pub fn set(object: &mut Gd<Object>, name: &str, value: &Variant) {
    let mut all = stored(object).into_iter();
    let Some(export) = all.find(|it| it.is_plain_export && it.name == name) else {
        return;
    };
    let held = (value.try_to_relaxed::<f64>()).map(|it| it.max(export.range.0).min(export.range.1));
    match (object.get(name).get_type(), held) {
        (VariantType::FLOAT, Ok(number)) => object.set(name, &number.to_variant()),
        (VariantType::INT, Ok(number)) => object.set(name, &(number as i64).to_variant()),
        (kind, _) if kind == value.get_type() => object.set(name, value),
        _ => {}
    }
}
