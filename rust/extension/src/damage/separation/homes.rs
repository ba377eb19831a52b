//! Moving nodes between bodies, and remembering where they were on the whole ship.

use fnv::FnvHashMap;
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::engine::{find, id_of, upward};
use crate::runtime::{Context, Guarded};

/// Where a node was before it first moved.
#[derive(Clone)]
struct Home {
    parent: Id,
    name: StringName,
    transform: Transform3D,
}

#[derive(Default)]
pub struct Homes {
    homes: Guarded<FnvHashMap<Id, Home>>,
    /// By parent, its children before the first of them moved.
    orders: Guarded<FnvHashMap<Id, Vec<Id>>>,
    /// The scene's root, for each node that a move has parted from it.
    owners: Guarded<FnvHashMap<Id, Id>>,
}

/// Where a node stands in the space of `body`, as its shapes do.
pub fn carried(node: Id, body: Id) -> Transform3D {
    let chain = upward(find(node)).take_while(|it| id_of(it) != body);
    let frames = chain.filter_map(|it| it.try_cast::<Node3D>().ok());
    frames.fold(Transform3D::IDENTITY, |below, it| {
        it.get_transform() * below
    })
}

/// A node and all beneath it.
pub fn subtree(root: Id) -> Vec<Gd<Node>> {
    let (mut all, mut next) = (Vec::from_iter(find::<Node>(root)), 0);
    while let Some(children) = all.get(next).map(|it| it.get_children()) {
        all.extend(children.iter_shared());
        next += 1;
    }
    all
}

impl Homes {
    /// The parent that a node had, if it has moved.
    pub fn parent(&self, cx: &Context, node: Id) -> Option<Id> {
        Some(self.homes.get(cx).get(&node)?.parent)
    }

    /// Where it stood there.
    pub fn transform(&self, cx: &Context, node: Id) -> Option<Transform3D> {
        Some(self.homes.get(cx).get(&node)?.transform)
    }

    /// What it was called there.
    pub fn name(&self, cx: &Context, node: Id) -> Option<StringName> {
        Some(self.homes.get(cx).get(&node)?.name.clone())
    }

    /// The children that `parent` had before the first of them moved.
    pub fn children(&self, cx: &Context, parent: Id) -> Vec<Id> {
        let orders = self.orders.get(cx);
        orders.get(&parent).cloned().unwrap_or_default()
    }

    /// Puts a node directly beneath a piece.
    pub fn move_to(&self, cx: &mut Context, id: Id, piece: Id, at: Transform3D) -> Option<()> {
        let node = find::<Node3D>(id)?;
        let parent = node.get_parent()?;
        self.homes.get_mut(cx).entry(id).or_insert_with(|| Home {
            parent: id_of(&parent),
            name: node.get_name(),
            transform: node.get_transform(),
        });
        let children = || {
            parent
                .get_children()
                .iter_shared()
                .map(|it| id_of(&it))
                .collect()
        };
        (self.orders.get_mut(cx).entry(id_of(&parent))).or_insert_with(children);
        self.transfer(cx, id, piece, at)
    }

    /// Puts a node back where it was, among its siblings too.
    pub fn move_home(&self, cx: &mut Context, id: Id) -> Option<()> {
        let home = self.homes.get(cx).get(&id)?.clone();
        self.transfer(cx, id, home.parent, home.transform)?;
        self.homes.get_mut(cx).remove(&id);
        // Godot refuses to set a name of its own making, such as `@ShipPart@7`.
        let renamed = find::<Node>(id).filter(|it| it.get_name() != home.name);
        cx.outside(|| renamed.map(|mut it| it.set_name(&home.name)));
        let order = self.orders.get(cx).get(&home.parent)?.clone();
        let earlier = order.iter().take_while(|&&it| it != id);
        let present = earlier.filter(|&&it| super::parent_of(it) == Some(home.parent));
        let last = present
            .filter_map(|&it| Some(find::<Node>(it)?.get_index()))
            .max();
        let (node, mut parent) = find::<Node>(id).zip(find::<Node>(home.parent))?;
        let index = last.map_or(0, |it| it + 1).min(node.get_index());
        cx.outside(|| parent.move_child(&node, index));
        Some(())
    }

    /// Each call into the tree runs users' code, so every node is looked up again after it.
    fn transfer(&self, cx: &mut Context, id: Id, parent: Id, at: Transform3D) -> Option<()> {
        let owned = subtree(id).into_iter();
        let owned = owned.filter_map(|it| Some((id_of(&it), id_of(&it.get_owner()?))));
        let owned: Vec<_> = owned.collect();
        let (node, heir) = find::<Node>(id).zip(find::<Node>(parent))?;
        // The game may have moved a node's home beneath the node itself.
        let mut former = node.get_parent().filter(|_| !node.is_ancestor_of(&heir))?;
        cx.outside(|| former.remove_child(&node));
        let mut node = find::<Node3D>(id).filter(|it| it.get_parent().is_none())?;
        if !node.is_set_as_top_level() {
            cx.outside(|| node.set_transform(at));
        }
        let mut node = find::<Node>(id)?;
        let name = node.get_name();
        if !node.is_class("ShipPart")
            && find::<Node>(parent).is_some_and(|it| it.has_node(&NodePath::from(&name)))
        {
            // Godot would make `Wing2` of `Wing1`, and that is not the name of its part.
            cx.outside(|| node.set_name(&format!("{name}_")));
        }
        let mut node = find::<Node>(id)?;
        let Some(mut heir) = find::<Node>(parent) else {
            node.queue_free();
            return None;
        };
        let clash = heir.has_node(&NodePath::from(&node.get_name()));
        cx.outside(|| heir.add_child_ex(&node).force_readable_name(clash).done());
        for (node, owner) in owned {
            self.mend_owner(cx, node, owner, parent);
        }
        (super::parent_of(id) == Some(parent)).then_some(())
    }

    /// Godot clears the owner of a node that leaves it, which would break `%Name` and `find_child`.
    fn mend_owner(&self, cx: &Context, id: Id, former: Id, parent: Id) -> Option<()> {
        let mut node = find::<Node>(id).filter(|it| it.get_owner().is_none())?;
        let first = *self.owners.get_mut(cx).entry(id).or_insert(former);
        let above = |id| find::<Node>(id).filter(|it| it.is_ancestor_of(&node));
        let owner = above(first).or_else(|| above(parent))?;
        node.set_owner(&owner);
        Some(())
    }
}
