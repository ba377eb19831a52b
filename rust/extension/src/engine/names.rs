//! Names for Godot, each made once. Making one takes an allocation, a hash and a lock.

use fnv::FnvHashMap;
use godot::prelude::*;

/// By the address and the length of their text, which is quicker to compare than that.
#[derive(Default)]
pub struct Names(FnvHashMap<(usize, usize), StringName>);

impl Names {
    /// Lends `text` as a name.
    pub fn with<T>(&mut self, text: &'static str, work: impl FnOnce(&StringName) -> T) -> T {
        let key = (text.as_ptr().addr(), text.len());
        match self.0.get(&key) {
            Some(name) => work(name),
            // Another thread could outlive the engine, and then drop it.
            None if !godot::init::is_main_thread() => work(&text.into()),
            None => work(self.0.entry(key).or_insert(text.into())),
        }
    }
}
