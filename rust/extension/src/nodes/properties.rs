//! Showing a device's properties to Godot, as the core declares them.

use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use godot::register::private::{register_group, register_subgroup};
use pintle_core::property::{Access, Editor, Field, Property, Record, Value};
use pintle_core::ship::Device;

use super::view::{View, refuse_thread};
use crate::damage::effect;
use crate::engine::accessors::{self, Class};
use crate::engine::{ToCore, vector3};
use crate::runtime::{ClassEntry, Context, Member, enter, observe};

/// A view, with the properties that only Godot has a type for.
pub trait Registered: View + Class<Handle = Option<Rc<Member>>> {
    /// Adds those. They come after the device's properties that have no heading.
    fn add_own_properties() {}
}

/// Gives a class its device's properties, in the inspector's order.
pub fn register<V: Registered>() -> ClassEntry {
    let sample = V::Device::default();
    let mut properties: Vec<_> = V::Device::properties().enumerate().collect();
    properties.retain(|(_, property)| property.access != Access::None);
    let groups: Vec<_> = properties.iter().map(|(_, it)| it.group).collect();
    properties.sort_by_key(|(_, it)| {
        let place = groups.iter().position(|&group| group == it.group);
        (
            !it.group.is_empty(),
            it.group == "Multiplayer",
            place,
            it.subgroup,
        )
    });
    let (plain, grouped) =
        properties.split_at(properties.partition_point(|it| it.1.group.is_empty()));
    let mut headings = ("", "");
    let mut add = |&(index, property): &(usize, &'static Property)| {
        let (group, subgroup) =
            std::mem::replace(&mut headings, (property.group, property.subgroup.0));
        if property.group != group {
            register_group::<V>(property.group, "");
        }
        if property.subgroup.0 != subgroup && !property.subgroup.0.is_empty() {
            register_subgroup::<V>(property.subgroup.0, property.subgroup.1);
        }
        if let Some(field) = sample.field(index) {
            add_field::<V>(index, property, field);
        }
    };
    plain.iter().for_each(&mut add);
    V::add_own_properties();
    grouped.iter().for_each(add);
    (V::Device::CLASS, |node| {
        node.clone().try_cast::<V>().ok()?.bind().reach()
    })
}

/// Adds one property. `set` returns the rest of a sentence about a value that it refuses.
pub fn add_property<V: Registered>(
    info: &PropertyInfo,
    help: &str,
    get: impl Fn(&Context, &Member) -> Option<Variant> + Sync + 'static,
    set: impl Fn(&Context, &Member, &Variant) -> Result<(), String> + Sync + 'static,
) {
    let (name, nothing) = (info.property_name.to_string(), info.variant_type);
    let get = move |member: Option<Rc<Member>>| match member {
        Some(member) => observe(|cx| get(cx, &member)).unwrap_or_default(),
        None => {
            refuse_thread(V::class_id());
            // Typed GDScript takes the result for its type, unchecked.
            godot::global::type_convert(&Variant::nil(), nothing.ord().into())
        }
    };
    let set = move |member: Option<Rc<Member>>, value: &Variant| match member {
        Some(member) => enter(|cx| {
            if let Err(cause) = set(cx, &member, value) {
                member.refuse(cx, format_args!("{name} {cause}"));
            }
        }),
        None => refuse_thread(V::class_id()),
    };
    accessors::add_property::<V>(info, help, get, set);
}

fn add_field<V: Registered>(index: usize, property: &'static Property, field: &dyn Field) {
    let info = info(property, field);
    let kind = info.variant_type;
    let get = move |cx: &Context, member: &Member| member.read(cx, |it| to_variant(it.read(index)));
    let set = move |cx: &Context, member: &Member, value: &Variant| {
        let admit = |it: &dyn Field| Ok((it.admit(converted(value, kind), property)?, it.get()));
        let admitted = member
            .read(cx, |device| device.field(index).map(admit))
            .flatten();
        let (value, former): (Value, Value) = admitted.unwrap_or(Err(String::new()))?;
        if property.mode && value != former {
            let id = member.id;
            cx.queue(move |cx| cx.emit(id, "property_list_changed", &[]));
        }
        if !member
            .behaviour
            .intercept(cx, member, property.name, &value)
        {
            write(cx, member, index, value);
        }
        Ok(())
    };
    add_property::<V>(&info, property.help, get, set);
}

/// A script's write. What it sets before the ship's first step is how the game sets the ship up.
pub fn write(cx: &Context, member: &Member, index: usize, value: Value) {
    let sets_up = member.rig(cx).is_some_and(|rig| rig.dt() == 0.0) && !effect::is_writing(cx);
    let set_up = sets_up.then(|| value.clone());
    member.write(cx, index, value);
    if let Some(value) = set_up {
        member.adjust(cx, |device| {
            let mut originals = device.fitting_mut().originals.iter_mut().flatten();
            originals
                .find(|it| it.index == index)
                .map(|it| it.set_up = value)
        });
    }
}

