//! Godot's scene as one ship's step sees it. No user code runs here.

use std::rc::Rc;

use glam::{BVec3, Vec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsDirectSpaceState3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::devices::autopilot::{Course, Outline, Sweep, Traffic};
use pintle_core::devices::dock::Capture;
use pintle_core::devices::turret::Roster;
use pintle_core::ship::{Filter, Ground, Handle, Id, RayHit, Sighting, Whereabouts, World};

use super::airways::{self, Airway};
use super::{Context, Rig, courses, targets};
use crate::engine::{Body, Rays, ToCore, body_above, find, id_of, is, path_between, unchecked};

/// The surroundings of the ship on `rig`, which is borrowed for its step.
pub(super) struct GameWorld<'a> {
    cx: &'a Context,
    rig: &'a Rig,
    body: &'a Body,
    authority: bool,
    space: Option<Gd<PhysicsDirectSpaceState3D>>,
}

impl<'a> GameWorld<'a> {
    pub fn new(cx: &'a Context, rig: &'a Rig, body: &'a Body, authority: bool) -> Self {
        Self {
            cx,
            rig,
            body,
            authority,
            space: None,
        }
    }

    /// Whether a body is the ship's, or is docked with that.
    fn is_own(&self, body: Option<Id>) -> bool {
        body.is_some_and(|it| it == self.rig.id || self.rig.is_welded_to(self.cx, it))
    }

    /// Runs a query of the scenery in the ship's world.
    fn feel<T>(
        &mut self,
        query: impl FnOnce(&mut Airway, &mut Gd<PhysicsDirectSpaceState3D>) -> Option<T>,
    ) -> Option<T> {
        if self.space.is_none() {
            self.space = self.cx.query().space_of(self.body);
        }
        let space = self.space.as_mut()?;
        airways::with(self.cx, self.rig, self.body, |airway| query(airway, space))
    }
}

