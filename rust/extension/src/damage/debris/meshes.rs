//! Copying what a part looks like, and none of its scripts.

use godot::classes::{CsgShape3D, GeometryInstance3D, Mesh, MeshInstance3D, PhysicsBody3D};
use godot::prelude::*;
use pintle_core::ship::Id;

use crate::damage::effect::bases;
use crate::engine::{ToCore, basis, find, id_of, vector3, walk};
use crate::scan::Scan;

/// Flames and the like are instances of the addon's own scenes, and go out with their part.
const EFFECTS: &str = "res://addons/pintle/effects/";

/// New nodes for the meshes that a part and its `models` showed, each with its transform in the ship's space.
pub fn copy(
    part: Id,
    models: &[Id],
    scan: &Scan,
    body: &Gd<PhysicsBody3D>,
) -> Vec<(Gd<MeshInstance3D>, Transform3D)> {
    let ship = body.get_global_transform().to_core();
    let mut copies = Vec::new();
    let mut visit = |node: &Gd<Node>| {
        let hidden = node.clone().try_cast::<Node3D>().is_ok_and(|node| {
            !node.is_visible()
                && bases::kept_beneath(id_of(&node), "visible", &false.to_variant())
                    .is_none_or(|it| !it.booleanize())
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
    let mut seen = std::collections::HashSet::new();
    for &id in [part].iter().chain(models) {
        if let Some(root) = find::<Node>(id)
            && seen.insert(id)
            && visit(&root)
        {
            walk(&root, |node| {
                let is_anothers = scan.namesake(id_of(node)).is_some_and(|it| it != part);
                !is_anothers
                    && !node.is_class("ShipPart")
                    && seen.insert(id_of(node))
                    && visit(node)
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
