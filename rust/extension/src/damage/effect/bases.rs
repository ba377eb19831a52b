//! Changing a user's property so that the change can be undone, by a copy of the node too.
//!
//! The base value and the value written are kept in the node's metadata, which `duplicate()` and
//! `PackedScene.pack()` carry along with the changed property.

use godot::prelude::*;
use pintle_core::ship::Id;

use crate::engine::find;
use crate::runtime::Context;

const META: &str = "_pintle_bases";

/// A property's present value. It is nil if the object or the property is missing.
pub fn read(cx: &mut Context, target: Id, property: &NodePath) -> Variant {
    cx.outside(|| find::<Object>(target).map_or_else(Variant::nil, |it| it.get_indexed(property)))
}

fn kept(target: Id) -> Option<VarDictionary> {
    let target = find::<Object>(target).filter(|target| target.has_meta(META))?;
    target.get_meta(META).try_to().ok()
}

/// The properties of `node` that have a base kept.
pub fn changed(node: Id) -> Vec<String> {
    let names = |it: VarDictionary| {
        it.keys_array()
            .iter_shared()
            .map(|it| it.to_string())
            .collect()
    };
    kept(node).map(names).unwrap_or_default()
}

/// A scene file keeps only as many digits as the property has.
fn is_same(a: &Variant, b: &Variant) -> bool {
    match (a.try_to::<f64>(), b.try_to::<f64>()) {
        (Ok(a), Ok(b)) => a as f32 == b as f32,
        _ => a == b,
    }
}

/// The base that is kept for a property, if that still has the value that was written over it.
pub fn kept_beneath(target: Id, property: &str, present: &Variant) -> Option<Variant> {
    let pair: VarArray = kept(target)?.get(&property.to_variant())?.try_to().ok()?;
    is_same(&pair.get(1)?, present).then(|| pair.get(0))?
}

/// The value that a property would have without Pintle. One that the game has written since is its
/// own base.
pub fn base(cx: &mut Context, target: Id, property: &str) -> Variant {
    let unladen = crate::damage::lading::own_value(target, property);
    let present = unladen.unwrap_or_else(|| read(cx, target, &property.into()));
    kept_beneath(target, property, &present).unwrap_or(present)
}

/// Sets a property to what `derive` makes of its base, and returns whether it made anything.
pub fn write(
    cx: &mut Context,
    target: Id,
    property: &str,
    derive: impl FnOnce(&Variant) -> Option<Variant>,
) -> bool {
    let base = base(cx, target, property);
    let value = derive(&base);
    value
        .map(|value| cover(cx, target, property, base, &value))
        .is_some()
}

/// Writes `value` over `base`.
pub fn cover(cx: &mut Context, target: Id, property: &str, base: Variant, value: &Variant) {
    let path = NodePath::from(property);
    if read(cx, target, &path) != *value {
        cx.outside(|| find::<Object>(target).map(|mut it| it.set_indexed(&path, value)));
    }
    // A setter may have clamped or rounded the value.
    let written = read(cx, target, &path);
    keep(
        cx,
        target,
        property,
        (written != base).then_some([base, written]),
    );
}

/// Keeps a property's base and the value written over it, or forgets them.
pub fn keep(cx: &mut Context, target: Id, property: &str, pair: Option<[Variant; 2]>) {
    // Copies can share the dictionary.
    let mut all = kept(target).unwrap_or_default().duplicate_shallow();
    match pair {
        Some(pair) => all.set(
            &property.to_variant(),
            &VarArray::from_iter(pair).to_variant(),
        ),
        None => _ = all.remove(&property.to_variant()),
    }
    let all = if all.is_empty() {
        Variant::nil()
    } else {
        all.to_variant()
    };
    cx.outside(|| find::<Object>(target).map(|mut it| it.set_meta(META, &all)));
}

/// Puts a property back to its base.
pub fn restore(cx: &mut Context, target: Id, property: &str) {
    write(cx, target, property, |base| Some(base.clone()));
}
