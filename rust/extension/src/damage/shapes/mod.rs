//! Giving the parts' shapes to the body, and finding the part behind a shape's number.

mod holder;

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

pub use holder::Holder;
#[cfg(feature = "editor")]
pub use holder::solid;

use super::{PartRef, survey};
use crate::rig::Rig;

/// Jolt rebuilds a body in a space for each shape that changes. From this many changes on, a body
/// that has yet to move is taken out of its space for them.
const BULK_WHEN_NEW: usize = 16;
/// The same for a body in play, which leaves its areas and enters them again as a result.
const BULK_IN_PLAY: usize = 256;

/// All of a body's shapes.
#[derive(Default)]
pub struct Shapes {
    holders: Vec<Holder>,
    /// Each shape's holder, by the shape's number when the ship last settled.
    by_index: HashMap<i32, usize>,
    /// Adopted shapes that the body still has to give up.
    obsolete: Vec<u32>,
    /// The centre of the shape nearest the body's origin, of those that could be hit when the ship
    /// last settled.
    pub innermost: Option<Vec3>,
}

impl Shapes {
    pub fn holders(&self) -> impl Iterator<Item = &Holder> {
        self.holders.iter()
    }

    /// Takes a survey's findings. `claim` finds the part of one of the body's own shapes.
    pub fn replace(
        &mut self,
        body: &Gd<PhysicsBody3D>,
        mut adopted: Vec<Holder>,
        claim: &mut impl FnMut(&Gd<Node>) -> Option<PartRef>,
    ) {
        let former = self.holders.drain(..).filter(|holder| holder.adopted);
        let mut former: HashMap<_, _> = former.map(|holder| (holder.node, holder)).collect();
        for holder in &mut adopted {
            let same = former.get_mut(&holder.node);
            let same = same.filter(|old| old.shapes == holder.shapes);
            holder.owner = same.and_then(|old| old.owner.take());
        }
        self.obsolete
            .extend(former.into_values().filter_map(|old| old.owner));
        self.obsolete.sort_unstable();

        let natives = body.get_shape_owners().to_vec().into_iter();
        self.holders.extend(natives.filter_map(|owner| {
            let owner = u32::try_from(owner).ok()?;
            let node: Gd<Node> = body.shape_owner_get_owner(owner)?.try_cast().ok()?;
            let own = node.get_parent()?.instance_id() == body.instance_id();
            if !own || self.obsolete.binary_search(&owner).is_ok() {
                return None;
            }
            Holder::native(body, owner, &node, &mut *claim)
        }));
        self.holders.append(&mut adopted);
        self.by_index.clear();
    }

    /// The holder of a shape, if its number is still the one remembered.
    fn recall(&self, body: &Gd<PhysicsBody3D>, index: i32, stale: bool) -> Option<&Holder> {
        let holder = self.holders.get(*self.by_index.get(&index)?)?;
        ((holder.adopted || !stale) && holder.indices(body).any(|it| it == index)).then_some(holder)
    }

    /// The same by the body's own search, which goes through every shape.
    fn search(&self, body: &Gd<PhysicsBody3D>, index: i32) -> Option<&Holder> {
        let count = PhysicsServer3D::singleton().body_get_shape_count(body.get_rid());
        let owner = (0..count)
            .contains(&index)
            .then(|| body.shape_find_owner(index))?;
        self.holders().find(|holder| holder.owner == Some(owner))
    }
}

/// The part that owns the body's shape of this number. It may queue work in `later`.
pub fn part_at(rig: &Rc<Rig>, index: i64) -> Option<PartRef> {
    let structure = &rig.crew.structure;
    if structure.parts.all().is_empty() {
        return None;
    }
    let (body, index) = (rig.body()?, i32::try_from(index).ok()?);
    let part = |holder: &Holder| holder.part.clone().filter(|part| part.is_on(rig));
    let stale = structure.agenda.stale.get();
    if let Some(holder) = structure.layout.borrow().shapes.recall(body, index, stale) {
        return part(holder);
    }
    survey::refresh(rig);
    part(structure.layout.borrow().shapes.search(body, index)?)
}

/// Adds, removes, moves and switches the body's shapes. Not for use inside a physics signal.
pub fn update(rig: &Rc<Rig>) {
    survey::refresh(rig);
    let Some(mut body) = rig.body().cloned() else {
        return;
    };
    let layout = &mut *rig.crew.structure.layout.borrow_mut();
    let shapes = &mut layout.shapes;
    let changes = |holder: &&Holder| {
        holder.owner.is_none() || holder.told.unwrap_or(false) != holder.is_gone()
    };
    let bulk = match rig.probe.borrow().has_stepped() {
        true => BULK_IN_PLAY,
        false => BULK_WHEN_NEW,
    };
    let mut server = PhysicsServer3D::singleton();
    let space = (shapes.obsolete.len() + shapes.holders().filter(changes).count() >= bulk)
        .then(|| server.body_get_space(body.get_rid()));

    if space.is_some() {
        server.body_set_space(body.get_rid(), Rid::Invalid);
    }
    for owner in shapes.obsolete.drain(..).rev() {
        body.remove_shape_owner(owner);
    }
    for holder in &mut shapes.holders {
        if holder.told != Some(holder.is_gone()) {
            holder.tell(&mut body);
        }
    }
    if let Some(space) = space {
        server.body_set_space(body.get_rid(), space);
    }

    shapes.innermost = (shapes.holders().filter(|it| it.enabled && !it.is_gone()))
        .flat_map(|holder| holder.solids().map(|solid| solid.center()))
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    if shapes.by_index.is_empty() {
        for (at, holder) in shapes.holders.iter().enumerate() {
            let indices = holder.indices(&body).map(|index| (index, at));
            shapes.by_index.extend(indices);
        }
        watch(rig, &layout.brackets, shapes);
    }
}

/// Has the nodes and resources that the shapes depend on report their changes.
fn watch(rig: &Rc<Rig>, brackets: &[InstanceId], shapes: &Shapes) {
    let report = rig
        .crew
        .structure
        .agenda
        .listener
        .callable(rig, super::settle::reshape);
    let connect = |mut object: Gd<Object>, signal: &str| {
        if !object.is_connected(signal, report) {
            object.connect(signal, report);
        }
    };
    for &id in brackets.iter().chain([&rig.body_id()]) {
        if let Ok(node) = Gd::try_from_instance_id(id) {
            connect(node, "child_order_changed");
        }
    }
    for shape in shapes.holders().flat_map(|holder| &holder.shapes) {
        connect(shape.clone().upcast(), "changed");
    }
}