fn info(property: &Property, field: &dyn Field) -> PropertyInfo {
    // A pool has no value until it is first changed.
    let sample = Some(field.get()).filter(|it| *it != Value::Other);
    let variant_type = sample.map_or(VariantType::FLOAT, |it| to_variant(it).get_type());
    let labels: Vec<_> = field.options().into_iter().map(|it| it.0).collect();
    let (hint, text) = match property.editor {
        _ if !labels.is_empty() => (PropertyHint::ENUM, labels.join(",")),
        _ if variant_type == VariantType::DICTIONARY => {
            (PropertyHint::DICTIONARY_TYPE, "StringName;float".into())
        }
        Editor::Plain => (PropertyHint::NONE, String::new()),
        Editor::Layers => (PropertyHint::LAYERS_3D_PHYSICS, String::new()),
        Editor::Slider(from, to, step) => (
            PropertyHint::RANGE,
            range_hint(property, [from, to, step], variant_type),
        ),
    };
    PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: property.name.into(),
        hint_info: PropertyHintInfo {
            hint,
            hint_string: text.as_str().into(),
        },
        usage: match property.access {
            Access::Inspector => PropertyUsageFlags::DEFAULT,
            _ => PropertyUsageFlags::NONE,
        },
    }
}

fn range_hint(property: &Property, [from, to, step]: [f64; 3], kind: VariantType) -> String {
    let (least, most) = property.range.unwrap_or((f64::MIN, f64::MAX));
    let beyond = |gap: f64| gap > 0.01 * (to - from);
    let (less, greater) = (
        beyond(from - least * property.shown_unit()),
        beyond(most * property.shown_unit() - to),
    );
    let flags = [
        (greater, "or_greater".to_owned()),
        (less, "or_less".to_owned()),
        (
            less && kind == VariantType::VECTOR3,
            "hide_slider".to_owned(),
        ),
        (property.angular, "radians_as_degrees".to_owned()),
        (
            !property.unit.is_empty(),
            format!("suffix:{}", property.unit),
        ),
    ];
    let flags = flags.into_iter().filter(|it| it.0);
    flags.fold(format!("{from},{to},{step}"), |hint, (_, flag)| {
        format!("{hint},{flag}")
    })
}

/// The same value, for Godot.
pub fn to_variant(value: Value) -> Variant {
    match value {
        Value::Other => Variant::nil(),
        Value::Switch(on) => on.to_variant(),
        Value::Integer(number) => number.to_variant(),
        Value::Float(number) => number.to_variant(),
        Value::Double(number) => number.to_variant(),
        Value::Vector(vector) => vector3(vector).to_variant(),
        Value::Color([red, green, blue, alpha]) => {
            Color::from_rgba(red, green, blue, alpha).to_variant()
        }
        Value::Text(text) => StringName::from(&text).to_variant(),
        Value::Factors(factors) => {
            let mut copy = VarDictionary::new();
            for (name, factor) in factors {
                copy.set(&StringName::from(&name).to_variant(), &factor.to_variant());
            }
            // A change to the copy would be lost without a word.
            copy.into_read_only().to_variant()
        }
    }
}

/// The same value, for the core.
pub fn from_variant(value: &Variant) -> Value {
    converted(value, value.get_type())
}

/// `value` as a `kind`, where Godot would convert it for a method's argument.
fn converted(value: &Variant, kind: VariantType) -> Value {
    let outcome = match kind {
        VariantType::BOOL => value.try_to_relaxed().map(Value::Switch),
        VariantType::INT => value.try_to_relaxed().map(Value::Integer),
        VariantType::FLOAT => value.try_to_relaxed().map(Value::Double),
        VariantType::VECTOR3 => value
            .try_to_relaxed()
            .map(|it: Vector3| Value::Vector(it.to_core())),
        VariantType::COLOR => value
            .try_to_relaxed()
            .map(|it: Color| Value::Color([it.r, it.g, it.b, it.a])),
        VariantType::STRING_NAME => value
            .try_to_relaxed()
            .map(|it: StringName| Value::Text(it.to_string())),
        VariantType::DICTIONARY => value
            .try_to()
            .map(|it| factors(&it).unwrap_or(Value::Other)),
        _ => Ok(Value::Other),
    };
    outcome.unwrap_or(Value::Other)
}

fn factors(entries: &AnyDictionary) -> Option<Value> {
    let entry = |(name, factor): (Variant, Variant)| {
        let is_number = matches!(factor.get_type(), VariantType::INT | VariantType::FLOAT);
        let name = name
            .try_to_relaxed::<StringName>()
            .ok()
            .filter(|_| is_number)?;
        Some((name.to_string(), factor.try_to_relaxed().ok()?))
    };
    entries
        .iter_shared()
        .map(entry)
        .collect::<Option<_>>()
        .map(Value::Factors)
}
