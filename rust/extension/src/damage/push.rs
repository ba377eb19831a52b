//! The push of a shot or a blast.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::damage::LARGEST;
use pintle_core::ship::Id;

use super::Referee;
use crate::engine::{ToCore, find, is_authority, vector3};
use crate::runtime::{Context, Rig};

/// The body with this id, if a push can move it.
pub fn loose(body: Id) -> Option<Gd<RigidBody3D>> {
    find::<RigidBody3D>(body).filter(|it| it.is_inside_tree() && !it.is_freeze_enabled())
}

/// Gives a loose body an `impulse` in N·s, at a point of the world or else at its centre of mass.
/// The authority of a replica is told, if it takes this peer's word.
pub fn push(cx: &Context, body: Id, impulse: Vec3, point: Option<Vec3>) -> Option<()> {
    let node = loose(body).filter(|_| impulse != Vec3::ZERO)?;
    let impulse = impulse.clamp(Vec3::splat(-LARGEST as f32), Vec3::splat(LARGEST as f32));
    let (pose, mut server) = (
        node.get_global_transform().to_core(),
        PhysicsServer3D::singleton(),
    );
    if let Some(rig) = Rig::find(cx, body).filter(|_| !is_authority(&node.clone().upcast())) {
        Referee::note_push(cx, &rig, impulse, point.map(|it| pose.local_point(it)));
    }
    match point {
        Some(point) => (server.body_apply_impulse_ex(node.get_rid(), vector3(impulse)))
            .position(vector3(point - pose.origin))
            .done(),
        None => server.body_apply_central_impulse(node.get_rid(), vector3(impulse)),
    }
    Some(())
}
