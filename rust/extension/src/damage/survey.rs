//! Finding out which shapes and models under a body belong to which part.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{CollisionObject3D, CollisionShape3D, PhysicsBody3D, VisualInstance3D};
use godot::prelude::*;
use pintle_core::damage::{Solid, owner_names};

use super::change::Change;
use super::section::{Section, as_part, children_last_first};
use super::shapes::{Holder, Shapes};
use super::{PartRef, effect, patrol};
use crate::member::upward;
use crate::rig::Rig;
use crate::vectors::ToCore;

/// What the last survey found.
#[derive(Default)]
pub struct Layout {
    /// In tree order, each with its origin in the body's space.
    pub parts: Vec<(PartRef, Vec3)>,
    pub shapes: Shapes,
    /// The shapes and models that belong to a part by name, and the length of that name.
    named: HashMap<InstanceId, (PartRef, usize)>,
    /// The plain nodes between parts and their shapes, which have to report changes.
    pub brackets: Vec<InstanceId>,
    /// How many surveys there have been.
    pub revision: u64,
}

impl Layout {
    /// The hull, as `None`, and then each part, with its shapes. A part with none is a point.
    pub fn solids(&self) -> Vec<(Option<PartRef>, Vec<Solid>)> {
        let mut owned: HashMap<_, Vec<Solid>> = HashMap::new();
        for holder in self.shapes.holders().filter(|holder| holder.enabled) {
            let part = holder.part.as_ref().map(Rc::as_ptr);
            owned.entry(part).or_default().extend(holder.solids());
        }
        let hull = (None, owned.remove(&None).unwrap_or_default());
        let parts = self.parts.iter().map(|(part, origin)| {
            let solids = owned.remove(&Some(Rc::as_ptr(part)));
            let solids = solids.unwrap_or_else(|| vec![Solid::point(*origin)]);
            (Some(Rc::clone(part)), solids)
        });
        std::iter::once(hull).chain(parts).collect()
    }
}

/// What a node takes over from those above it.
#[derive(Clone)]
struct Above {
    /// In the body's space.
    transform: Transform3D,
    part: Option<PartRef>,
    wrecked: bool,
}

/// One pass over the nodes under a body.
struct Survey<'a> {
    rig: &'a Rc<Rig>,
    body: &'a Gd<PhysicsBody3D>,
    parts: Vec<(PartRef, Vec3)>,
    adopted: Vec<Holder>,
    /// The nodes outside any part that may be named after one.
    candidates: Vec<Gd<Node>>,
    /// The plain nodes that have parts or adopted shapes beneath them.
    brackets: HashSet<InstanceId>,
    /// The `CollisionShape3D`s of the body and of its parts, those with no shape included.
    collisions: Vec<InstanceId>,
    /// The sections that have to be destroyed, since what holds them is or they start with no health.
    doomed: Vec<Section>,
}

/// Surveys the body if its nodes have changed. It queues work in `later`.
pub fn refresh(rig: &Rc<Rig>) {
    let structure = &rig.crew.structure;
    let Some(body) = rig.body().filter(|_| structure.agenda.stale.get()) else {
        return;
    };
    structure.agenda.stale.set(false);
    let mut survey = Survey {
        rig,
        body,
        parts: Vec::new(),
        adopted: Vec::new(),
        candidates: Vec::new(),
        brackets: HashSet::new(),
        collisions: Vec::new(),
        doomed: Vec::new(),
    };
    survey.explore();
    survey.publish();
}

