//! Turning parts that have been shot off into bodies of their own.

mod drift;
mod meshes;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use godot::classes::node::InternalMode;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{CollisionShape3D, PhysicsBody3D, RigidBody3D, Shape3D};
use godot::prelude::*;
use pintle_core::damage::{DestroyMode, MassSum, PartSettings, Solid};

pub use drift::Neighbour;

use super::PartRef;
use super::mass::Motion;
use super::section::Section;
use crate::later;
use crate::rig::Rig;
use crate::vectors::{ToCore, basis, vector3};
use drift::PintleDebris;

/// What one piece of debris is made of. Transforms are in the ship's space.
struct Piece {
    /// The part that was detached, and then those that it takes along.
    parts: Vec<PartRef>,
    shapes: Vec<(Gd<Shape3D>, Transform3D)>,
    solids: Vec<Solid>,
    mass: MassSum,
}

/// Builds the debris of the parts that have just left, and queues adding it to the scene.
///
/// It goes by the ship's centre of mass, and so comes before that is moved.
pub fn throw(rig: &Rc<Rig>) {
    let pieces = plan(rig);
    if pieces.is_empty() {
        return;
    }
    let Some((body, motion)) = rig.body().zip(Motion::of(rig)) else {
        return;
    };
    let structure = &rig.crew.structure;
    let whole = structure.layout.borrow().solids();
    let reach = whole.iter().flat_map(|(_, solids)| solids);
    let ship = Neighbour {
        body: rig.body_id(),
        radius: reach
            .map(|it| it.reach(glam::Vec3::ZERO))
            .fold(0.0, f32::max),
    };
    let mut earlier = structure.debris.take();
    earlier.retain(|debris| debris.touches(&ship));
    let mut nearby: Vec<_> = earlier.iter().filter_map(Neighbour::locate).collect();

    for piece in pieces {
        let center = piece.mass.center();
        let reach = piece.solids.iter().map(|solid| solid.reach(center));
        let mut debris = build(&piece, body, &motion);
        let own = Neighbour {
            body: debris.instance_id(),
            radius: reach.fold(0.0, f32::max),
        };
        let at = debris.get_position();
        let touching = nearby
            .iter()
            .filter(|(it, there)| own.reaches(at, it, *there));
        let spared = touching.map(|(it, _)| *it).chain([ship]).collect();
        let Some(part) = piece.parts.first().cloned() else {
            continue;
        };
        let lifetime = part.role.borrow().settings.debris_lifetime;
        let drift = PintleDebris::watch(own, spared, lifetime);
        debris
            .add_child_ex(&drift)
            .internal(InternalMode::BACK)
            .done();
        nearby.push((own, at));
        let rig = Rc::clone(rig);
        later::run(move || launch(&rig, &part, &piece.parts, center, debris));
    }
    structure
        .debris
        .replace(nearby.into_iter().map(|(debris, _)| debris).collect());
}

