//! Asking the engine what a predicted ship would run into, at places where its body is not.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{
    Engine, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use pintle_core::body::BodySnapshot;
use pintle_core::prediction::{Skin, Surface};
use pintle_core::replica::Sample;

use super::body;
use crate::engine::{ToCore, corners, is_jolt, vector3};
use crate::runtime::Rig;

/// A body may be this many m into another, as the engines let it be.
const SLOP: f32 = 0.01;

/// The share of the way out that a test of motion makes: four tries at 40% each.
const RECOVERY: f32 = 0.87;

/// How far a body feels for the surface that has pushed it, in m.
const FEELER: f32 = 0.05;

/// A body that keeps touching has its corners read again after this many ticks.
const SKIN_TICKS: u64 = 8;

/// Each engine's default `margin`, `slop` and `bias`, as a [`Skin`] has them.
const JOLT: (f32, f32, f32) = (0.02, 0.02, 0.2);
const GODOT_PHYSICS: (f32, f32, f32) = (0.0, 0.01, 0.8);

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

/// The surface that a `body` touches in this `direction` after a step, as that step began.
pub fn feel(rig: &Rig, body: &BodySnapshot, direction: Vec3, skin: &mut Skin) -> Option<Surface> {
    let (own, result) = (
        rig.body()?,
        test(rig, &Sample::of(body), direction * FEELER)?,
    );
    let is_stale = Engine::singleton()
        .get_physics_frames()
        .is_multiple_of(SKIN_TICKS);
    if is_stale || skin.corners.is_empty() {
        let (margin, slop, bias) = if is_jolt() { JOLT } else { GODOT_PHYSICS };
        *skin = Skin {
            corners: corners(&own.node),
            margin,
            slop,
            bias,
        };
    }
    let (server, other) = (PhysicsServer3D::singleton(), result.get_collider_rid());
    let read =
        |rid, figure| (server.body_get_param(rid, figure).try_to_relaxed::<f32>()).unwrap_or(0.0);
    let both = |figure| (read(own.rid, figure), read(other, figure));
    let (friction, bounce) = (both(BodyParameter::FRICTION), both(BodyParameter::BOUNCE));
    let mass = read(other, BodyParameter::MASS);
    let is_fixed = [BodyMode::STATIC, BodyMode::KINEMATIC].contains(&server.body_get_mode(other));
    let velocity = result.get_collider_velocity().to_core();
    Some(Surface {
        normal: result.get_collision_normal().to_core().try_normalize()?,
        point: result.get_collision_point().to_core() - velocity * rig.dt(),
        velocity,
        // A rough material's friction is negative, and an absorbent one's bounce.
        friction: friction.0.min(friction.1).abs(),
        bounce: (bounce.0 + bounce.1).clamp(0.0, 1.0),
        firmness: if is_fixed {
            1.0
        } else {
            mass / (mass + body.mass)
        },
    })
}

/// How far the body would end up in the first surface on its `way` from `from`, beyond how far it
/// is in that already.
pub fn depth(rig: &Rig, from: &Sample, way: Vec3) -> Option<Vec3> {
    let result = (way.length() > SLOP).then(|| test(rig, from, way))??;
    let inward = -result.get_collision_normal().to_core().normalize_or_zero();
    // The travel includes the way out of whatever it began in.
    let room = result.get_travel().to_core().dot(inward) + SLOP;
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
