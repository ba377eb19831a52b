//! What saved values would be without the effects on them.
//!
//! A saved `engine_power` that a lost part has halved must be neither halved again by the restored
//! ship nor left at half by a repair. All of this can run a user's code.

use std::collections::BTreeMap;

use godot::prelude::*;
use pintle_core::save::{Bases, Save};

use super::census::Ids;
use crate::damage::notes;

pub fn capture(save: &Save, ids: &Ids) -> BTreeMap<String, Bases> {
    let mut all: BTreeMap<String, Bases> = BTreeMap::new();
    for (path, &id) in ids {
        let saved = save.nodes.get(path).map_or(&[][..], |it| it.properties());
        for property in notes::noted(id) {
            let base = notes::base(id, &property);
            if saved.contains(&property.as_str())
                && base != notes::read(id, &property.as_str().into())
            {
                let base = base.try_to().unwrap_or(f64::from(base.booleanize()));
                let bases = all.entry(path.clone()).or_default();
                bases.0.insert(property, base.into());
            }
        }
    }
    all
}

/// Notes the bases beside the values, which must be restored already.
pub fn restore(save: &Save, ids: &Ids) {
    for (path, &id) in ids {
        let saved = save.nodes.get(path).map_or(&[][..], |it| it.properties());
        for property in notes::noted(id) {
            if saved.contains(&property.as_str()) {
                notes::note(id, &property, None);
            }
        }
        for (property, &base) in save.bases.get(path).into_iter().flat_map(|it| &it.0) {
            let (base, value) = (f64::from(base), notes::read(id, &property.as_str().into()));
            let base = match value.get_type() {
                VariantType::BOOL => (base != 0.0).to_variant(),
                _ => base.to_variant(),
            };
            notes::note(id, property, Some([base, value]));
        }
    }
}
