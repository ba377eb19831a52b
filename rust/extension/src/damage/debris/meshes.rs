//! Copying what a part looks like, and none of its scripts.

use godot::classes::{CsgShape3D, GeometryInstance3D, Mesh, MeshInstance3D, PhysicsBody3D};
use godot::prelude::*;

use crate::damage::PartRef;
use crate::damage::effect::notes;
use crate::damage::section::{as_part, walk};
use crate::vectors::{ToCore, basis, vector3};

/// Flames and the like are instances of the addon's own scenes, and go out with their part.
const EFFECTS: &str = "res://addons/pintle/";

/// New nodes for the meshes that a part showed, each with its transform in the ship's space.
pub fn copy(part: &PartRef, body: &Gd<PhysicsBody3D>) -> Vec<(Gd<MeshInstance3D>, Transform3D)> {
    let ship = body.get_global_transform().to_core();
    let mut copies = Vec::new();
    let mut visit = |node: &Gd<Node>| {
        let hidden = node.clone().try_cast::<Node3D>().is_ok_and(|node| {
            !node.is_visible() && !notes::base(node.instance_id(), "visible").booleanize()
        });
        if hidden || !node.is_inside_tree() || node.get_scene_file_path().begins_with(EFFECTS) {
            return false;
        }
        if let Ok(original) = node.clone().try_cast::<GeometryInstance3D>() {
            let pose = original.get_global_transform().to_core().seen_from(&ship);
            let transform = Transform3D::new(basis(pose.basis), vector3(pose.origin));
            copies.extend(likeness(&original).map(|copy| (copy, transform)));
        }
        true
    };
    let models = part.role.borrow().models.clone();
    let mut seen = std::collections::HashSet::new();
    for id in part.link.id().into_iter().chain(models) {
        if let Ok(root) = Gd::<Node>::try_from_instance_id(id)
            && seen.insert(id)
            && visit(&root)
        {
            walk(&root, |node| {
                as_part(node).is_none() && seen.insert(node.instance_id()) && visit(node)
            });
        }
    }
    copies
}

fn likeness(original: &Gd<GeometryInstance3D>) -> Option<Gd<MeshInstance3D>> {
    let instance = original.clone().try_cast::<MeshInstance3D>().ok();
    let mesh: Gd<Mesh> = match &instance {
        Some(instance) => instance.get_mesh()?,
        None => {
            let solid = original.clone().try_cast::<CsgShape3D>().ok()?;
            solid.get_meshes().get(1)?.try_to().ok()?
        }
    };
    let mut copy = MeshInstance3D::new_alloc();
    copy.set_mesh(&mesh);
    copy.set_layer_mask(original.get_layer_mask());
    copy.set_cast_shadows_setting(original.get_cast_shadows_setting());
    copy.set_material_override(original.get_material_override().as_ref());
    copy.set_material_overlay(original.get_material_overlay().as_ref());
    if let Some(instance) = instance {
        for surface in 0..instance.get_surface_override_material_count() {
            let material = instance.get_surface_override_material(surface);
            copy.set_surface_override_material(surface, material.as_ref());
        }
    }
    Some(copy)
}
