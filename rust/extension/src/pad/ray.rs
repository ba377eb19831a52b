//! Finding the ground beneath a pad, and pressing on it.

use std::cell::Cell;

use glam::Vec3;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, PhysicsBody3D, PhysicsServer3D, RayCast3D, RigidBody3D, StaticBody3D,
};
use godot::prelude::*;
use pintle_core::pad::Contact;

use crate::rig::unchecked::{self, NodeId, RayHit};
use crate::vectors::{ToCore, vector3};

/// What a pad's ray has met.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    pub contact: Contact,
    /// None for a body that was made in the physics server and has no node.
    pub collider: Option<NodeId>,
    body: Rid,
    /// The collider is of a class that moves.
    moves: bool,
    /// From a moving collider's origin to `point`.
    offset: Vec3,
}

impl Hit {
    /// Gives loose ground the reaction to a push of so many N.
    pub fn press(&self, push: f32) {
        if self.contact.give > 0.0 && push > 0.0 {
            let (force, at) = (vector3(self.contact.press(push)), vector3(self.offset));
            PhysicsServer3D::singleton()
                .body_apply_force_ex(self.body, force)
                .position(at)
                .done();
        }
    }

    fn read_motion(&mut self) {
        let mut server = PhysicsServer3D::singleton();
        let Some(state) = server.body_get_direct_state(self.body) else {
            return;
        };
        let contact = &mut self.contact;
        self.offset = self.point - state.get_transform().origin.to_core();
        contact.velocity = state
            .get_velocity_at_local_position(vector3(self.offset))
            .to_core();
        contact.spin = state.get_angular_velocity().to_core();
        if matches!(
            server.body_get_mode(self.body),
            BodyMode::RIGID | BodyMode::RIGID_LINEAR
        ) {
            let arm = (self.offset - state.get_center_of_mass().to_core()).cross(contact.normal);
            let swing = state.get_inverse_inertia_tensor().to_core() * arm;
            contact.give = state.get_inverse_mass() + arm.dot(swing);
        }
    }
}

const NAME: &str = "PintleRay";

/// Lengthens a ray that ends at a pad, so that it meets ground which is exactly there.
const OVERSHOOT: f32 = 1.1;

/// One body's way of looking for ground.
pub struct Ray {
    /// The internal child of a viewport that casts for every pad in it.
    node: Gd<RayCast3D>,
    body: Gd<PhysicsBody3D>,
    own: Rid,
    /// The body has been in its own way. Until then it is not excluded, since Godot copies the
    /// exclusions to the heap for each cast.
    obstructed: Cell<bool>,
}

impl Ray {
    /// The ray of the viewport that `body` is in. Making it can run a user's code.
    pub fn near(body: &Gd<PhysicsBody3D>) -> Option<Self> {
        let own = body.get_rid();
        let mut viewport = body.get_viewport()?;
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
            body: body.clone(),
            own,
            obstructed: Cell::new(false),
        })
    }

    /// Whether it is still there to cast.
    pub fn is_usable(&self) -> bool {
        unchecked::is_inside_tree(&self.node)
    }

    /// Looks from `from` along `path`, through the body and all that it carries. The pad's `last`
    /// hit saves looking up the same collider again.
    pub fn cast(&self, (from, path): (Vec3, Vec3), mask: u32, last: Option<&Hit>) -> Option<Hit> {
        let line = (vector3(from), vector3(path));
        let mut found = self.look(line, mask)?;
        let mut ignored = Vec::new();
        let (collider, moves) = loop {
            let (collider, moves) = match last {
                Some(last) if last.body == found.body => (last.collider, last.moves),
                _ => {
                    let collider = self.node.get_collider();
                    let id = collider.clone().and_then(NodeId::of);
                    (id, collider.is_some_and(can_move))
                }
            };
            if !collider.is_some_and(|node| self.carries(node)) {
                break (collider, moves);
            }
            ignored.extend([self.own, found.body]);
            found = unchecked::cast_ray(&self.node, line, mask, &ignored)?;
        };
        let point = found.point.to_core();
        let mut hit = Hit {
            point,
            contact: Contact {
                distance: point.distance(from),
                normal: found.normal.to_core().try_normalize()?,
                ..Contact::default()
            },
            collider,
            body: found.body,
            moves,
            offset: Vec3::ZERO,
        };
        if moves {
            hit.read_motion();
        }
        Some(hit)
    }

    /// The ground that `from` is buried in, if its surface is no further than `rise`.
    pub fn cast_buried(&self, from: Vec3, rise: Vec3, mask: u32) -> Option<Hit> {
        let mut hit = self.cast((from + rise, -rise * OVERSHOOT), mask, None)?;
        hit.contact.distance = 0.0;
        let collider = hit.collider.and_then(node_of);
        (!collider.is_some_and(|node| may_be_aboard(&node))).then_some(hit)
    }

    /// Whether a collider moves with the body because it is beneath it in the tree.
    fn carries(&self, collider: NodeId) -> bool {
        unchecked::is_ancestor_of(&self.body, collider)
            && std::iter::successors(node_of(collider), |node| node.get_parent_node_3d())
                .find(|node| node.instance_id() == self.body.instance_id() || is_loose(node))
                .is_some_and(|node| node.instance_id() == self.body.instance_id())
    }

    fn look(&self, line: (Vector3, Vector3), mask: u32) -> Option<RayHit> {
        if !self.obstructed.get() {
            let found = unchecked::cast_ray(&self.node, line, mask, &[])?;
            if found.body != self.own {
                return Some(found);
            }
            self.obstructed.set(true);
        }
        unchecked::cast_ray(&self.node, line, mask, &[self.own])
    }
}

fn can_move(collider: Gd<Object>) -> bool {
    match collider.try_cast::<StaticBody3D>() {
        Ok(fixed) => fixed.try_cast::<AnimatableBody3D>().is_ok(),
        Err(other) => other.try_cast::<PhysicsBody3D>().is_ok(),
    }
}

fn node_of(collider: NodeId) -> Option<Gd<Node3D>> {
    Gd::try_from_instance_id(collider.id()).ok()
}

/// Whether the engine moves a node, whatever its parent does.
fn is_loose(node: &Gd<Node3D>) -> bool {
    let rigid = node.clone().try_cast::<RigidBody3D>();
    rigid.is_ok_and(|rigid| !rigid.is_freeze_enabled())
}

/// Whether a node that is just above a pad may be cargo or crew on the deck.
fn may_be_aboard(node: &Gd<Node3D>) -> bool {
    node.is_class("RigidBody3D") || node.is_class("CharacterBody3D")
}