impl World for GameWorld<'_> {
    fn own_body(&mut self) -> (Handle, u32) {
        (
            Handle(self.body.rid.to_u64()),
            self.body.node.get_collision_layer(),
        )
    }

    fn locks(&mut self) -> BVec3 {
        unchecked::angular_locks(&self.body.node)
            .unwrap_or_default()
            .into()
    }

    fn freedom(&mut self) -> Vec3 {
        let locks = unchecked::linear_locks(&self.body.node).unwrap_or_default();
        Vec3::from(!BVec3::from(locks))
    }

    fn carried_velocity(&mut self, point: Vec3) -> Vec3 {
        match self.body.rigid.as_ref().filter(|_| !self.authority) {
            Some(replica) => replica.get_linear_velocity().to_core(),
            None => Rays::velocity_of(self.body.rid, point),
        }
    }

    fn stride(&mut self) -> Vec3 {
        let origin = self.body.node.get_global_position();
        (origin - targets::as_rays_see(&self.body.node, origin).unwrap_or(origin)).to_core()
    }

    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        if self.space.is_none() {
            self.space = self.cx.query().space_of(self.body);
        }
        let (space, query) = (self.space.as_mut()?, &mut *self.cx.query());
        Rays { space, query }.cast(filter, from, to)
    }

    fn velocity_at(&mut self, body: Handle, point: Vec3) -> Vec3 {
        Rays::velocity_of(Rid::new(body.0), point)
    }

    fn ground(&mut self, line: (Vec3, Vec3), mask: u32, last: Option<&Ground>) -> Option<Ground> {
        self.rig
            .ground_ray
            .get(self.cx)
            .as_ref()?
            .cast(self.body, line, mask, last, |it| {
                self.rig.is_welded_to(self.cx, it)
            })
    }

    fn can_ride(&mut self, collider: Id) -> bool {
        find(collider).is_some_and(|it| is::<RigidBody3D>(&it) || is::<CharacterBody3D>(&it))
    }

    fn sight(&mut self, id: Id) -> Option<Sighting> {
        let (cx, own) = (self.cx, self.rig.id);
        let seen = targets::sight_ship(cx, id, unchecked::space_of(self.body.rid), own)
            .or_else(|| targets::sight(cx, id, &self.body.node.get_world_3d(), own));
        seen.filter(|it| !self.is_own(it.body))
    }

    fn locate(&mut self, node: Id) -> Option<Whereabouts> {
        let node = find::<Node3D>(node).filter(|it| {
            it.is_inside_tree()
                && !it.is_queued_for_deletion()
                && it.get_world_3d() == self.body.node.get_world_3d()
        })?;
        let pose = Some(node.get_global_transform()).filter(Transform3D::is_finite)?;
        let pose = pose.to_core();
        let itself = node.clone().try_cast::<PhysicsBody3D>().ok();
        let body = itself.or_else(|| body_above(&node));
        let id = body.as_ref().map(id_of);
        if self.is_own(id) {
            return None;
        }
        let rigid = body.and_then(|it| it.try_cast::<RigidBody3D>().ok());
        let moving = rigid.filter(|it| !it.is_freeze_enabled() && it.can_process());
        let motion = moving.and_then(|rigid| {
            let state = unchecked::read_state(rigid.get_rid())?;
            // The server hears of a teleport later than the node does.
            let body = rigid.get_global_transform().to_core();
            let center = body.rotation * state.center_of_mass_local.to_core();
            let (spin, lever) = (state.spin.to_core(), pose.origin - body.origin - center);
            Some((state.velocity.to_core() + spin.cross(lever), spin))
        });
        let (velocity, spin) = motion.filter(|it| (it.0 + it.1).is_finite()).unzip();
        Some(Whereabouts {
            pose,
            body: id,
            velocity,
            spin,
        })
    }

    fn targets(&mut self, own_team: Option<i64>, group: &str) -> Rc<Roster> {
        targets::roster(self.cx, self.body, own_team, group)
    }

    fn outline(&mut self) -> Outline {
        self.rig.outline(self.cx, self.body)
    }

    fn traffic(&mut self) -> (Rc<Traffic>, f32) {
        airways::with(self.cx, self.rig, self.body, |airway| airway.traffic())
    }

    fn keep_to(&mut self, leader: Id) {
        airways::with(self.cx, self.rig, self.body, |airway| {
            airway.keep_to(self.rig.id, leader)
        });
    }

    fn search(&mut self, ball: Sweep) {
        self.feel(|airway, space| airway.search(space, ball));
    }

    fn touches(&mut self, ball: Sweep) -> bool {
        self.feel(|airway, space| airway.scenery.touches(space, ball).then_some(()))
            .is_some()
    }

    fn sweep(&mut self, ball: Sweep) -> Option<(f32, Vec3)> {
        self.feel(|airway, space| airway.scenery.sweep(space, ball))
    }

    fn berth(&mut self, body: Option<Id>, port: Id) -> Result<Capture, &'static str> {
        let other = body
            .filter(|&it| it != self.rig.id)
            .and_then(|it| Rig::find(self.cx, it));
        other
            .unwrap_or_else(Rig::provisional)
            .ship
            .get(self.cx)
            .berth(port)
    }

    fn is_docked_with(&mut self, body: Id) -> bool {
        self.rig.is_welded_to(self.cx, body)
    }

    fn course(&mut self, node: Id) -> Option<Rc<Course>> {
        courses::of(self.cx, node)
    }

    fn path_to(&mut self, from: Id, to: Id) -> Option<String> {
        path_between(from, to)
    }

    fn node_at(&mut self, from: Id, path: &str) -> Option<Id> {
        let node = find::<Node>(from)?.get_node_or_null(path)?;
        is::<Node3D>(&node).then(|| id_of(&node))
    }

    fn holds(&mut self, target: Id, collider: Id) -> bool {
        let nodes = find::<Node>(target).zip(find::<Node>(collider));
        nodes.is_some_and(|(target, collider)| target.is_ancestor_of(&collider))
    }
}
