//! Finding the ground beneath a body.

use std::cell::Cell;

use glam::Vec3;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, PhysicsBody3D, PhysicsServer3D, RayCast3D, RigidBody3D, StaticBody3D,
};
use godot::prelude::*;
use pintle_core::ship::{Ground, Handle};

use super::unchecked::{self, RayHit};
use super::{Body, ToCore, id_of, vector3};

const NAME: &str = "PintleRay";

/// One body's way of looking for ground.
pub struct GroundRay {
    /// The internal child of a viewport that casts for every body in it.
    node: Gd<RayCast3D>,
    /// The body has been in its own way. Until then it is not excluded, since Godot copies the
    /// exclusions to the heap for each cast.
    obstructed: Cell<bool>,
}

impl GroundRay {
    /// The ray of the viewport that `body` is in. Making it can run a user's code.
    pub fn near(body: &Body) -> Option<Self> {
        let mut viewport = body.node.get_viewport()?;
        let node = viewport.try_get_node_as(NAME).unwrap_or_else(|| {
            let mut node = RayCast3D::new_alloc();
            node.set_name(NAME);
            node.set_enabled(false);
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            viewport
                .add_child_ex(&node)
                .internal(InternalMode::BACK)
                .done();
            node
        });
        Some(Self {
            node,
            obstructed: Cell::new(false),
        })
    }

    /// Whether it is still there to cast.
    pub fn is_usable(&self) -> bool {
        unchecked::is_inside_tree(&self.node)
    }

    /// Looks from `from` along `path`, through `body` and all that it carries. What is known of the
    /// `last` ground is not looked up again.
    pub fn cast(
        &self,
        body: &Body,
        (from, path): (Vec3, Vec3),
        mask: u32,
        last: Option<&Ground>,
    ) -> Option<Ground> {
        let line = (vector3(from), vector3(path));
        let (mut found, mut ignored) = (self.look(body.rid, line, mask)?, Vec::new());
        let mut ground = loop {
            let handle = Handle(found.body.to_u64());
            if let Some(last) = last.filter(|last| last.body == handle && !last.moves) {
                break *last;
            }
            let collider = self.node.get_collider();
            if !collider.as_ref().is_some_and(|it| carries(body, it)) {
                break Ground {
                    body: handle,
                    collider: collider.as_ref().map(id_of),
                    moves: collider.is_some_and(can_move),
                    ..Ground::default()
                };
            }
            ignored.extend([body.rid, found.body]);
            found = unchecked::cast_ray(&self.node, line, mask, &ignored)?;
        };
        ground.point = found.point.to_core();
        ground.contact.distance = ground.point.distance(from);
        ground.contact.normal = found.normal.to_core().try_normalize()?;
        if ground.moves {
            read_motion(&mut ground, found.body);
        }
        Some(ground)
    }

    fn look(&self, own: Rid, line: (Vector3, Vector3), mask: u32) -> Option<RayHit> {
        if !self.obstructed.get() {
            let found = unchecked::cast_ray(&self.node, line, mask, &[])?;
            if found.body != own {
                return Some(found);
            }
            self.obstructed.set(true);
        }
        unchecked::cast_ray(&self.node, line, mask, &[own])
    }
}

fn read_motion(ground: &mut Ground, body: Rid) {
    let mut server = PhysicsServer3D::singleton();
    let Some(state) = server.body_get_direct_state(body) else {
        return;
    };
    let contact = &mut ground.contact;
    ground.offset = ground.point - state.get_transform().origin.to_core();
    contact.velocity = state
        .get_velocity_at_local_position(vector3(ground.offset))
        .to_core();
    contact.spin = state.get_angular_velocity().to_core();
    if matches!(
        server.body_get_mode(body),
        BodyMode::RIGID | BodyMode::RIGID_LINEAR
    ) {
        let arm = (ground.offset - state.get_center_of_mass().to_core()).cross(contact.normal);
        let swing = state.get_inverse_inertia_tensor().to_core() * arm;
        contact.give = state.get_inverse_mass() + arm.dot(swing);
    }
}

/// Whether a collider moves with `body` because it is beneath it in the tree.
fn carries(body: &Body, collider: &Gd<Object>) -> bool {
    let is_body = |node: &Gd<Node3D>| id_of(node) == id_of(&body.node);
    let node = collider.clone().try_cast::<Node3D>().ok();
    let node = node.filter(|node| body.node.is_ancestor_of(node));
    std::iter::successors(node, |node| node.get_parent_node_3d())
        .find(|node| is_body(node) || is_loose(node))
        .is_some_and(|node| is_body(&node))
}

fn can_move(collider: Gd<Object>) -> bool {
    match collider.try_cast::<StaticBody3D>() {
        Ok(fixed) => fixed.try_cast::<AnimatableBody3D>().is_ok(),
        Err(other) => other.try_cast::<PhysicsBody3D>().is_ok(),
    }
}

/// Whether the engine moves a node, whatever its parent does.
fn is_loose(node: &Gd<Node3D>) -> bool {
    let rigid = node.clone().try_cast::<RigidBody3D>();
    rigid.is_ok_and(|rigid| !rigid.is_freeze_enabled())
}