impl Survey<'_> {
    fn explore(&mut self) {
        let hull = self.rig.crew.structure.hull().map(Section::Hull);
        let hull = hull.filter(Section::is_destroyed);
        let top = Above {
            transform: Transform3D::IDENTITY,
            part: None,
            wrecked: hull.is_some(),
        };
        self.doomed.extend(hull);
        let root = self.body.clone().upcast();
        effect::undo_inherited(&root, self.rig.crew.structure.weighed.get());
        let mut pending: Vec<_> = children_last_first(&root)
            .map(|child| (child, top.clone()))
            .collect();
        let own = pending.iter().map(|(child, _)| child.clone());
        let own = own.filter_map(|child| child.try_cast::<CollisionShape3D>().ok());
        self.collisions.extend(own.map(|it| it.instance_id()));
        while let Some((node, above)) = pending.pop() {
            if node.is_inside_tree() {
                let here = self.visit(&node, above);
                pending.extend(children_last_first(&node).map(|child| (child, here.clone())));
            }
        }
    }

    fn visit(&mut self, node: &Gd<Node>, mut here: Above) -> Above {
        effect::undo_inherited(node, false);
        // `top_level` and plain nodes are ignored. A shape that was left behind where the ship
        // started would lie so far from the body that the engines' inertia overflows.
        if let Ok(node) = node.clone().try_cast::<Node3D>() {
            here.transform = here.transform * node.get_transform();
        }
        let transform = here.transform;
        if let Some(part) = as_part(node) {
            let section = Section::Part(Rc::clone(&part));
            here.wrecked |= section.is_destroyed();
            if here.wrecked {
                self.doomed.push(section);
            }
            let shape = part.role.borrow().shape.clone();
            self.adopted
                .extend(shape.map(|shape| Holder::adopt(node, &part, shape, transform, true)));
            self.parts
                .push((Rc::clone(&part), transform.origin.to_core()));
            self.note_brackets(node);
            here.part = Some(part);
        } else if let Some(part) = &here.part {
            if let Some(collision) = loose_shape(node) {
                let enabled = !collision.is_disabled();
                let adopt = |shape| Holder::adopt(node, part, shape, transform, enabled);
                self.adopted.extend(collision.get_shape().map(adopt));
                self.collisions.push(node.instance_id());
                self.note_brackets(node);
            }
        } else if is_model(node) {
            self.candidates.push(node.clone());
        }
        let everyone = &self.rig.crew.everyone;
        everyone.set_wrecked(node.instance_id(), here.wrecked);
        here
    }

    fn note_brackets(&mut self, node: &Gd<Node>) {
        for above in upward(node.get_parent()) {
            let id = above.instance_id();
            if id == self.rig.body_id() || as_part(&above).is_some() || !self.brackets.insert(id) {
                break;
            }
        }
    }

    fn publish(self) {
        let silent = self.collisions.iter().chain(&self.brackets);
        patrol::watch(self.rig, silent.copied());
        let mut by_name = HashMap::new();
        for (part, _) in self.parts.iter().rev() {
            let mut role = part.role.borrow_mut();
            role.models.clear();
            role.surveyed = true;
            by_name.extend(part.link.node().map(|it| (it.get_name().to_string(), part)));
        }
        let mut layout = self.rig.crew.structure.layout.borrow_mut();
        let mut former = std::mem::take(&mut layout.named);
        let mut named = HashMap::new();
        let mut claim = |node: &Gd<Node>| {
            let (id, name) = (node.instance_id(), node.get_name().to_string());
            let present = owner_names(&name)
                .find_map(|name| Some((Rc::clone(by_name.get(name)?), name.len())));
            // What was shot away does not come back when the game frees the part's node.
            let lost = former
                .remove(&id)
                .filter(|(part, _)| part.is_gone() && !part.is_on(self.rig));
            let (part, length) = lost.into_iter().chain(present).max_by_key(|it| it.1)?;
            named.insert(id, (Rc::clone(&part), length));
            Some(part)
        };
        for model in &self.candidates {
            let id = model.instance_id();
            if let Some(part) = claim(model).filter(|_| !self.brackets.contains(&id)) {
                effect::hide(id, part.is_gone());
                if part.is_on(self.rig) {
                    part.role.borrow_mut().models.push(id);
                }
            } else {
                effect::hide(id, false);
            }
        }
        layout.shapes.replace(self.body, self.adopted, &mut claim);
        former.into_keys().for_each(|id| effect::hide(id, false));
        layout.named = named;
        layout.revision += 1;
        layout.brackets = self.brackets.into_iter().collect();
        let before = std::mem::replace(&mut layout.parts, self.parts.clone());
        drop(layout);

        for (part, _) in before.iter().filter(|(part, _)| part.link.rig().is_none()) {
            part.wire();
            if !part.role.borrow().vitals.down {
                effect::withdraw(part);
            }
        }
        let mut change = Change::new(Variant::nil());
        change.show = false;
        for section in &self.doomed {
            change.set_health(section, 0.0);
        }
        for (part, _) in self.parts {
            part.wire();
            if part.needs_following() {
                change.touch(Section::Part(part));
            }
        }
        change.finish();
    }
}

/// `node`, if it is a collision shape that no body or area uses already.
fn loose_shape(node: &Gd<Node>) -> Option<Gd<CollisionShape3D>> {
    let shape = node.clone().try_cast().ok()?;
    let parent = node.get_parent()?.try_cast::<CollisionObject3D>();
    parent.is_err().then_some(shape)
}

/// Something to be seen, or a plain `Node3D` such as the root of an imported model.
fn is_model(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<VisualInstance3D>().is_ok() || node.get_class() == "Node3D"
}
