//! Asking the engine what a predicted ship would run into, at places where its body is not.

use glam::Vec3;
use godot::classes::{PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D};
use godot::prelude::*;
use pintle_core::prediction::Surface;
use pintle_core::replica::Sample;

use super::body;
use crate::engine::{ToCore, vector3};
use crate::runtime::Rig;

/// A body may be this many m into another, as the engines let it be.
const SLOP: f32 = 0.01;

/// A turn that moves no corner by much, as the sine of half its angle.
const SLIGHT_TURN: f32 = 1e-3;

/// How far a body feels for the surface that has pushed it, in m.
const FEELER: f32 = 0.05;

/// The first surface on the body's `way` from `from`, and how far it can go. That includes the way
/// out of whatever it begins in.
fn sweep(rig: &Rig, from: &Sample, way: Vec3) -> Option<(Surface, Vec3)> {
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
    is_blocked.then(|| {
        let (point, travel) = (
            result.get_collision_point().to_core(),
            result.get_travel().to_core(),
        );
        let surface = Surface {
            normal: result.get_collision_normal().to_core().normalize_or_zero(),
            point,
            corner: from.rotation.inverse() * (point - from.position - travel),
            velocity: result.get_collider_velocity().to_core(),
        };
        (surface, travel)
    })
}

/// The surface that the body `at` a place touches in this `direction`.
pub fn feel(rig: &Rig, at: &Sample, direction: Vec3) -> Option<Surface> {
    Some(sweep(rig, at, direction * FEELER)?.0)
}

/// How far the body would end up in the first surface on its `way` from `from`, beyond how far it
/// is in that already.
fn depth(rig: &Rig, from: &Sample, way: Vec3) -> Option<Vec3> {
    let (surface, travel) = (way.length() > SLOP).then(|| sweep(rig, from, way))??;
    let inward = -surface.normal;
    let room = travel.dot(inward) + SLOP;
    let depth = way.dot(inward) - room.max(0.0);
    (depth > 0.0).then(|| inward * depth)
}

/// The way to move a body that is `seen` somewhere, so that it is no deeper in anything than where
/// it `actual`ly is.
pub fn way_out(rig: &Rig, actual: &Sample, seen: &Sample) -> Vec3 {
    let slide = -depth(rig, actual, seen.position - actual.position).unwrap_or_default();
    // Its turn may put a corner in too.
    if (seen.rotation * actual.rotation.inverse()).xyz().length() < SLIGHT_TURN {
        return slide;
    }
    let position = seen.position + slide;
    let out = |at: &Sample| sweep(rig, at, Vec3::ZERO).map_or(Vec3::ZERO, |it| it.1);
    let Some(way) = Some(out(&Sample { position, ..*seen })).filter(|it| it.length() > SLOP) else {
        return slide;
    };
    slide + way.normalize() * (way.length() - out(actual).length()).max(0.0)
}

/// `to`, or as near to it as a body at `from` can slide.
pub fn stop_short(rig: &Rig, from: &Sample, mut to: Sample) -> Sample {
    if let Some(depth) = depth(rig, from, to.position - from.position) {
        // The engine stops it in the next step, with the friction and the bounce that go with that.
        to.position -= depth;
    }
    to
}
