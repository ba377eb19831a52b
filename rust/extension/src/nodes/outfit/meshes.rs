//! Reading the meshes of a model, and the outlines of shapes.

use glam::Vec3;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ConvexPolygonShape3D, Mesh, MeshInstance3D, Shape3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::design::Convex;

use crate::engine::{ToCore, children_last_first};
use crate::runtime::member_of;

/// What the addon's effects draw is no part of a ship.
const EFFECTS: &str = "res://addons/pintle/effects/";

/// One of a model's meshes.
pub struct Piece {
    pub node: Gd<Node>,
    /// In the body's space, so that no scale or mirror is left for the engines to deal with.
    pub convex: Convex,
    /// The place in the list of the nearest mesh above it.
    pub parent: Option<usize>,
}

/// The meshes that `model` shows, in tree order, when its parent stands at `frame` on the body.
/// Those beneath Pintle's nodes have a job already, such as turning with a turret.
pub fn read(model: Gd<Node>, frame: Transform3D) -> Vec<Piece> {
    let (mut pieces, mut pending) = (Vec::new(), vec![(model, frame, None)]);
    while let Some((node, mut frame, mut parent)) = pending.pop() {
        if let Ok(spatial) = node.clone().try_cast::<Node3D>() {
            let is_body = node.is_class("PhysicsBody3D");
            let is_ours =
                member_of(&node).is_some() || node.get_scene_file_path().begins_with(EFFECTS);
            if is_ours || !(is_body || spatial.is_visible()) {
                continue;
            } else if !is_body {
                frame = frame * spatial.get_transform();
            }
        }
        let instance = node.clone().try_cast::<MeshInstance3D>().ok();
        let points = instance
            .and_then(|it| it.get_mesh())
            .map(|it| vertices(&it));
        let placed = points
            .into_iter()
            .flatten()
            .map(|it| (frame * it).to_core());
        if let Some(convex) = Convex::around(placed) {
            let (node, parent) = (node.clone(), parent.replace(pieces.len()));
            pieces.push(Piece {
                node,
                convex,
                parent,
            });
        }
        pending.extend(children_last_first(&node).map(|it| (it, frame, parent)));
    }
    pieces
}

fn vertices(mesh: &Gd<Mesh>) -> Vec<Vector3> {
    let built = mesh.clone().try_cast::<ArrayMesh>().ok();
    let has_faces = |&surface: &i32| {
        let kind = built
            .as_ref()
            .map(|it| it.surface_get_primitive_type(surface));
        kind.is_none_or(|it| it == PrimitiveType::TRIANGLES || it == PrimitiveType::TRIANGLE_STRIP)
    };
    let surfaces = (0..mesh.get_surface_count()).filter(has_faces);
    surfaces.flat_map(|it| surface(mesh, it)).collect()
}

/// A surface's vertices, less any that its indices leave out: meshes can share one buffer.
fn surface(mesh: &Gd<Mesh>, index: i32) -> Vec<Vector3> {
    let arrays = mesh.surface_get_arrays(index);
    let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
    let all: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
    let indices: PackedInt32Array = array(ArrayType::INDEX).try_to().unwrap_or_default();
    let mut used = vec![indices.is_empty(); all.len()];
    for &index in indices.as_slice() {
        used.get_mut(index as usize)
            .into_iter()
            .for_each(|it| *it = true);
    }
    let marked = all.as_slice().iter().zip(used);
    marked
        .filter_map(|(&it, used)| used.then_some(it))
        .collect()
}

/// The convex form of a collision shape, with each of its points put where `place` says.
pub fn outline(shape: Gd<Shape3D>, place: impl Fn(Vector3) -> Vec3) -> Option<Convex> {
    let points = match shape.clone().try_cast::<ConvexPolygonShape3D>() {
        Ok(convex) => convex.get_points().to_vec(),
        Err(_) => {
            let lines = shape.get_debug_mesh()?;
            (lines.get_surface_count() > 0).then(|| surface(&lines.upcast(), 0))?
        }
    };
    Convex::around(points.into_iter().map(place))
}
