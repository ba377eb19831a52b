//! Noticing that the game has written a property which effects are acting on.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;

use super::ledger::{self, Key};
use super::notes;

/// The properties that a ship's parts are changing, each with the value last seen.
#[derive(Default)]
pub struct Watches(RefCell<BTreeMap<Key, (NodePath, Variant)>>);

impl Watches {
    pub(super) fn add(&self, key: &Key) {
        let watch = || (NodePath::from(key.1.as_str()), Variant::nil());
        self.0.borrow_mut().entry(key.clone()).or_insert_with(watch);
    }

    /// Applies the effects to any new base. It runs users' getters and setters.
    pub fn poll(&self) {
        if self.0.borrow().is_empty() {
            return;
        }
        let mut watches = self.0.take();
        watches.retain(|key, (path, seen)| {
            let claimed = ledger::is_claimed(key);
            if claimed && notes::read(key.0, path) != *seen {
                ledger::revisit(key.clone());
                ledger::write_pending();
                *seen = notes::read(key.0, path);
            }
            claimed
        });
        let added = self.0.replace(watches);
        self.0.borrow_mut().extend(added);
    }
}
