//! The box around a body, and its corners.

use glam::{Vec2, Vec3, Vec4};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    PhysicsBody3D, Shape3D, SphereShape3D, VehicleBody3D, VehicleWheel3D,
};
use godot::prelude::*;
use pintle_core::devices::autopilot::Outline;

use super::ToCore;

/// The box around the shapes of `body` that are switched on, and around its wheels.
pub fn outline(body: &Gd<PhysicsBody3D>) -> Outline {
    let mut whole: Option<Aabb> = None;
    let mut add = |bounds: Aabb| whole = Some(whole.map_or(bounds, |it| merged(it, bounds)));
    for_each_shape(body, |place, shape| add(place * bounds(shape)));
    if let Ok(vehicle) = body.clone().try_cast::<VehicleBody3D>() {
        for child in vehicle.get_children().iter_shared() {
            // A wheel's node follows its hub.
            if let Ok(wheel) = child.try_cast::<VehicleWheel3D>() {
                add(around(
                    wheel.get_position(),
                    Vector3::ONE * wheel.get_radius(),
                ));
            }
        }
    }
    let whole = whole.filter(|it| it.is_finite()).unwrap_or_default();
    Outline {
        center: whole.center().to_core(),
        half: (whole.size.to_core() / 2.0).max(Vec3::ZERO),
        mask: body.get_collision_mask(),
    }
}

/// The corners of those shapes in the body's space, each with its radius as `w`.
pub fn corners(body: &Gd<PhysicsBody3D>) -> Vec<Vec4> {
    let mut all = Vec::new();
    for_each_shape(body, |place, shape| {
        let (half, place) = (bounds(shape.clone()).size.to_core() / 2.0, place.to_core());
        let mut add = |point: Vec3, radius: f32| {
            all.push((place.origin + place.basis * point).extend(radius * place.scale().x));
        };
        let mut rings = |sides: u8, reach: f32| {
            for (side, end) in (0..sides).flat_map(|it| [(it, 1.0), (it, -1.0)]) {
                let angle = (f32::from(side) + 0.5) / f32::from(sides) * std::f32::consts::TAU;
                let way = Vec2::from_angle(angle) * reach;
                add(half * Vec3::new(way.x, end, way.y), 0.0);
            }
        };
        match_class! { shape,
            _ @ BoxShape3D => rings(4, std::f32::consts::SQRT_2),
            _ @ CylinderShape3D => rings(16, 1.0),
            _ @ SphereShape3D => add(Vec3::ZERO, half.x),
            _ @ CapsuleShape3D => for end in [Vec3::Y, Vec3::NEG_Y] {
                add(end * (half.y - half.x), half.x);
            },
            convex @ ConvexPolygonShape3D => for point in convex.get_points().as_slice() {
                add(point.to_core(), 0.0);
            },
        }
    });
    all
}

fn for_each_shape(body: &Gd<PhysicsBody3D>, mut visit: impl FnMut(Transform3D, Gd<Shape3D>)) {
    let owners = body.get_shape_owners();
    let owners = owners.as_slice().iter().map(|&owner| owner as u32);
    for owner in owners.filter(|&owner| !body.is_shape_owner_disabled(owner)) {
        let shapes = 0..body.shape_owner_get_shape_count(owner);
        for shape in shapes.filter_map(|index| body.shape_owner_get_shape(owner, index)) {
            visit(body.shape_owner_get_transform(owner), shape);
        }
    }
}

fn around(center: Vector3, half: Vector3) -> Aabb {
    Aabb::new(center - half, half * 2.0)
}

/// `Aabb::merge` panics at a negative size, which a shape can be given.
fn merged(a: Aabb, b: Aabb) -> Aabb {
    let low = a.position.coord_min(b.position);
    Aabb::new(low, a.end().coord_max(b.end()) - low)
}

fn bounds(shape: Gd<Shape3D>) -> Aabb {
    let upright =
        |radius, height: f32| around(Vector3::ZERO, Vector3::new(radius, height / 2.0, radius));
    let enclosing = |points: PackedVector3Array| {
        let each = points
            .as_slice()
            .iter()
            .map(|&it| around(it, Vector3::ZERO));
        each.reduce(merged).unwrap_or_default()
    };
    match_class! { shape,
        cuboid @ BoxShape3D => around(Vector3::ZERO, cuboid.get_size() / 2.0),
        sphere @ SphereShape3D => upright(sphere.get_radius(), 2.0 * sphere.get_radius()),
        capsule @ CapsuleShape3D => upright(capsule.get_radius(), capsule.get_height()),
        tube @ CylinderShape3D => upright(tube.get_radius(), tube.get_height()),
        convex @ ConvexPolygonShape3D => enclosing(convex.get_points()),
        concave @ ConcavePolygonShape3D => enclosing(concave.get_faces()),
        _ => Aabb::default(),
    }
}
