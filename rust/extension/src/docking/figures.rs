//! Reading a docked body from the physics server, and writing it back.

use glam::{Mat3, Vec3};
use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Component, Pose};

use crate::engine::{ToCore, basis, unchecked, vector3};
use crate::runtime::{Context, Rig};

/// A smaller change of velocity or spin than this, in m/s or rad/s, is not worth waking a body for.
const STILL: f32 = 2e-5;

fn mode(rig: &Rig) -> Option<BodyMode> {
    Some(PhysicsServer3D::singleton().body_get_mode(rig.body()?.rid))
}

/// Whether forces move a body.
pub fn is_loose(rig: &Rig) -> bool {
    rig.rigid().is_some() && matches!(mode(rig), Some(BodyMode::RIGID | BodyMode::RIGID_LINEAR))
}

/// Whether a script moves a body, and the engine follows.
pub fn is_kinematic(rig: &Rig) -> bool {
    mode(rig) == Some(BodyMode::KINEMATIC)
}

/// A body as it is now. It has to be in a physics space.
pub fn read(cx: &Context, rig: &Rig) -> Option<Component> {
    let (probe, loose) = (rig.foresee(cx), is_loose(rig));
    let (last, state) = (&probe.last, unchecked::read_state(rig.body()?.rid)?);
    let pose = state.transform.to_core();
    let mut inverse_inertia = last.local_inverse_inertia();
    // GodotPhysics3D has no inertia until it has stepped the body.
    if inverse_inertia == Mat3::ZERO && mode(rig) == Some(BodyMode::RIGID) && !probe.has_stepped() {
        inverse_inertia = probe.weighed_at_node(rig.body()?)?.local_inverse_inertia();
    }
    // The velocity of a static body is only that of its surface.
    let moves = f32::from(mode(rig) != Some(BodyMode::STATIC));
    let center = if loose {
        probe.center
    } else {
        state.center_of_mass_local.to_core()
    };
    let body = BodySnapshot {
        pose,
        center_of_mass: pose.rotation * center,
        velocity: state.velocity.to_core() * moves,
        spin: state.spin.to_core() * moves,
        inverse_inertia: pose.rotation * inverse_inertia * pose.rotation.transpose(),
        ..*last
    };
    let place = Pose::IDENTITY;
    is_sound(&body).then_some(Component { body, place, loose })
}

fn is_sound(body: &BodySnapshot) -> bool {
    let vectors = body.pose.origin + body.center_of_mass + body.velocity + body.spin;
    vectors.length().is_finite() && body.pose.basis.determinant().is_normal()
}

/// Gives a body the place and the motion that it is to have `now`, where it `was` in others.
pub fn write(rig: &Rig, was: &BodySnapshot, now: &BodySnapshot) -> Option<()> {
    let mut rigid = rig.rigid().filter(|_| is_sound(now))?;
    if now.pose != was.pose {
        // The node hears of it with the step.
        let transform = Transform3D::new(basis(now.pose.basis), vector3(now.pose.origin));
        let (rid, transform) = (rigid.get_rid(), transform.to_variant());
        PhysicsServer3D::singleton().body_set_state(rid, BodyState::TRANSFORM, &transform);
    }
    let differs = |a: Vec3, b: Vec3| !a.abs_diff_eq(b, STILL);
    if differs(now.velocity, was.velocity) || differs(now.spin, was.spin) {
        rigid.set_linear_velocity(vector3(now.velocity));
        rigid.set_angular_velocity(vector3(now.spin));
    }
    Some(())
}
