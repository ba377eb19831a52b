//! Finding the ground beneath a pad, and pressing on it.

use std::cell::Cell;

use glam::Vec3;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{AnimatableBody3D, PhysicsBody3D, PhysicsServer3D, RayCast3D, StaticBody3D};
use godot::prelude::*;
use pintle_core::pad::Contact;

use crate::member::body_above;
use crate::rig::unchecked::{self, RayHit};
use crate::vectors::{ToCore, vector3};

/// What a pad's ray has met.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    pub contact: Contact,
    /// None for a body that was made in the physics server and has no node.
    pub collider: Option<InstanceId>,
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
            own,
            obstructed: Cell::new(false),
        })
    }

    /// Whether it is still there to cast.
    pub fn is_usable(&self) -> bool {
        unchecked::is_inside_tree(&self.node)
    }

    /// Looks from `from` along `path`, through the body itself. The pad's `last` hit saves looking
    /// up the same collider again.
    pub fn cast(&self, (from, path): (Vec3, Vec3), mask: u32, last: Option<&Hit>) -> Option<Hit> {
        let found = self.look((vector3(from), vector3(path)), mask)?;
        let (collider, moves) = match last {
            Some(last) if last.body == found.body => (last.collider, last.moves),
            _ => {
                let collider = self.node.get_collider();
                let id = collider.as_ref().map(Gd::instance_id);
                (id, collider.is_some_and(can_move))
            }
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
        let collider = hit
            .collider
            .and_then(|id| Gd::try_from_instance_id(id).ok());
        (!collider.is_some_and(|node| self.may_be_aboard(node))).then_some(hit)
    }

    /// Whether a node that is just above a pad may be cargo, crew or a fitting on the deck.
    fn may_be_aboard(&self, node: Gd<Node>) -> bool {
        let class = |name| node.is_class(name);
        class("RigidBody3D")
            || class("CharacterBody3D")
            || std::iter::successors(body_above(&node), |body| body_above(&body.clone().upcast()))
                .any(|body| body.get_rid() == self.own)
    }

    fn look(&self, line: (Vector3, Vector3), mask: u32) -> Option<RayHit> {
        if !self.obstructed.get() {
            let found = unchecked::cast_ray(&self.node, line, mask, None)?;
            if found.body != self.own {
                return Some(found);
            }
            self.obstructed.set(true);
        }
        unchecked::cast_ray(&self.node, line, mask, Some(self.own))
    }
}

fn can_move(collider: Gd<Object>) -> bool {
    match collider.try_cast::<StaticBody3D>() {
        Ok(fixed) => fixed.try_cast::<AnimatableBody3D>().is_ok(),
        Err(other) => other.try_cast::<PhysicsBody3D>().is_ok(),
    }
}
