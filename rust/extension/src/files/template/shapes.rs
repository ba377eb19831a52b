//! A template's shapes as Godot's collision shapes, and as meshes that show them.

use godot::classes::{
    BoxMesh, BoxShape3D, CapsuleMesh, CapsuleShape3D, CylinderMesh, CylinderShape3D, Mesh, Shape3D,
    SphereMesh, SphereShape3D,
};
use godot::prelude::*;
use pintle_core::formats::template::Shape;

use crate::engine::vector3;

/// Godot's 64 would make a ship of thousands of round parts slow to build and to draw.
const SEGMENTS: i32 = 24;

/// The shape, for the physics engine.
pub fn solid(shape: Shape) -> Gd<Shape3D> {
    match shape {
        Shape::Box { size } => {
            let mut solid = BoxShape3D::new_gd();
            solid.set_size(vector3(size));
            solid.upcast()
        }
        Shape::Sphere { radius } => {
            let mut solid = SphereShape3D::new_gd();
            solid.set_radius(radius);
            solid.upcast()
        }
        Shape::Cylinder { radius, height } => {
            let mut solid = CylinderShape3D::new_gd();
            solid.set_radius(radius);
            solid.set_height(height);
            solid.upcast()
        }
        Shape::Capsule { radius, height } => {
            let mut solid = CapsuleShape3D::new_gd();
            solid.set_radius(radius);
            solid.set_height(height);
            solid.upcast()
        }
    }
}

/// The shape, for the eye.
pub fn mesh(shape: Shape) -> Gd<Mesh> {
    match shape {
        Shape::Box { size } => {
            let mut mesh = BoxMesh::new_gd();
            mesh.set_size(vector3(size));
            mesh.upcast()
        }
        Shape::Sphere { radius } => {
            let mut mesh = SphereMesh::new_gd();
            mesh.set_radius(radius);
            mesh.set_height(2.0 * radius);
            mesh.set_radial_segments(SEGMENTS);
            mesh.set_rings(SEGMENTS / 2);
            mesh.upcast()
        }
        Shape::Cylinder { radius, height } => {
            let mut mesh = CylinderMesh::new_gd();
            mesh.set_top_radius(radius);
            mesh.set_bottom_radius(radius);
            mesh.set_height(height);
            mesh.set_radial_segments(SEGMENTS);
            mesh.set_rings(0);
            mesh.upcast()
        }
        Shape::Capsule { radius, height } => {
            let mut mesh = CapsuleMesh::new_gd();
            mesh.set_radius(radius);
            mesh.set_height(height);
            mesh.set_radial_segments(SEGMENTS);
            mesh.set_rings(SEGMENTS / 4);
            mesh.upcast()
        }
    }
}
