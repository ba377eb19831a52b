//! A ship's outlines as triangles, in pixels.

use std::collections::HashMap;

use glam::Vec2;
use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::obj::IndexEnum;
use godot::prelude::*;
use pintle_core::devices::part::Part;
use pintle_core::ship::{Id, Ship};

use super::outline::{Outline, Plane};
use crate::scan::Scan;

/// The most room that a ship takes, in ems.
const ROOM: Vec2 = Vec2::new(8.0, 8.5);
/// The radius of a shapeless part's mark, in ems.
const MARK: f32 = 0.4;
/// How far an edge fades to either side, in ems. That also smooths it.
const EDGE: f32 = 0.09;

/// The hull and the parts as one mesh, so that a thousand parts are one draw call.
#[derive(Default)]
pub struct Drawing {
    /// In pixels. The drawing is centred on the origin.
    pub size: Vector2,
    /// The hull and each part. `None` is a hull with no ModularShip.
    pub sections: Vec<Option<Id>>,
    /// Three to a corner: inside the edge, on it and outside it.
    vertices: PackedVector2Array,
    indices: PackedInt32Array,
    /// Each corner's place in `sections`.
    owners: Vec<usize>,
}

impl Drawing {
    pub fn new(ship: &Ship, scan: &Scan, plane: &Plane, em: f32) -> Self {
        let (hull, parts) = (
            ship.hull().map(|it| it.fitting.id),
            ship.rack::<Part>().all().iter(),
        );
        let owners: HashMap<_, _> = parts.clone().map(|it| it.fitting.id).zip(1..).collect();
        let (mut outlines, mut drawn) = (Vec::new(), vec![false; owners.len() + 1]);
        for collider in &scan.colliders {
            if let Some(&owner) = collider.part.map_or(Some(&0), |part| owners.get(&part)) {
                for outline in collider
                    .placed()
                    .filter_map(|(it, at)| Outline::of(&it, at, plane))
                {
                    drawn[owner] = true;
                    outlines.push((owner, outline.area(), outline));
                }
            }
        }
        let origins = (1..).zip(parts.clone().map(|part| part.fitting.mount.origin));
        let shapeless = origins.filter(|&(owner, origin)| !drawn[owner] && origin.is_finite());
        let marks: Vec<_> = shapeless
            .map(|(owner, at)| (owner, plane.project(at)))
            .collect();
        // Small shapes come last, so that none is hidden, even under the ship's belly.
        outlines.sort_by(|a, b| b.1.total_cmp(&a.1));

        let corners = outlines.iter().flat_map(|(.., outline)| &outline.0);
        let points = corners.chain(marks.iter().map(|(_, at)| at)).copied();
        let low = points.clone().reduce(Vec2::min).unwrap_or_default();
        let high = points.reduce(Vec2::max).unwrap_or_default();
        let extent = (high - low).max(Vec2::splat(1e-3));
        let scale = (ROOM * em / extent).min_element();
        let place = |point: Vec2| (point - low.midpoint(high)) * scale;
        let size = (extent * scale + 2.0 * MARK * em).ceil();

        let mut drawing = Self {
            size: Vector2::new(size.x, size.y),
            sections: [hull]
                .into_iter()
                .chain(parts.map(|it| Some(it.fitting.id)))
                .collect(),
            ..Self::default()
        };
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let shapes = outlines.into_iter().map(|(owner, _, outline)| {
            (owner, Outline(outline.0.into_iter().map(place).collect()))
        });
        let marks = marks
            .into_iter()
            .map(|(owner, at)| (owner, Outline::diamond(place(at), MARK * em)));
        for (owner, outline) in shapes.chain(marks) {
            trace(&outline, EDGE * em, &mut vertices, &mut indices);
            drawing.owners.resize(vertices.len() / 3, owner);
        }
        (drawing.vertices, drawing.indices) = (vertices.into(), indices.into());
        drawing
    }

    /// The mesh, with one of `fills` for each section.
    pub fn mesh(&self, fills: &[Color], edge: Color) -> Gd<ArrayMesh> {
        let colors = self.owners.iter().filter_map(|&owner| fills.get(owner));
        let colors: Vec<_> = colors
            .flat_map(|&fill| [fill, edge, edge.with_alpha(0.0)])
            .collect();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &self.vertices.to_variant());
        arrays.set(
            ArrayType::COLOR.to_index(),
            &PackedColorArray::from(colors).to_variant(),
        );
        arrays.set(ArrayType::INDEX.to_index(), &self.indices.to_variant());
        let mut mesh = ArrayMesh::new_gd();
        if !self.indices.is_empty() {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        }
        mesh
    }
}

/// Adds a fan for the inside of an outline, and a band on either side of its edge.
fn trace(outline: &Outline, edge: f32, vertices: &mut Vec<Vector2>, indices: &mut Vec<i32>) {
    // A small shape gets a thinner edge, or it would be nothing else.
    let width = edge
        .min(0.5 * outline.area() / outline.perimeter())
        .max(0.0);
    let (first, count) = (vertices.len() as i32, outline.0.len() as i32);
    for [before, corner, after] in outline.corners() {
        let [a, b] = [before - corner, corner - after].map(|side| side.perp().normalize_or_zero());
        let outward = ((a + b) / (1.0 + a.dot(b)).max(0.1)) * width;
        let ring = [corner - outward, corner, corner + outward];
        vertices.extend(ring.map(|point| Vector2::new(point.x, point.y)));
    }
    for corner in 0..count {
        let (here, next) = (first + 3 * corner, first + 3 * ((corner + 1) % count));
        if here != first && next != first {
            indices.extend([first, here, next]);
        }
        for (a, b) in [(here, next), (here + 1, next + 1)] {
            indices.extend([a, a + 1, b + 1, a, b + 1, b]);
        }
    }
}
