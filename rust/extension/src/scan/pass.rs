//! One pass over the nodes beneath a body.

use fnv::FnvHashSet;
use godot::classes::{
    CollisionObject3D, CollisionShape3D, PhysicsBody3D, Shape3D, VisualInstance3D,
};
use godot::prelude::*;
use pintle_core::devices::hull::Hull;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Device, Id};

use super::names::Names;
use super::paths::Siblings;
use super::{Collider, Found, Scan};
use crate::engine::{
    ToCore, body_above, children_last_first, find, id_of, is, is_switched_on, solid, upward,
};
use crate::runtime::{Context, Rig, member_of};

/// A node that is yet to be visited, with what it takes over from those above it.
#[derive(Clone)]
struct Spot {
    node: Gd<Node>,
    name: String,
    path: String,
    /// In the body's space.
    transform: Transform3D,
    part: Option<Id>,
}

struct Pass<'a> {
    cx: &'a Context,
    body: &'a Gd<PhysicsBody3D>,
    rig: Option<std::rc::Rc<Rig>>,
    former: &'a Scan,
    scan: Scan,
    parts: Names,
    members: FnvHashSet<Id>,
    /// The nodes outside any part that may be named after one.
    models: Vec<Spot>,
    /// The collision nodes outside any part that Godot ignores, such as those inside a model.
    nested: Vec<Spot>,
}

pub fn read(cx: &Context, body: &Gd<PhysicsBody3D>, former: &Scan, lost: &FnvHashSet<Id>) -> Scan {
    let rig = Rig::find(cx, id_of(body));
    let is_aboard = |id| {
        rig.as_ref().is_some_and(|rig| rig.member(cx, id).is_some())
            || find::<Node>(id).and_then(|it| body_above(&it)).as_ref() == Some(body)
    };
    let parts = former.devices.iter().filter(|it| it.class == Part::CLASS);
    let earlier = parts
        .map(|it| (it.id, &it.path))
        .chain(former.missing.iter().map(|it| (it.0, &it.1)));
    let missing: Vec<_> = earlier.filter(|&(id, _)| !is_aboard(id)).collect();
    let vacant: FnvHashSet<_> = missing.iter().map(|(_, path)| path.as_str()).collect();
    let known = former.devices.iter().map(|it| it.id);
    let known: FnvHashSet<_> = known.chain(former.missing.iter().map(|it| it.0)).collect();

    let mut pass = Pass {
        cx,
        body,
        rig,
        former,
        scan: Scan::default(),
        parts: Names::default(),
        members: FnvHashSet::default(),
        models: Vec::new(),
        nested: Vec::new(),
    };
    pass.scan.lost = missing
        .iter()
        .map(|it| it.0)
        .filter(|id| lost.contains(id))
        .collect();
    let mut pending = vec![Spot {
        node: body.clone().upcast(),
        name: String::new(),
        path: String::new(),
        transform: Transform3D::IDENTITY,
        part: None,
    }];
    while let Some(mut spot) = pending.pop() {
        pass.visit(&mut spot);
        let (mut siblings, start) = (Siblings::beneath(&spot.path, &vacant), pending.len());
        let children: Vec<_> = children_last_first(&spot.node).collect();
        pending.extend(children.into_iter().rev().map(|node| {
            // `top_level` and plain nodes are ignored. A shape that was left behind where the ship
            // started would lie so far from the body that the engines' inertia overflows.
            let local = node
                .clone()
                .try_cast::<Node3D>()
                .map(|it| it.get_transform());
            let name = node.get_name().to_string();
            Spot {
                path: siblings.next(&node, &name, known.contains(&id_of(&node))),
                transform: local.map_or(spot.transform, |local| spot.transform * local),
                part: spot.part,
                name,
                node,
            }
        }));
        pending[start..].reverse();
    }
    let mut scan = pass.finish();
    let taken: FnvHashSet<_> = scan.devices.iter().map(|it| it.path.as_str()).collect();
    let naming: FnvHashSet<_> = scan.named.values().map(|it| it.0).collect();
    let missing = missing
        .into_iter()
        .filter(|(id, path)| naming.contains(id) || !taken.contains(path.as_str()));
    scan.missing = missing.map(|(id, path)| (id, path.clone())).collect();
    scan
}

