//! The `preset` property, which sets a few others at once.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use pintle_core::property::preset::{Named, matching};

use super::properties::write;
use super::{Registered, add_property};

/// Gives a class the property. 0 is "Custom", and `presets` follow. A scene stores only what it sets.
pub fn add<V: Registered>(presets: &'static [Named], help: &str) {
    let labels = (presets.iter()).fold("Custom".to_owned(), |all, it| format!("{all},{}", it.0));
    let info = PropertyInfo {
        hint_info: PropertyHintInfo {
            hint: PropertyHint::ENUM,
            hint_string: labels.as_str().into(),
        },
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_export::<i64>("preset")
    };
    add_property::<V>(
        &info,
        help,
        move |cx, member| {
            let place = member.read(cx, |it| matching(it, presets))?;
            Some(place.map_or(0, |it| it as i64 + 1).to_variant())
        },
        move |cx, member, value| {
            let number = value.try_to_relaxed::<i64>().ok();
            let number = (number.and_then(|it| usize::try_from(it).ok()))
                .filter(|&it| it <= presets.len())
                .ok_or_else(|| format!("must be a PRESET_ constant, not {value}"))?;
            let chosen = number.checked_sub(1).and_then(|it| presets.get(it));
            for (name, value) in chosen.into_iter().flat_map(|it| it.1) {
                if let Some((index, _)) = member.read(cx, |it| it.find(name)).flatten() {
                    write(cx, member, index, value.clone());
                }
            }
            let id = member.id;
            cx.queue(move |cx| cx.emit(id, "property_list_changed", &[]));
            Ok(())
        },
    );
}
