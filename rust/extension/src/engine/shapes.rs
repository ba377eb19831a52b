//! Godot's collision shapes as the core's solids.

use glam::Vec3;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionPolygon3D, CollisionShape3D, ConcavePolygonShape3D,
    ConvexPolygonShape3D, CylinderShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use pintle_core::damage::Solid;

use super::ToCore;

/// Whether a collision node is switched on, if it is one.
pub fn is_switched_on(node: &Gd<Node>) -> Option<bool> {
    match_class! { node.clone(),
        shape @ CollisionShape3D => Some(!shape.is_disabled()),
        polygon @ CollisionPolygon3D => Some(!polygon.is_disabled()),
        _ => None,
    }
}

/// A mesh counts as the box around it, and a shape with no inside as a point.
pub fn solid(shape: &Gd<Shape3D>) -> Solid {
    match_class! { shape.clone(),
        cuboid @ BoxShape3D => Solid::cuboid(Vec3::ZERO, cuboid.get_size().to_core()),
        sphere @ SphereShape3D => Solid::capsule(sphere.get_radius(), 0.0),
        capsule @ CapsuleShape3D => Solid::capsule(capsule.get_radius(), capsule.get_height()),
        tube @ CylinderShape3D => Solid::cylinder(tube.get_radius(), tube.get_height()),
        convex @ ConvexPolygonShape3D => box_around(&convex.get_points()),
        concave @ ConcavePolygonShape3D => box_around(&concave.get_faces()),
        _ => Solid::point(Vec3::ZERO),
    }
}

fn box_around(points: &PackedVector3Array) -> Solid {
    let corners = points.as_slice().iter().map(|point| point.to_core());
    let low = corners.clone().reduce(Vec3::min).unwrap_or_default();
    let high = corners.reduce(Vec3::max).unwrap_or_default();
    Solid::cuboid(low.midpoint(high), high - low)
}