impl Pass<'_> {
    fn visit(&mut self, spot: &mut Spot) {
        let (node, id) = (&spot.node, id_of(&spot.node));
        if !node.get_meta_list().is_empty() {
            self.scan.annotated.push(id);
        }
        let aboard = self.rig.as_ref().and_then(|rig| rig.member(self.cx, id));
        if let Some(member) = aboard.or_else(|| member_of(node)) {
            let class = member.read(self.cx, |it| it.class()).unwrap_or_default();
            let (path, carried) = (spot.path.clone(), spot.transform);
            self.scan.devices.push(Found {
                id,
                class,
                path,
                carried,
            });
            self.members.insert(id);
            let is_part = class == Part::CLASS;
            self.bracket(node, is_part);
            if is_part {
                spot.part = Some(id);
                self.parts.add(&spot.name, id, spot.transform.origin);
                self.adopt(spot, member.behaviour.shape(self.cx), true);
            }
        } else if is::<CollisionShape3D>(node) {
            let parent = node.get_parent();
            if parent.as_ref().map(id_of) == Some(id_of(self.body)) {
                self.scan.silent.insert(id);
            } else if !parent.is_some_and(|it| is::<CollisionObject3D>(&it)) {
                match spot.part {
                    Some(_) => self.adopt_node(spot),
                    None => self.nested.push(spot.clone()),
                }
            }
        } else if spot.part.is_none() && id != id_of(self.body) && is_model(node) {
            self.models.push(spot.clone());
        }
    }

    /// Marks the plain nodes above one that counts, and with `solid` as bearing on the shapes.
    fn bracket(&mut self, node: &Gd<Node>, solid: bool) {
        let above = upward(node.get_parent()).map(|it| id_of(&it));
        for id in above.take_while(|&id| id != id_of(self.body) && !self.members.contains(&id)) {
            if !(self.scan.brackets.insert(id) | (solid && self.scan.silent.insert(id))) {
                break;
            }
        }
    }

    /// Takes in a `CollisionShape3D` that is not the body's own child.
    fn adopt_node(&mut self, spot: &Spot) {
        if let Ok(collision) = spot.node.clone().try_cast::<CollisionShape3D>() {
            self.scan.silent.insert(id_of(&collision));
            self.bracket(&spot.node, true);
            self.adopt(spot, collision.get_shape(), !collision.is_disabled());
        }
    }

    /// Takes in a shape that the body does not have by itself.
    fn adopt(&mut self, spot: &Spot, shape: Option<Gd<Shape3D>>, enabled: bool) {
        // The engines cannot take a shape that is scaled to nothing.
        let sound = spot.transform.is_finite() && spot.transform.basis.determinant().is_normal();
        let transform = Some(spot.transform).filter(|_| sound).unwrap_or_default();
        self.scan.colliders.extend(shape.map(|shape| Collider {
            node: id_of(&spot.node),
            part: spot.part,
            shapes: vec![id_of(&shape)],
            transform,
            enabled: enabled && sound,
            owner: None,
            solids: vec![solid(&shape).placed(&transform.to_core())],
        }));
    }

    /// The part that a node outside any part is named after.
    fn claim(&mut self, node: Id, name: &str, transform: Transform3D) -> Option<Id> {
        let present = self.parts.owner(node, name, transform);
        // What was shot away does not come back when the game frees the part's node.
        let lost = self
            .former
            .named
            .get(&node)
            .filter(|it| self.scan.lost.contains(&it.0));
        // A new part of that name replaces the lost one, but a namesake that was there does not.
        let is_new = |part| self.former.devices.iter().all(|it| it.id != part);
        let claim = match (lost.copied(), present) {
            (Some(lost), Some(it)) if it.1 > lost.1 || it.1 == lost.1 && is_new(it.0) => it,
            (lost, present) => lost.or(present)?,
        };
        self.scan.named.insert(node, claim);
        Some(claim.0)
    }

    /// One of the body's own collision nodes.
    fn native(&mut self, owner: u32) -> Option<Collider> {
        let body = self.body;
        let node: Gd<Node> = body.shape_owner_get_owner(owner)?.try_cast().ok()?;
        let enabled = is_switched_on(&node)
            .filter(|_| node.get_parent().as_ref().map(id_of) == Some(id_of(body)))?;
        let transform = body.shape_owner_get_transform(owner);
        let shapes: Vec<_> = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(|index| body.shape_owner_get_shape(owner, index))
            .collect();
        Some(Collider {
            node: id_of(&node),
            part: self.claim(id_of(&node), &node.get_name().to_string(), transform),
            shapes: shapes.iter().map(id_of).collect(),
            transform,
            enabled,
            owner: Some(owner),
            solids: shapes
                .iter()
                .map(|it| solid(it).placed(&transform.to_core()))
                .collect(),
        })
    }

    fn finish(mut self) -> Scan {
        for spot in std::mem::take(&mut self.models) {
            let id = id_of(&spot.node);
            let holds_parts = self.scan.silent.contains(&id);
            let part = (!holds_parts).then(|| self.claim(id, &spot.name, spot.transform));
            self.scan.models.push((id, part.flatten()));
        }
        // Only a ship with a hull or parts has its shapes looked after.
        let is_modular = |it: &Found| [Part::CLASS, Hull::CLASS].contains(&it.class);
        if !self.scan.devices.iter().any(is_modular) {
            self.nested.clear();
        }
        for mut spot in std::mem::take(&mut self.nested) {
            let (id, body) = (id_of(&spot.node), id_of(self.body));
            let above = upward(spot.node.get_parent()).map(|it| id_of(&it));
            let mut above = above.take_while(|&it| it != body);
            spot.part = (self.claim(id, &spot.name, spot.transform))
                .or_else(|| above.find_map(|it| self.scan.namesake(it)));
            self.scan.nested.push(id);
            self.adopt_node(&spot);
        }
        let owners = self.body.get_shape_owners().to_vec().into_iter();
        let natives: Vec<_> = owners.filter_map(|it| self.native(it as u32)).collect();
        self.scan.colliders.splice(0..0, natives);
        self.scan
    }
}

/// Something to be seen, or a plain `Node3D` such as the root of an imported model.
fn is_model(node: &Gd<Node>) -> bool {
    is::<VisualInstance3D>(node) || node.get_class() == "Node3D"
}
