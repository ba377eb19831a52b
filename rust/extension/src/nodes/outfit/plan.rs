//! Changes to a scene that have been worked out, and are yet to be made.

use godot::classes::ClassDb;
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::engine::{find, id_of, upward};
use crate::runtime::Context;

/// New nodes, and new values for nodes that are there.
#[derive(Default)]
pub struct Plan {
    /// Each new branch with the node that it goes beneath. It is freed if that has gone.
    pub branches: Vec<(Id, Id)>,
    /// Every node of those branches that is saved with the scene.
    pub made: Vec<Id>,
    /// The root of that scene.
    pub owner: Option<Id>,
    /// These come after the branches have been added.
    pub values: Vec<(Id, &'static str, Variant)>,
    /// The parts or thrusters that the job is about, new or not.
    pub outcome: Vec<Id>,
    pub warning: Option<String>,
}

impl Plan {
    /// An empty plan for the scene that `node` on `body` was saved in.
    pub(super) fn beside(node: &Gd<Node>, body: &Gd<Node>) -> Self {
        let mut owners = std::iter::successors(node.get_owner(), |it| it.get_owner());
        let owner = owners.find(|owner| upward(Some(body.clone())).any(|it| it == *owner));
        Self {
            owner: Some(id_of(owner.as_ref().unwrap_or(body))),
            ..Self::default()
        }
    }

    /// Makes a node of a class, to go beneath `parent`.
    pub(super) fn make(&mut self, class: &str, name: &str, parent: Id) -> Option<Gd<Node3D>> {
        let node = ClassDb::singleton().instantiate(class).try_to().ok()?;
        self.add(&node, name, parent);
        Some(node)
    }

    /// Has a new node go beneath `parent`, which may be new too.
    pub(super) fn add(&mut self, node: &Gd<Node3D>, name: &str, parent: Id) {
        node.clone().set_name(name);
        // Parents are made just before their children, so the search is short.
        match find::<Node>(parent).filter(|_| self.made.iter().rev().any(|&it| it == parent)) {
            Some(mut new) => new.add_child_ex(node).force_readable_name(true).done(),
            None => self.branches.push((parent, id_of(node))),
        }
        self.made.push(id_of(node));
    }

    /// Has a property set, unless it has that value.
    pub(super) fn set(&mut self, node: Id, property: &'static str, value: Variant) {
        if find::<Object>(node).is_some_and(|it| it.get(property) != value) {
            self.values.push((node, property, value));
        }
    }

    /// Makes the changes, and returns the outcome. Any of them can run a handler that frees nodes.
    pub fn carry_out<T: Inherits<Node>>(mut self, cx: &mut Context) -> Array<Gd<T>> {
        for (parent, branch) in self.branches {
            if let Some((mut parent, node)) = find::<Node>(parent).zip(find::<Node>(branch)) {
                cx.outside(|| parent.add_child_ex(&node).force_readable_name(true).done());
            }
            if let Some(stray) = find::<Node>(branch).filter(|it| it.get_parent().is_none()) {
                stray.free();
                self.values.clear();
            }
        }
        if let Some(owner) = self.owner.and_then(find::<Node>) {
            let made = self.made.into_iter().filter_map(find::<Node>);
            made.filter(|it| owner.is_ancestor_of(it))
                .for_each(|mut it| it.set_owner(&owner));
        }
        for (node, property, value) in self.values {
            cx.outside(|| find::<Object>(node).map(|mut it| it.set(property, &value)));
        }
        self.warning.into_iter().for_each(|it| cx.warn(it));
        cx.drain();
        self.outcome.into_iter().filter_map(find).collect()
    }
}

/// Refuses a parent that Godot would refuse to add a child to.
pub(super) fn check_open(parent: Id) -> Result<(), String> {
    let Some(node) = find::<Node>(parent).filter(|it| it.is_inside_tree()) else {
        return Ok(());
    };
    // Nodes become ready from the leaves up, starting with the first.
    let first = |it: &Gd<Node>| (it.get_child_count() > 0).then(|| it.get_child(0))?;
    let leaf = std::iter::successors(first(&node), first).last();
    match !node.is_node_ready() && leaf.is_some_and(|it| it.is_node_ready()) {
        true => Err(format!(
            "\"{}\" is still setting up its children. Call it from that node's _ready(), or with \
             call_deferred()",
            node.get_name()
        )),
        false => Ok(()),
    }
}
