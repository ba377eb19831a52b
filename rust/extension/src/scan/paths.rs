//! Naming a ship's nodes in the same way in every copy of it.

use fnv::{FnvHashMap, FnvHashSet};
use godot::prelude::*;

/// The paths of one node's children.
///
/// Godot names a node that has no name after a global counter, as `@ShipPart@712`. In a path, the
/// count is among its like siblings instead.
pub struct Siblings<'a> {
    prefix: String,
    unnamed: FnvHashMap<String, usize>,
    /// The paths of parts that have been freed.
    vacant: &'a FnvHashSet<&'a str>,
}

impl<'a> Siblings<'a> {
    /// For the children of the node at `path`, which is empty for the body.
    pub fn beneath(path: &str, vacant: &'a FnvHashSet<&'a str>) -> Self {
        let prefix = if path.is_empty() {
            String::new()
        } else {
            format!("{path}/")
        };
        Self {
            prefix,
            unnamed: FnvHashMap::default(),
            vacant,
        }
    }

    /// The path of the next child. One that is `known` from before keeps its number when an earlier
    /// sibling has been freed.
    pub fn next(&mut self, node: &Node, name: &str, known: bool) -> String {
        if !name.starts_with('@') {
            return format!("{}{name}", self.prefix);
        }
        let class = node.get_class().to_string();
        let count = self.unnamed.entry(class.clone()).or_default();
        loop {
            *count += 1;
            let path = format!("{}@{class}@{count}", self.prefix);
            if !(known && self.vacant.contains(path.as_str())) {
                return path;
            }
        }
    }
}
