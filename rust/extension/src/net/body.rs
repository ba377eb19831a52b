//! Reading, moving and freezing a body.

use glam::{Mat3, Quat};
use godot::classes::rigid_body_3d::FreezeMode;
use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::replica::{Sample, Shown};

use crate::engine::{Motion, ToCore, basis, vector3};
use crate::runtime::{Context, Rig};

/// Holds a replica's own `freeze` and `freeze_mode`. As metadata it goes along with a copy, which
/// can then be thawed too.
const THAWED: &str = "_pintle_thawed";

/// How the body moves now.
pub fn sample(cx: &Context, rig: &Rig, time: f64) -> Option<Sample> {
    let motion = Motion::of(rig.body()?, &rig.probe.get(cx))?;
    let pose = motion.transform.to_core();
    let sample = Sample {
        time,
        position: pose.origin,
        rotation: Quat::from_mat3(&pose.rotation).normalize(),
        velocity: motion.velocity_at(motion.center).to_core(),
        spin: motion.spin.to_core(),
        center: motion.center.to_core(),
    };
    sample.is_sound().then_some(sample)
}

/// Puts the body where it is to be seen. Its velocities are set too: a frozen body does not move by
/// them, but cameras, debris, shots and whatever stands on it go by them.
pub fn show(cx: &mut Context, rig: &Rig, Shown { sample, jumped }: Shown) {
    let Some(mut body) = rig.body().map(|body| body.node.clone()) else {
        return;
    };
    let present = body.get_global_transform();
    let axes = basis(Mat3::from_quat(sample.rotation));
    let mut pose = Transform3D::new(axes, vector3(sample.position));
    let scale = present.to_core().scale();
    if !scale.abs_diff_eq(glam::Vec3::ONE, 1e-4) {
        pose.basis = pose.basis * Basis::from_scale(vector3(scale));
    }
    if pose != present {
        cx.outside(|| body.set_global_transform(pose));
    }
    let (velocity, spin) = (vector3(sample.velocity), vector3(sample.spin));
    if let Some(mut rigid) = rig.rigid() {
        // Writing wakes whatever rests on the body.
        if (rigid.get_linear_velocity(), rigid.get_angular_velocity()) != (velocity, spin) {
            rigid.set_linear_velocity(velocity);
            rigid.set_angular_velocity(spin);
        }
    } else if let Some(Ok(mut character)) = rig
        .body()
        .map(|it| it.node.clone().try_cast::<CharacterBody3D>())
    {
        character.set_velocity(velocity);
    }
    if jumped && rig.body().is_some() {
        cx.outside(|| body.reset_physics_interpolation());
    }
}

/// Takes the body out of the simulation. An unfrozen replica would sag between packets, and a
/// kinematic one reports false bursts of speed.
pub fn freeze(rig: &Rig) {
    let Some(mut rigid) = rig.rigid() else {
        return;
    };
    let own = (rigid.is_freeze_enabled(), rigid.get_freeze_mode());
    if own == (true, FreezeMode::STATIC) {
        return;
    }
    if !rigid.has_meta(THAWED) {
        rigid.set_meta(
            THAWED,
            &Vector2i::new(own.0.into(), own.1.ord()).to_variant(),
        );
    }
    set_frozen(&mut rigid, true, FreezeMode::STATIC);
}

/// Undoes [`freeze`].
pub fn thaw(rig: &Rig) {
    let Some(mut rigid) = rig.rigid().filter(|it| it.has_meta(THAWED)) else {
        return;
    };
    let own: Vector2i = rigid.get_meta(THAWED).try_to().unwrap_or_default();
    rigid.remove_meta(THAWED);
    let mode = match own.y == FreezeMode::KINEMATIC.ord() {
        true => FreezeMode::KINEMATIC,
        false => FreezeMode::STATIC,
    };
    set_frozen(&mut rigid, own.x != 0, mode);
}

/// The engines drop a body's velocities when its mode changes.
fn set_frozen(rigid: &mut Gd<RigidBody3D>, frozen: bool, mode: FreezeMode) {
    let (velocity, spin) = (rigid.get_linear_velocity(), rigid.get_angular_velocity());
    rigid.set_freeze_mode(mode);
    rigid.set_freeze_enabled(frozen);
    rigid.set_linear_velocity(velocity);
    rigid.set_angular_velocity(spin);
}
