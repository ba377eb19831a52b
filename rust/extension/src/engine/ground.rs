//! Finding the ground beneath a body.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::Vec3;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{
    AnimatableBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsServer3D, RayCast3D, RigidBody3D,
    StaticBody3D,
};
use godot::prelude::*;
use pintle_core::devices::pad::Contact;
use pintle_core::ship::{Ground, Handle, Id};

use super::tethers::Tethers;
use super::turning::Turning;
use super::unchecked::{self, RayHit};
use super::{Belts, Body, ToCore, id_of, vector3};

const NAME: &str = "PintleRay";

/// One body's way of looking for ground.
pub struct GroundRay {
    /// The internal child of a viewport that casts for every body in it.
    node: Gd<RayCast3D>,
    /// The body has been in its own way. Until then it is not excluded, since Godot copies the
    /// exclusions to the heap for each cast.
    obstructed: Cell<bool>,
    tethers: RefCell<Tethers>,
    /// The bodies that the cast in progress looks through.
    ignored: RefCell<Vec<Rid>>,
    belts: Rc<Belts>,
    turning: RefCell<Turning>,
}

impl GroundRay {
    /// The ray of the viewport that `body` is in. Making it can run a user's code.
    pub fn near(body: &Body, belts: Rc<Belts>) -> Option<Self> {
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
            tethers: RefCell::default(),
            ignored: RefCell::default(),
            belts,
            turning: RefCell::default(),
        })
    }

    /// Notes that a step of `dt` begins.
    pub fn age(&mut self, dt: f32) {
        self.tethers.get_mut().age(dt);
        self.turning.get_mut().age(dt);
    }

    /// Whether it is still there to cast.
    pub fn is_usable(&self) -> bool {
        unchecked::is_inside_tree(&self.node)
    }

    /// Looks from `from` along `path`, through `body`, all that it carries and all that `is_docked`
    /// with it. What is known of the `last` ground is not looked up again.
    pub fn cast(
        &self,
        body: &Body,
        (from, path): (Vec3, Vec3),
        mask: u32,
        last: Option<&Ground>,
        is_docked: impl Fn(Id) -> bool,
    ) -> Option<Ground> {
        let line = (vector3(from), vector3(path));
        let (mut found, mut ignored) =
            (self.look(body.rid, line, mask)?, self.ignored.borrow_mut());
        ignored.clear();
        let mut ground = loop {
            let handle = Handle(found.body.to_u64());
            if let Some(last) = last.filter(|last| last.body == handle && !last.moves) {
                break *last;
            }
            let collider = self.node.get_collider();
            let just_met = last.is_none_or(|last| last.body != handle);
            let is_own = |it| is_docked(id_of(it)) || self.carries(body, it, just_met);
            if !collider.as_ref().is_some_and(is_own) {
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
        ground.contact = Contact {
            distance: ground.point.distance(from),
            normal: found.normal.to_core().try_normalize()?,
            ..Contact::default()
        };
        if ground.moves {
            read_motion(&mut ground, found.body, &mut self.turning.borrow_mut());
        } else if ground.collider.is_some_and(|it| self.belts.runs(it)) {
            read_motion(&mut ground, found.body, &mut self.turning.borrow_mut());
            // A belt only slides: whatever its velocity says, its surface comes no closer.
            let contact = &mut ground.contact;
            contact.velocity = contact.velocity.reject_from_normalized(contact.normal);
            contact.spin = contact.spin.project_onto_normalized(contact.normal);
        }
        Some(ground)
    }

    /// Whether a collider moves with `body`: as its cargo, or fixed beneath either in the tree.
    fn carries(&self, body: &Body, collider: &Gd<Object>, just_met: bool) -> bool {
        let is_body = |node: &Gd<Node3D>| id_of(node) == id_of(&body.node);
        let node = collider.clone().try_cast::<Node3D>().ok();
        let mover = std::iter::successors(node, |node| node.get_parent_node_3d())
            .find(|node| is_body(node) || is_loose(node));
        mover.is_some_and(|it| {
            is_body(&it) || (self.tethers.borrow_mut()).hold(&body.node, id_of(&it), just_met)
        })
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

fn read_motion(ground: &mut Ground, body: Rid, turning: &mut Turning) {
    let mut server = PhysicsServer3D::singleton();
    let Some(state) = server.body_get_direct_state(body) else {
        return;
    };
    let contact = &mut ground.contact;
    let transform = state.get_transform();
    ground.offset = ground.point - transform.origin.to_core();
    contact.lever = ground.offset - state.get_center_of_mass().to_core();
    let velocity_at = |offset| {
        state
            .get_velocity_at_local_position(vector3(offset))
            .to_core()
    };
    contact.velocity = velocity_at(ground.offset);
    if matches!(
        server.body_get_mode(body),
        BodyMode::RIGID | BodyMode::RIGID_LINEAR
    ) {
        contact.spin = state.get_angular_velocity().to_core();
        let arm = contact.lever.cross(contact.normal);
        let swing = state.get_inverse_inertia_tensor().to_core() * arm;
        let inverse_mass = match state.get_inverse_mass() {
            // GodotPhysics3D gives every body this mass until it has stepped it.
            1.0 => {
                (server.body_get_param(body, BodyParameter::MASS).try_to()).map_or(1.0, f32::recip)
            }
            known => known,
        };
        contact.give = inverse_mass + arm.dot(swing);
    } else {
        // Jolt counts a turntable's constant spin only in the velocities of its points.
        let [x, y] =
            [Vec3::X, Vec3::Y].map(|it| velocity_at(ground.offset + it) - contact.velocity);
        let reported = Vec3::new(y.z, -x.z, x.y);
        contact.spin = turning.refine(body, transform.to_core().rotation, reported);
        contact.velocity += (contact.spin - reported).cross(contact.lever);
    }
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
    rigid.map_or_else(
        |other| other.try_cast::<PhysicalBone3D>().is_ok(),
        |rigid| !rigid.is_freeze_enabled(),
    )
}
