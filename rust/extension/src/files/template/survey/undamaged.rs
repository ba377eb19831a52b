//! A ship without its history: with its pieces aboard, its turrets at rest and no effect in force.

use std::rc::Rc;

use fnv::FnvHashSet;
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::RigidBody3D;
use godot::prelude::*;
use pintle_core::body::Pose;
use pintle_core::devices::turret::Aim;
use pintle_core::ship::Id;

use crate::damage::effect::{PartEffect, bases};
use crate::damage::separation::Family;
use crate::engine::{ToCore, find, id_of, instance, unchecked};
use crate::nodes::ShipTurret;
use crate::runtime::Context;

/// The properties of a `Node3D` that its transform is made of.
const POSE: [&str; 4] = ["position", "rotation", "rotation_degrees", "scale"];

/// The tree of a ship's nodes from before it came apart.
pub struct Whole {
    family: Option<Rc<Family>>,
    /// The bodies of its pieces. A piece that is written by itself is taken as it is.
    pieces: FnvHashSet<Id>,
}

impl Whole {
    pub fn of(cx: &Context, body: Id) -> Self {
        let family = Family::of(cx, body);
        let own = family.iter().filter(|it| it.ship == body);
        let pieces = own.flat_map(|it| it.bodies(cx)).filter(|&it| it != body);
        Self {
            pieces: pieces.collect(),
            family,
        }
    }

    /// The family that knows where `node` belongs, if it is away on a piece.
    fn moved(&self, node: &Gd<Node>) -> Option<&Family> {
        let parent = node.get_parent().filter(|_| !self.pieces.is_empty())?;
        self.family
            .as_deref()
            .filter(|_| self.pieces.contains(&id_of(&parent)))
    }

    pub fn children(&self, cx: &Context, parent: Id) -> Vec<Id> {
        let present = find::<Node>(parent)
            .map(|it| it.get_children())
            .unwrap_or_default();
        let present: Vec<_> = present.iter_shared().map(|it| id_of(&it)).collect();
        let Some(family) = &self.family else {
            return present;
        };
        let mut others: FnvHashSet<_> = present.iter().copied().collect();
        let is_away = |id| {
            let family = find::<Node>(id).and_then(|it| self.moved(&it));
            family.is_some_and(|it| it.homes.parent(cx, id) == Some(parent))
        };
        let mut children = family.homes.children(cx, parent);
        children.retain(|&it| others.remove(&it) || is_away(it));
        children.extend(present.into_iter().filter(|it| others.contains(it)));
        children
    }

    pub fn name(&self, cx: &Context, node: &Gd<Node>) -> String {
        let former = self
            .moved(node)
            .and_then(|it| it.homes.name(cx, id_of(node)));
        former.unwrap_or_else(|| node.get_name()).to_string()
    }

    pub fn transform(&self, cx: &mut Context, id: Id) -> Option<Affine3A> {
        let node = find::<Node3D>(id)?;
        let former = (self.moved(&node.clone().upcast())).and_then(|it| it.homes.transform(cx, id));
        let mut transform = former.unwrap_or_else(|| node.get_transform());
        let is_pose = |path: &String| path.split(':').next().is_some_and(|it| POSE.contains(&it));
        for path in bases::changed(id).into_iter().filter(is_pose) {
            let base = bases::base(cx, id, &path);
            let mut scratch = Node3D::new_alloc();
            scratch.set_transform(transform);
            scratch.set_indexed(&path, &base);
            transform = scratch.get_transform();
            scratch.free();
        }
        let mut basis = transform.basis.to_core();
        if let Some(aim) = posed_aim(cx, id) {
            let pose = Pose::new(basis, Vec3::ZERO);
            basis = pose.rotation * aim.rotation().transpose() * Mat3::from_diagonal(pose.scale());
        }
        Some(Affine3A::from_mat3_translation(
            basis,
            transform.origin.to_core(),
        ))
    }

    /// What an effect of `part` is aimed at.
    pub fn target(&self, cx: &Context, part: Id, effect: &PartEffect) -> Option<Id> {
        let pinned = self
            .family
            .as_ref()
            .and_then(|it| it.pinned(cx, part, &effect.target));
        pinned.or_else(|| effect.aim(part, None).ok().as_ref().map(id_of))
    }

    /// The paths of the parts whose pieces the game has freed.
    pub fn freed_pieces(&self, cx: &Context) -> Vec<String> {
        let cuts = self.family.iter().flat_map(|it| it.cuts_from(cx, it.ship));
        let freed =
            cuts.filter(|it| self.pieces.contains(&it.piece) && find::<Node>(it.part).is_none());
        freed.map(|it| it.path).collect()
    }
}

/// How far a turret's node is turned from its rest, if it is.
fn posed_aim(cx: &mut Context, id: Id) -> Option<Aim> {
    find::<ShipTurret>(id)?;
    let Vector2 { x: yaw, y: pitch } = bases::read(cx, id, &"posed_aim".into()).try_to().ok()?;
    (yaw != 0.0 || pitch != 0.0).then_some(Aim { yaw, pitch })
}

/// An object whose properties are read without what effects, parts and tanks have made of them.
pub struct Unaffected {
    pub id: Id,
    /// The paths of those that have a base kept.
    changed: Vec<String>,
    is_body: bool,
}

impl Unaffected {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            changed: bases::changed(id),
            is_body: find::<RigidBody3D>(id).is_some(),
        }
    }

    pub fn get(&self, cx: &mut Context, property: &str) -> Variant {
        let mut value = match self.is_body || self.changed.iter().any(|it| it == property) {
            true => bases::base(cx, self.id, property),
            false => cx.outside(|| unchecked::get(instance(self.id), &property.into())),
        };
        for path in &self.changed {
            if let Some(component) = path
                .strip_prefix(property)
                .and_then(|it| it.strip_prefix(':'))
                && let Ok(base) = bases::base(cx, self.id, path).try_to::<f32>()
            {
                value = with_component(&value, component, base).unwrap_or(value);
            }
        }
        value
    }
}

fn with_component(value: &Variant, component: &str, number: f32) -> Option<Variant> {
    if let Ok(color) = value.try_to::<Color>() {
        let mut channels = [color.r, color.g, color.b, color.a];
        *channels.get_mut("rgba".find(component)?)? = number;
        let [red, green, blue, alpha] = channels;
        return Some(Color::from_rgba(red, green, blue, alpha).to_variant());
    }
    let mut axes = value.try_to::<Vector3>().ok()?.to_array();
    *axes.get_mut("xyz".find(component)?)? = number;
    Some(Vector3::from_array(axes).to_variant())
}
