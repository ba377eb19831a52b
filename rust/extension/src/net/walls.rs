//! Asking the engine what a predicted ship would run into, at places where its body is not.

use glam::Vec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;
use pintle_core::prediction::Surface;
use pintle_core::replica::Sample;

use super::body;
use crate::engine::{ToCore, vector3};
use crate::runtime::Rig;

/// A body may be this many m into another, as the engines let it be.
const SLOP: f32 = 0.01;

/// The share of the way out that a test of motion makes: four tries at 40% each.
const RECOVERY: f32 = 0.87;

/// How far a body feels for the surface that has pushed it, in m.
const FEELER: f32 = 0.05;

/// What the body meets on its `way` from `from`, or with none what it is in.
fn test(rig: &Rig, from: &Sample, way: Vec3) -> Option<Gd<PhysicsTestMotionResult3D>> {
    let body = rig.body().filter(|_| from.is_sound() && way.is_finite())?;
    let (mut query, result) = (
        PhysicsTestMotionParameters3D::new_gd(),
        PhysicsTestMotionResult3D::new_gd(),
    );
    query.set_from(body::transform(&body.node, from));
    query.set_motion(vector3(way));
    query.set_recovery_as_collision_enabled(way == Vec3::ZERO);
    let mut server = PhysicsServer3D::singleton();
    let is_blocked = (server.body_test_motion_ex(body.rid, &query).result(&result)).done();
    is_blocked.then_some(result)
}

/// The first surface on that way.
fn sweep(rig: &Rig, from: &Sample, way: Vec3) -> Option<Surface> {
    test(rig, from, way).map(|result| Surface {
        normal: result.get_collision_normal().to_core().normalize_or_zero(),
        // The travel includes the way out of whatever it began in.
        touching: from.position + result.get_travel().to_core(),
        velocity: result.get_collider_velocity().to_core(),
    })
}

/// The surface that the body `at` a place touches in this `direction`.
pub fn feel(rig: &Rig, at: &Sample, direction: Vec3) -> Option<Surface> {
    sweep(rig, at, direction * FEELER)
}

/// How far the body would end up in the first surface on its `way` from `from`, beyond how far it
/// is in that already.
pub fn depth(rig: &Rig, from: &Sample, way: Vec3) -> Option<Vec3> {
    let surface = (way.length() > SLOP).then(|| sweep(rig, from, way))??;
    let inward = -surface.normal;
    let room = (surface.touching - from.position).dot(inward) + SLOP;
    let depth = way.dot(inward) - room.max(0.0);
    (depth > 0.0).then(|| inward * depth)
}

/// The way out of the scenery for a body `at` a place. The engines let a fast one sink in for a step.
pub fn way_out(rig: &Rig, at: &Sample) -> Option<Vec3> {
    let result = test(rig, at, Vec3::ZERO)?;
    let mode = PhysicsServer3D::singleton().body_get_mode(result.get_collider_rid());
    let way = result.get_travel().to_core() / RECOVERY;
    let way = way - way.clamp_length_max(2.0 * SLOP);
    (mode == BodyMode::STATIC && way != Vec3::ZERO).then_some(way)
}

/// `to`, or as near to it as a body at `from` can slide.
pub fn stop_short(rig: &Rig, from: &Sample, mut to: Sample) -> Sample {
    if let Some(depth) = depth(rig, from, to.position - from.position) {
        // The engine stops it in the next step, with the friction and the bounce that go with that.
        to.position -= depth;
    }
    to
}
