//! A template's names as the names of nodes.

use std::collections::{HashMap, HashSet};

use super::blueprint::{Kind, Node};

/// Makes each name valid in Godot, and numbers those that a sibling already has.
///
/// The hull and the drive choose first, so that no player's file can break a game's path to them.
/// Parts come next, because saved states and games find them by name.
pub fn settle(nodes: &mut [Node]) {
    let mut taken = HashSet::new();
    let mut last_numbers = HashMap::new();
    let mut nodes: Vec<_> = nodes.iter_mut().collect();
    nodes.sort_by_key(|node| match node.kind {
        Kind::Hull | Kind::Drive => 0,
        Kind::Part => 1,
        _ => 2,
    });
    let mut clashing = Vec::new();
    for node in nodes {
        node.name = node.name.replace(['.', ':', '@', '/', '"', '%', '\n'], "_");
        if !taken.insert((node.parent, node.name.clone())) {
            clashing.push(node);
        }
    }
    for node in clashing {
        let stem = node.name.clone();
        let number = last_numbers.entry((node.parent, stem.clone())).or_insert(1);
        while !taken.insert((node.parent, node.name.clone())) {
            *number += 1;
            node.name = format!("{stem}{number}");
        }
    }
}