/// Groups the parts that have just left: each one that detaches takes along those attached to it
/// that do not detach themselves.
fn plan(rig: &Rc<Rig>) -> Vec<Piece> {
    let structure = &rig.crew.structure;
    let mut leaving = structure.leaving.take();
    let mut unplaced = HashSet::new();
    leaving.retain(|part| part.is_gone() && part.is_on(rig) && unplaced.insert(Rc::as_ptr(part)));
    let detaches = |part: &PartRef| part.role.borrow().settings.destroy_mode == DestroyMode::Detach;
    leaving.retain(detaches);
    if leaving.is_empty() {
        return Vec::new();
    }

    let layout = structure.layout.borrow();
    let key = |part: &Option<PartRef>| part.as_ref().map(Rc::as_ptr);
    let solids = layout.solids();
    let solids: HashMap<_, _> = solids.iter().map(|(part, it)| (key(part), it)).collect();
    let mut shapes: HashMap<_, Vec<_>> = HashMap::new();
    for holder in layout.shapes.holders().filter(|holder| holder.enabled) {
        let placed = holder
            .shapes
            .iter()
            .map(|it| (it.clone(), holder.transform));
        shapes.entry(key(&holder.part)).or_default().extend(placed);
    }

    let assemble = |root| {
        let mut piece = Piece {
            parts: Vec::new(),
            shapes: Vec::new(),
            solids: Vec::new(),
            mass: MassSum::default(),
        };
        let (mut pending, mut weight) = (vec![root], 0.0);
        while let Some(part) = pending.pop() {
            let id = Some(Rc::as_ptr(&part));
            let own = solids.get(&id).map_or(&[][..], |own| own.as_slice());
            let mass = part.role.borrow().settings.mass;
            weight += mass;
            piece.mass.add(mass, own);
            piece.solids.extend(own);
            piece.shapes.extend(shapes.remove(&id).unwrap_or_default());
            let children = Section::Part(Rc::clone(&part)).children(|_| {});
            let taken = |it: &PartRef| !detaches(it) && unplaced.contains(&Rc::as_ptr(it));
            pending.extend(children.into_iter().filter(taken));
            piece.parts.push(part);
        }
        if weight == 0.0 {
            piece.mass.add(PartSettings::TOKEN_MASS, &piece.solids);
        }
        piece
    };
    let pieces = leaving.into_iter().map(assemble);
    pieces.filter(|piece| piece.mass.is_finite()).collect()
}

/// From the ship's space to that of debris whose origin is `center`. Debris is never scaled.
fn rebase(ship: Transform3D, center: glam::Vec3) -> Transform3D {
    let scale = Basis::from_scale(vector3(ship.to_core().scale()));
    Transform3D::new(scale, -(scale * vector3(center)))
}

fn build(piece: &Piece, body: &Gd<PhysicsBody3D>, motion: &Motion) -> Gd<RigidBody3D> {
    let center = vector3(piece.mass.center());
    let axes = basis(motion.transform.to_core().rotation);
    let mut debris = RigidBody3D::new_alloc();
    debris.set_as_top_level(true);
    debris.set_transform(Transform3D::new(axes, motion.transform * center));
    debris.set_mass(piece.mass.mass());
    debris.set_inertia(vector3(piece.mass.inertia()));
    debris.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
    debris.set_linear_velocity(motion.velocity_at(center));
    debris.set_angular_velocity(motion.spin);
    debris.set_collision_layer(body.get_collision_layer());
    debris.set_collision_mask(body.get_collision_mask());
    if let Ok(ship) = body.clone().try_cast::<RigidBody3D>() {
        debris.set_gravity_scale(ship.get_gravity_scale());
        debris.set_linear_damp_mode(ship.get_linear_damp_mode());
        debris.set_linear_damp(ship.get_linear_damp());
        debris.set_angular_damp_mode(ship.get_angular_damp_mode());
        debris.set_angular_damp(ship.get_angular_damp());
        debris.set_physics_material_override(ship.get_physics_material_override().as_ref());
    }
    let rebase = rebase(motion.transform, piece.mass.center());
    for (shape, transform) in &piece.shapes {
        let mut collision = CollisionShape3D::new_alloc();
        collision.set_shape(shape);
        collision.set_transform(rebase * *transform);
        debris.add_child(&collision);
    }
    debris
}

/// Gives debris its looks and adds it beside the ship, unless a handler has removed that.
fn launch(
    rig: &Rig,
    part: &PartRef,
    parts: &[PartRef],
    center: glam::Vec3,
    mut debris: Gd<RigidBody3D>,
) {
    let Some((body, mut parent)) = rig.body().and_then(|it| Some((it, it.get_parent()?))) else {
        return debris.free();
    };
    let rebase = rebase(body.get_global_transform(), center);
    for (mut mesh, transform) in parts.iter().flat_map(|part| meshes::copy(part, body)) {
        mesh.set_transform(rebase * transform);
        debris.add_child(&mesh);
    }
    if let Some(node) = part.link.node() {
        debris.set_name(&format!("{}Debris", node.get_name()));
    }
    parent.add_child(&debris);
    if let Some(mut node) = part.link.node().filter(|_| debris.is_instance_valid()) {
        node.emit_signal("detached", &[debris.to_variant()]);
    }
}
