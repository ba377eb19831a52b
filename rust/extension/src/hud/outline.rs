//! A collision shape's outline, seen from one side.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    Geometry2D, Shape3D, SphereShape3D,
};
use godot::prelude::*;

use crate::engine::ToCore;

/// How many corners a round outline has.
const CORNERS: u8 = 24;

/// The directions in the body's space that run right and down on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    pub right: Vec3,
    pub down: Vec3,
}

impl Plane {
    pub fn project(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.right), point.dot(self.down))
    }
}

/// A convex polygon, whose corners run clockwise on the screen.
pub struct Outline(pub Vec<Vec2>);

impl Outline {
    /// A mesh counts as its convex hull. A shape that covers nothing has no outline.
    pub fn of(shape: &Gd<Shape3D>, transform: Transform3D, plane: &Plane) -> Option<Self> {
        let (basis, origin) = (transform.basis.to_core(), transform.origin.to_core());
        let own = Plane {
            right: basis.transpose() * plane.right,
            down: basis.transpose() * plane.down,
        };
        let points: PackedVector2Array = extremes(shape, &own)
            .into_iter()
            .map(|point| plane.project(origin) + own.project(point))
            .filter(|point| point.is_finite())
            .map(|point| Vector2::new(point.x, point.y))
            .collect();
        let hull = Geometry2D::singleton().convex_hull(&points);
        // The engine repeats the first corner at the end.
        let corners = hull.as_slice().iter().skip(1);
        let outline = Self(corners.map(|it| Vec2::new(it.x, it.y)).collect());
        outline.area().is_normal().then_some(outline)
    }

    /// The mark for a part with no outline.
    pub fn diamond(center: Vec2, radius: f32) -> Self {
        let tips = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        Self(tips.map(|tip| center + tip * radius).into())
    }

    /// Each corner between the one before it and the one after.
    pub fn corners(&self) -> impl Iterator<Item = [Vec2; 3]> {
        let count = self.0.len();
        (0..count).map(move |at| [count - 1, 0, 1].map(|step| self.0[(at + step) % count]))
    }

    pub fn area(&self) -> f32 {
        let first = self.0.first().copied().unwrap_or_default();
        let slices = self
            .corners()
            .map(|[_, a, b]| (a - first).perp_dot(b - first));
        slices.sum::<f32>() / 2.0
    }

    pub fn perimeter(&self) -> f32 {
        self.corners().map(|[_, a, b]| a.distance(b)).sum()
    }
}

/// Points of a shape, in its own space, among which are its outline's corners.
fn extremes(shape: &Gd<Shape3D>, plane: &Plane) -> Vec<Vec3> {
    let farthest = |point: &dyn Fn(Vec3) -> Vec3| {
        // Half a step on, no direction lies along an axis, where a whole edge would be farthest.
        let angles = (0..CORNERS).map(|step| TAU * (f32::from(step) + 0.5) / f32::from(CORNERS));
        let directions = angles.map(|it| plane.right * it.cos() + plane.down * it.sin());
        directions.map(point).collect()
    };
    let capsule = |radius: f32, height: f32| {
        let waist = (height / 2.0 - radius).max(0.0);
        farthest(&|to| to.normalize_or_zero() * radius + Vec3::Y * waist.copysign(to.y))
    };
    let listed =
        |points: PackedVector3Array| points.as_slice().iter().map(|it| it.to_core()).collect();
    match_class! { shape.clone(),
        cuboid @ BoxShape3D => {
            let half = cuboid.get_size().to_core() / 2.0;
            let sign = |corner: u8, axis: u8| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
            (0..8).map(|it| half * Vec3::new(sign(it, 0), sign(it, 1), sign(it, 2))).collect()
        },
        sphere @ SphereShape3D => capsule(sphere.get_radius(), 0.0),
        pill @ CapsuleShape3D => capsule(pill.get_radius(), pill.get_height()),
        tube @ CylinderShape3D => {
            let (radius, half) = (tube.get_radius(), tube.get_height() / 2.0);
            farthest(&|to| (to.with_y(0.0).normalize_or_zero() * radius).with_y(half.copysign(to.y)))
        },
        convex @ ConvexPolygonShape3D => listed(convex.get_points()),
        concave @ ConcavePolygonShape3D => listed(concave.get_faces()),
        _ => Vec::new(),
    }
}
