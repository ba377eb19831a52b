//! Godot's scene as one ship's step sees it. No user code runs here.

use glam::{BVec3, Vec3};
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsDirectSpaceState3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::ship::{Filter, Ground, Handle, Id, RayHit, Sighting, World};

use super::{Context, Rig};
use crate::engine::{
    Body, Rays, ToCore, body_above, find, id_of, is, space_of, unchecked, vector3,
};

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

    fn carried_velocity(&mut self, point: Vec3) -> Vec3 {
        match self.body.rigid.as_ref().filter(|_| !self.authority) {
            Some(replica) => replica.get_linear_velocity().to_core(),
            None => Rays::velocity_of(self.body.rid, point),
        }
    }

    fn cast(&mut self, filter: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
        if self.space.is_none() {
            self.space = space_of(&self.body.node);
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
            .cast(self.body, line, mask, last)
    }

    fn can_ride(&mut self, collider: Id) -> bool {
        find(collider).is_some_and(|it| is::<RigidBody3D>(&it) || is::<CharacterBody3D>(&it))
    }

    fn sight(&mut self, id: Id) -> Option<Sighting> {
        let target = find::<Node3D>(id).filter(|it| {
            it.is_inside_tree()
                && !it.is_queued_for_deletion()
                && it.get_world_3d() == self.body.node.get_world_3d()
        })?;
        let itself = target.clone().try_cast::<PhysicsBody3D>().ok();
        let body = itself.clone().or_else(|| body_above(&target));
        if (body.as_ref()).is_some_and(|it| id_of(it) == self.rig.id || is_out_of_physics(it)) {
            return None;
        }
        let body = body.as_ref().map(id_of);
        let rig = body.and_then(|body| Rig::find(self.cx, body));
        let ship = rig.as_ref().map(|rig| rig.ship.get(self.cx));
        if (ship.as_ref()).is_some_and(|ship| ship.is_destroyed() || ship.is_down(id)) {
            return None;
        }
        // A body's origin is often at its feet, so the middle of its first shape serves instead.
        let chosen = rig
            .as_ref()
            .and_then(|rig| rig.aim_point.get())
            .map(vector3);
        let middle = itself.and_then(|body| chosen.or_else(|| first_shape(&body)));
        let rigid = target.clone().try_cast::<RigidBody3D>().ok();
        let moving = rigid.filter(|rigid| !rigid.is_freeze_enabled());
        Some(Sighting {
            body,
            team: ship.and_then(|ship| ship.team()),
            position: target.to_global(middle.unwrap_or_default()).to_core(),
            velocity: moving.map(|rigid| rigid.get_linear_velocity().to_core()),
        })
    }

    fn targets(&mut self, team: i64, group: &str) -> Vec<Id> {
        let rigs = self.cx.runtime.rigs.get(self.cx);
        let others = rigs.values().filter(|rig| rig.id != self.rig.id);
        let hostile = |rig: &Rig| rig.ship.get(self.cx).team().is_some_and(|it| it != team);
        let mut targets: Vec<_> = others.filter(|it| hostile(it)).map(|it| it.id).collect();
        if !group.is_empty() {
            let members = self.body.node.get_tree().get_nodes_in_group(group);
            targets.extend(members.iter_shared().map(|node| id_of(&node)));
        }
        targets
    }

    fn holds(&mut self, target: Id, collider: Id) -> bool {
        let nodes = find::<Node>(target).zip(find::<Node>(collider));
        nodes.is_some_and(|(target, collider)| target.is_ancestor_of(&collider))
    }
}

/// Whether `process_mode` has taken a body out of the physics space, as in a pool of enemies.
fn is_out_of_physics(body: &Gd<PhysicsBody3D>) -> bool {
    !body.can_process() && body.get_disable_mode() == DisableMode::REMOVE
}

fn first_shape(body: &Gd<PhysicsBody3D>) -> Option<Vector3> {
    let owners = body.get_shape_owners();
    let mut owners = owners.as_slice().iter().map(|owner| *owner as u32);
    let first = owners.find(|owner| !body.is_shape_owner_disabled(*owner))?;
    Some(body.shape_owner_get_transform(first).origin)
}
