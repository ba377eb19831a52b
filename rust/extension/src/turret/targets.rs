//! Choosing a target and following its motion.

use glam::Vec3;
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::{PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::turret::Motion;

use crate::member::body_above;
use crate::rig::Rig;
use crate::vectors::{ToCore, vector3};
use crate::weapon::victim;

/// A new target must be nearer than this share of the present one's distance, so that a turret
/// does not swing to and fro between two.
const LOYALTY: f32 = 0.9;

/// A target as last seen.
#[derive(Clone, Copy)]
pub struct Track {
    pub node: InstanceId,
    /// The body that the node is, or is on.
    pub body: Option<InstanceId>,
    pub motion: Motion,
    /// False until the velocity of something other than a rigid body has been seen over a step.
    pub measured: bool,
}

impl Track {
    /// Looks at a node, unless it has gone, is destroyed or is in another world than `observer`.
    pub fn start(node: InstanceId, observer: &Gd<PhysicsBody3D>) -> Option<Self> {
        let target = Gd::<Node3D>::try_from_instance_id(node).ok()?;
        if !target.is_inside_tree()
            || target.is_queued_for_deletion()
            || target.get_world_3d() != observer.get_world_3d()
        {
            return None;
        }
        let body = (target.clone().try_cast::<PhysicsBody3D>().ok())
            .or_else(|| body_above(&target.clone().upcast()));
        if body.as_ref().is_some_and(is_shelved) {
            return None;
        }
        let body = body.map(|body| body.instance_id());
        if victim::is_destroyed(&target, body) || body == Some(observer.instance_id()) {
            return None;
        }
        let rigid = target.clone().try_cast::<RigidBody3D>().ok();
        let velocity = rigid
            .filter(|rigid| !rigid.is_freeze_enabled())
            .map(|rigid| rigid.get_linear_velocity().to_core());
        Some(Self {
            node,
            body,
            motion: Motion {
                position: aim_point(&target).to_core(),
                velocity: velocity.unwrap_or_default(),
            },
            measured: velocity.is_some(),
        })
    }

    /// Looks again, a step later. Comparing places works for whatever moves the target.
    pub fn follow(self, observer: &Gd<PhysicsBody3D>, dt: f32) -> Option<Self> {
        let mut track = Self::start(self.node, observer)?;
        if !std::mem::replace(&mut track.measured, true) {
            track.motion.velocity = (track.motion.position - self.motion.position) / dt;
        }
        Some(track)
    }

    /// Whether a ray that met this collider has met the target.
    pub fn is(&self, collider: InstanceId) -> bool {
        let holds = || {
            let target = Gd::<Node>::try_from_instance_id(self.node).ok()?;
            Some(target.is_ancestor_of(&Gd::<Node>::try_from_instance_id(collider).ok()?))
        };
        collider == self.node || Some(collider) == self.body || holds() == Some(true)
    }
}

/// Whether `process_mode` has taken a body out of the physics space, as in a pool of enemies.
fn is_shelved(body: &Gd<PhysicsBody3D>) -> bool {
    !body.can_process() && body.get_disable_mode() == DisableMode::REMOVE
}

/// Where to aim at a node. A body's origin is often at its feet, so the middle of its first shape
/// serves instead. On a ship with parts that may be a wing tip, so there it is the innermost.
fn aim_point(target: &Gd<Node3D>) -> Vector3 {
    let middle = || {
        let body = target.clone().try_cast::<PhysicsBody3D>().ok()?;
        let rig = Rig::find(body.instance_id());
        if let Some(rig) = rig.filter(|rig| !rig.crew.structure.parts.all().is_empty()) {
            return rig.crew.structure.innermost().map(vector3);
        }
        let owners = body.get_shape_owners();
        let mut owners = owners.as_slice().iter().map(|owner| *owner as u32);
        let first = owners.find(|owner| !body.is_shape_owner_disabled(*owner))?;
        Some(body.shape_owner_get_transform(first).origin)
    };
    target.to_global(middle().unwrap_or_default())
}

/// What a turret looks for.
pub struct Search<'a> {
    pub observer: &'a Gd<PhysicsBody3D>,
    pub from: Vec3,
    pub team: i64,
    pub group: &'a StringName,
    pub present: Option<Track>,
}

impl Search<'_> {
    /// The nearest enemy that `can_attack` accepts. That casts rays, so it is asked nearest first.
    pub fn nearest(&self, can_attack: impl FnMut(&Track) -> bool) -> Option<Track> {
        let mut nodes = victim::ships_against(self.team);
        if !self.group.is_empty() {
            let members = self.observer.get_tree().get_nodes_in_group(self.group);
            nodes.extend(members.iter_shared().map(|node| node.instance_id()));
        }
        let mut tracks: Vec<_> = nodes
            .into_iter()
            .filter_map(|node| {
                let present = self.present.filter(|track| track.node == node);
                let track = present.or_else(|| Track::start(node, self.observer))?;
                let favour = present.map_or(1.0, |_| LOYALTY);
                Some((track.motion.position.distance(self.from) * favour, track))
            })
            .filter(|(_, track)| track.body.and_then(victim::team_of) != Some(self.team))
            .collect();
        tracks.sort_by(|a, b| a.0.total_cmp(&b.0));
        tracks.into_iter().map(|(_, track)| track).find(can_attack)
    }
}
