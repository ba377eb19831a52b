//! Changing a user's property so that the change can be undone, by a copy of the node too.
//!
//! The base value and the value written are noted in the node's metadata, which `duplicate()` and
//! `PackedScene.pack()` carry along with the changed property. All of this can run a user's code.

use godot::prelude::*;

const META: &str = "_pintle_bases";

fn object(id: InstanceId) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id).ok()
}

/// A property's present value. It is nil if the object or the property is missing.
pub fn read(target: InstanceId, property: &NodePath) -> Variant {
    object(target).map_or_else(Variant::nil, |target| target.get_indexed(property))
}

fn notes(target: InstanceId) -> VarDictionary {
    object(target)
        .filter(|target| target.has_meta(META))
        .and_then(|target| target.get_meta(META).try_to().ok())
        .unwrap_or_default()
}

/// The properties of `node` that have a note. This alone runs no user code.
pub fn noted(node: InstanceId) -> Vec<String> {
    if !object(node).is_some_and(|node| node.has_meta(META)) {
        return Vec::new();
    }
    let names = notes(node).keys_array();
    names.iter_shared().map(|name| name.to_string()).collect()
}

/// A scene file keeps only as many digits as the property has.
fn is_same(a: &Variant, b: &Variant) -> bool {
    match (a.try_to::<f64>(), b.try_to::<f64>()) {
        (Ok(a), Ok(b)) => a as f32 == b as f32,
        _ => a == b,
    }
}

/// The value that a property would have without Pintle. One that the game has written since is its
/// own base.
pub fn base(target: InstanceId, property: &str) -> Variant {
    let present = read(target, &property.into());
    let note = notes(target).get(&property.to_variant());
    note.and_then(|note| note.try_to::<VarArray>().ok())
        .filter(|note| note.get(1).is_some_and(|it| is_same(&it, &present)))
        .and_then(|note| note.get(0))
        .unwrap_or(present)
}

/// Sets a property to what `derive` makes of its base, and returns whether it made anything.
pub fn write(
    target: InstanceId,
    property: &str,
    derive: impl FnOnce(&Variant) -> Option<Variant>,
) -> bool {
    let (base, path) = (base(target, property), NodePath::from(property));
    let Some(value) = derive(&base) else {
        return false;
    };
    if read(target, &path) != value
        && let Some(mut target) = object(target)
    {
        target.set_indexed(&path, &value);
    }
    // A setter may have clamped or rounded the value.
    let written = read(target, &path);
    note(
        target,
        property,
        (written != base).then_some([base, written]),
    );
    true
}

/// Notes a property's base and the value written over it, or drops its note.
pub fn note(target: InstanceId, property: &str, values: Option<[Variant; 2]>) {
    // Copies can share the dictionary.
    let mut notes = notes(target).duplicate_shallow();
    if let Some(values) = values {
        let note: VarArray = values.into_iter().collect();
        notes.set(&property.to_variant(), &note.to_variant());
    } else {
        notes.remove(&property.to_variant());
    }
    if let Some(mut target) = object(target) {
        let notes = Some(notes).filter(|notes| !notes.is_empty());
        target.set_meta(META, &notes.map_or_else(Variant::nil, |it| it.to_variant()));
    }
}

/// Puts a property back to its base.
pub fn restore(target: InstanceId, property: &str) {
    write(target, property, |base| Some(base.clone()));
}
