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
    let mut nodes: Vec<_> = nodes.iter_mut().filter(|it| !it.name.is_empty()).collect();
    nodes.sort_by_key(|node| match node.kind {
        Kind::Hull | Kind::Drive => 0,
        Kind::Part => 1,
        _ => 2,
    });
    let mut clashing = Vec::new();
    for node in nodes {
        node.name = node.name.replace(['.', ':', '@', '/', '"', '%'], "_");
        if !matches!(node.kind, Kind::Stated(_)) {
            node.name = node.name.replace(char::is_control, "_");
        }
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

/// Each node's name in a path. One that has none goes by its class and its place among such
/// siblings, as it does in a save.
pub fn steps(nodes: &[Node]) -> Vec<String> {
    let mut counts = HashMap::new();
    let step = |node: &Node| {
        if !node.name.is_empty() {
            return node.name.clone();
        }
        let class = node.kind.class();
        let count = counts.entry((node.parent, class)).or_insert(0);
        *count += 1;
        format!("@{class}@{count}")
    };
    nodes.iter().map(step).collect()
}

/// The path from the body to the node at `index`.
pub fn path(nodes: &[Node], steps: &[String], index: usize) -> String {
    let upward = std::iter::successors(Some(index), |&it| nodes.get(it)?.parent);
    let below_body = upward.filter(|&it| it > 0);
    let mut names: Vec<_> = below_body.filter_map(|it| steps.get(it).cloned()).collect();
    names.reverse();
    match names.is_empty() {
        true => ".".to_owned(),
        false => names.join("/"),
    }
}
