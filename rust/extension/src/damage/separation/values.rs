//! Keeping the named values that a piece's forces follow, once their holder is left behind.

use std::collections::BTreeMap;

use godot::prelude::*;
use pintle_core::devices::force::Force;
use pintle_core::ship::Id;

use crate::damage::effect::bases;
use crate::engine::{find, id_of, upward};
use crate::runtime::{Context, Rig};

/// Numbers by name.
#[derive(Default)]
pub struct NamedValues(pub BTreeMap<String, f64>);

/// The names that the forces among `devices` follow, as far as metadata can have them.
fn names(cx: &Context, rig: &Rig, follows: impl Fn(Id) -> bool) -> Vec<String> {
    let ship = rig.ship.get(cx);
    let forces = ship.rack::<Force>().all().iter();
    let names = forces.filter(|it| follows(it.fitting.id));
    let names = names.map(|it| it.scale_value.clone());
    let valid = names.filter(|it| GString::from(it).is_valid_identifier());
    valid.collect()
}

fn number(cx: &mut Context, node: Id, property: &str) -> Option<f64> {
    let value = bases::read(cx, node, &property.into());
    let whole = || value.try_to::<i64>().ok().map(|it| it as f64);
    value
        .try_to()
        .ok()
        .or_else(whole)
        .filter(|it| it.is_finite())
}

impl NamedValues {
    /// What the `leaving` devices get from the nodes between `part` and its body, that included.
    pub(super) fn above(cx: &mut Context, rig: &Rig, part: Id, leaving: &[Id]) -> Self {
        let above = upward(find(part)).skip(1).map(|it| id_of(&it));
        let holders: Vec<_> = above
            .take_while(|&it| it != rig.id)
            .chain([rig.id])
            .collect();
        let mut values = Self::default();
        for name in names(cx, rig, |it| leaving.contains(&it)) {
            let metadata = format!("metadata/{name}");
            let held = |&it: &Id| number(cx, it, &name).or_else(|| number(cx, it, &metadata));
            let value = holders.iter().find_map(held);
            values.0.extend(value.map(|value| (name, value)));
        }
        values
    }

    /// Those that a piece has.
    pub fn of(cx: &mut Context, piece: &Rig) -> Self {
        let names = names(cx, piece, |_| true).into_iter();
        let held = |name| Some((number(cx, piece.id, &format!("metadata/{name}"))?, name));
        Self(
            names
                .filter_map(held)
                .map(|(value, name)| (name, value))
                .collect(),
        )
    }

    /// Gives a piece those that its forces follow, as metadata.
    pub fn give(&self, cx: &mut Context, piece: &Rig) {
        for name in names(cx, piece, |_| true) {
            if let Some((value, mut body)) = self.0.get(&name).zip(find::<Node>(piece.id)) {
                cx.outside(|| body.set_meta(&name, &value.to_variant()));
            }
        }
    }
}
