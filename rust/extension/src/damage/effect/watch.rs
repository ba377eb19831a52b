//! Noticing that the game has written a property which effects are acting on.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::bases;
use super::claims::{Claims, Key};
use crate::runtime::{Context, Guarded};

/// The properties that a ship's parts are changing, each with the value last seen.
#[derive(Default)]
pub struct Watches(Guarded<BTreeMap<Key, (NodePath, Variant)>>);

impl Watches {
    pub(super) fn add(&self, cx: &Context, key: &Key) {
        let watch = || (NodePath::from(key.1.as_str()), Variant::nil());
        self.0.get_mut(cx).entry(key.clone()).or_insert_with(watch);
    }

    /// Applies the effects to any new base.
    pub fn poll(&self, cx: &mut Context) {
        if self.0.get(cx).is_empty() {
            return;
        }
        let (claims, mut watches) = (cx.service::<Claims>(), self.0.replace(cx, BTreeMap::new()));
        watches.retain(|key, (path, seen)| {
            let claimed = claims.is_claimed(cx, key);
            if claimed && bases::read(cx, key.0, path) != *seen {
                claims.revisit(cx, key.clone());
                claims.write_pending(cx);
                *seen = bases::read(cx, key.0, path);
            }
            claimed
        });
        let added = self.0.replace(cx, watches);
        self.0.get_mut(cx).extend(added);
    }
}
