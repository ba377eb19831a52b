//! Turning parts that have been shot off into bodies of their own.

mod drift;
mod meshes;
mod slipstream;

use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{CollisionShape3D, PhysicsBody3D, RigidBody3D, Shape3D};
use godot::prelude::*;
use pintle_core::damage::Fragment;
use pintle_core::devices::part::Part;

pub use drift::Neighbour;

use super::Upkeep;
use super::separation::Family;
use crate::engine::{Motion, ToCore, basis, find, instance, vector3};
use crate::runtime::{Context, Rig};
use drift::Drifts;
use slipstream::Slipstream;

/// Builds the debris of the parts that have just left, and queues adding it to the scene.
///
/// It goes by the ship's centre of mass, and so comes before that is moved.
pub fn throw(cx: &mut Context, rig: &Rc<Rig>, upkeep: &Upkeep) -> Option<()> {
    let fragments = Some(rig.ship.get_mut(cx).take_fragments()).filter(|it| !it.is_empty())?;
    let (motion, body) = rig.motion(cx).zip(rig.body())?;
    let (parts, scan) = (rig.ship.get(cx), Rc::clone(&upkeep.shapes.get(cx).scan));
    let mut shapes: FnvHashMap<_, Vec<_>> = FnvHashMap::default();
    for collider in &scan.colliders {
        shapes.entry(collider.part).or_default().push(collider);
    }
    let ship = Neighbour {
        body: instance(rig.id),
        radius: parts.reach(),
    };
    let mut earlier = upkeep.debris.get_mut(cx);
    earlier.retain(|debris| debris.touches(&ship));
    let mut nearby: Vec<_> = earlier.iter().filter_map(Neighbour::locate).collect();
    let pieces = Family::of(cx, rig.id).map(|it| it.neighbours(cx, rig.id));
    let pieces: Vec<_> = pieces
        .iter()
        .flatten()
        .filter_map(Neighbour::locate)
        .collect();
    let (drag, whole) = (parts.own_drag(), parts.mass());
    let middle = whole.map_or(motion.center.to_core(), |it| it.center());
    let (mut impulse, mut thrown) = (Vector3::ZERO, 0.0);
    let mut pushed = Vec::new();
    for fragment in fragments {
        let own = fragment
            .parts
            .iter()
            .filter_map(|&part| shapes.get(&Some(part)));
        let mut debris = build(
            &fragment,
            own.flatten().flat_map(|it| it.placed()),
            &body.node,
            &motion,
        );
        let reach = fragment
            .solids
            .iter()
            .map(|it| it.reach(fragment.mass.center()));
        let own = Neighbour {
            body: debris.instance_id(),
            radius: reach.fold(0.0, f32::max),
        };
        let at = debris.get_position();
        let touching =
            (nearby.iter().chain(&pieces)).filter(|(it, there)| own.reaches(at, it, *there));
        let spared = touching.map(|(it, _)| *it).chain([ship]).collect();
        let part = fragment.parts.first().and_then(|&it| parts.get::<Part>(it));
        let lifetime = part.map_or(0.0, |it| it.debris_lifetime);
        let push = fragment.way_from(middle) * part.map_or(0.0, |it| it.debris_speed);
        let push = vector3(motion.transform.to_core().rotation * push);
        impulse += push * fragment.mass.mass();
        thrown += fragment.mass.mass();
        pushed.push((debris.clone(), push));
        let slipstream = drag.and_then(|drag| Slipstream::enter(&mut debris, drag));
        (cx.service::<Drifts>()).watch(cx, (debris.clone(), own), spared, lifetime, slipstream);
        nearby.push((own, at));
        let rig = Rc::clone(rig);
        cx.queue(move |cx| launch(cx, &rig, &fragment, debris));
    }
    *earlier = nearby.into_iter().map(|(debris, _)| debris).collect();
    // A ship whose mass is the user's has lost none, and so has no momentum to share.
    let mut recoil = Vector3::ZERO;
    if let Some((whole, rigid)) = whole.zip(body.dynamic()).filter(|_| impulse != recoil) {
        recoil = -impulse / (whole.mass() + thrown);
        let velocity = motion.velocity_at(motion.center) + recoil;
        rigid.clone().set_linear_velocity(velocity);
    }
    for (mut debris, push) in pushed {
        let velocity = debris.get_linear_velocity() + push + recoil;
        debris.set_linear_velocity(velocity);
    }
    Some(())
}

/// From the ship's space to that of debris whose origin is `center`. Debris is never scaled.
pub(super) fn rebase(ship: Transform3D, center: glam::Vec3) -> Transform3D {
    let scale = Basis::from_scale(vector3(ship.to_core().scale()));
    Transform3D::new(scale, -(scale * vector3(center)))
}

fn build(
    fragment: &Fragment,
    shapes: impl Iterator<Item = (Gd<Shape3D>, Transform3D)>,
    body: &Gd<PhysicsBody3D>,
    motion: &Motion,
) -> Gd<RigidBody3D> {
    let center = vector3(fragment.mass.center());
    let axes = basis(motion.transform.to_core().rotation);
    let mut debris = RigidBody3D::new_alloc();
    debris.set_as_top_level(true);
    debris.set_transform(Transform3D::new(axes, motion.transform * center));
    debris.set_mass(fragment.mass.mass());
    debris.set_inertia(vector3(fragment.mass.inertia()));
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
    let rebase = rebase(motion.transform, fragment.mass.center());
    for (shape, transform) in shapes {
        let mut collision = CollisionShape3D::new_alloc();
        collision.set_shape(&shape);
        collision.set_transform(rebase * transform);
        debris.add_child(&collision);
    }
    debris
}

/// Gives debris its looks and adds it beside the ship, unless a handler has removed that.
fn launch(cx: &mut Context, rig: &Rig, fragment: &Fragment, mut debris: Gd<RigidBody3D>) {
    let body = rig
        .body()
        .and_then(|it| Some((&it.node, it.node.get_parent()?)));
    let (Some((body, mut parent)), Some(&first)) = (body, fragment.parts.first()) else {
        return debris.free();
    };
    let rebase = rebase(body.get_global_transform(), fragment.mass.center());
    let scan = Rc::clone(&rig.companion::<Upkeep>(cx).shapes.get(cx).scan);
    for &part in &fragment.parts {
        let models = rig
            .companion::<Upkeep>(cx)
            .models
            .get(cx)
            .get(&part)
            .cloned();
        for (mut mesh, transform) in meshes::copy(part, &models.unwrap_or_default(), &scan, body) {
            mesh.set_transform(rebase * transform);
            debris.add_child(&mesh);
        }
    }
    if let Some(node) = find::<Node>(first) {
        debris.set_name(&format!("{}Debris", node.get_name()));
    }
    cx.outside(|| parent.add_child(&debris));
    if debris.is_instance_valid() {
        cx.emit(first, "detached", vslice![debris]);
    }
}
