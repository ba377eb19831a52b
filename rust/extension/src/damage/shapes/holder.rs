//! One node's collision shapes on a body.

use glam::Vec3;
use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionPolygon3D, CollisionShape3D, ConcavePolygonShape3D,
    ConvexPolygonShape3D, CylinderShape3D, PhysicsBody3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use pintle_core::damage::Solid;

use crate::damage::PartRef;
use crate::vectors::ToCore;

/// The shapes that one node gives the body: what Godot calls a shape owner.
pub struct Holder {
    pub node: InstanceId,
    /// `None` is the hull.
    pub part: Option<PartRef>,
    pub shapes: Vec<Gd<Shape3D>>,
    /// In the body's space.
    pub transform: Transform3D,
    /// The user has not disabled it.
    pub enabled: bool,
    /// It lies beneath a part, where the body would not look for it.
    pub(super) adopted: bool,
    /// The body's number for it, once it has one.
    pub(super) owner: Option<u32>,
    /// Whether its part was gone when the body was last told.
    pub(super) told: Option<bool>,
    solids: Vec<Solid>,
}

impl Holder {
    /// A shape of a part, or of a node beneath it.
    pub fn adopt(
        node: &Gd<Node>,
        part: &PartRef,
        shape: Gd<Shape3D>,
        transform: Transform3D,
        enabled: bool,
    ) -> Self {
        // The engines cannot take a shape that is scaled to nothing.
        let sound = transform.is_finite() && transform.basis.determinant().is_normal();
        let transform = Some(transform).filter(|_| sound).unwrap_or_default();
        Self {
            node: node.instance_id(),
            part: Some(part.clone()),
            solids: vec![solid(&shape).placed(&transform.to_core())],
            shapes: vec![shape],
            transform,
            enabled: enabled && sound,
            adopted: true,
            owner: None,
            told: None,
        }
    }

    /// The shapes of one of the body's own collision nodes.
    pub(super) fn native(
        body: &Gd<PhysicsBody3D>,
        owner: u32,
        node: &Gd<Node>,
        claim: impl FnOnce(&Gd<Node>) -> Option<PartRef>,
    ) -> Option<Self> {
        let enabled = is_enabled(node)?;
        let transform = body.shape_owner_get_transform(owner);
        let shapes: Vec<_> = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(|index| body.shape_owner_get_shape(owner, index))
            .collect();
        let place = |shape| solid(shape).placed(&transform.to_core());
        Some(Self {
            node: node.instance_id(),
            part: claim(node),
            solids: shapes.iter().map(place).collect(),
            shapes,
            transform,
            enabled,
            adopted: false,
            owner: Some(owner),
            told: None,
        })
    }

    /// The shapes, in the body's space.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.solids.iter().copied()
    }

    /// Whether its part has left the ship.
    pub fn is_gone(&self) -> bool {
        self.part.as_ref().is_some_and(|part| part.is_gone())
    }

    /// The numbers by which physics queries know the shapes at present.
    pub(super) fn indices(&self, body: &Gd<PhysicsBody3D>) -> impl Iterator<Item = i32> {
        self.owner.into_iter().flat_map(move |owner| {
            (0..body.shape_owner_get_shape_count(owner))
                .map(move |shape| body.shape_owner_get_shape_index(owner, shape))
        })
    }

    /// Gives an adopted shape to the body, and switches any shape as its part requires. The
    /// node's own `disabled` is left alone, so a copy of the ship starts solid.
    pub(super) fn tell(&mut self, body: &mut Gd<PhysicsBody3D>) {
        let Ok(node) = Gd::<Node>::try_from_instance_id(self.node) else {
            return;
        };
        let gone = self.is_gone();
        if !self.adopted {
            self.enabled = is_enabled(&node).unwrap_or(self.enabled);
        }
        let owner = self.owner.unwrap_or_else(|| body.create_shape_owner(&node));
        if self.adopted && body.shape_owner_get_transform(owner) != self.transform {
            body.shape_owner_set_transform(owner, self.transform);
        }
        body.shape_owner_set_disabled(owner, gone || !self.enabled);
        if self.owner.replace(owner).is_none() {
            for shape in &self.shapes {
                body.shape_owner_add_shape(owner, shape);
            }
        }
        self.told = Some(gone);
    }
}

/// Whether a collision node is switched on, if it is one.
fn is_enabled(node: &Gd<Node>) -> Option<bool> {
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
