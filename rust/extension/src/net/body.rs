//! Reading a body, and moving a replica's.
//!
//! A replica stays a rigid body of its true mass, so that it meets areas, cargo and other ships as
//! its ship does. It feels no gravity, damping or force, and is put back on its track in each tick.

use std::cell::Cell;

use glam::{Mat3, Quat};
use godot::classes::rigid_body_3d::FreezeMode;
use godot::classes::{CharacterBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::replica::{Sample, Shown};

use crate::engine::{Motion, ToCore, basis, vector3};
use crate::runtime::{Context, Rig};

/// Holds a replica's own `freeze` and `freeze_mode`. As metadata it goes along with a copy, which
/// can then be thawed too.
const THAWED: &str = "_pintle_thawed";

/// The contacts that a replica reports, so that it can tell what has struck it.
const CONTACTS: i32 = 8;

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

/// The body's transform at `sample`, with the scale that it has.
pub fn transform(body: &Node3D, sample: &Sample) -> Transform3D {
    let mut axes = basis(Mat3::from_quat(sample.rotation));
    let scale = body.get_global_transform().to_core().scale();
    if !scale.abs_diff_eq(glam::Vec3::ONE, 1e-4) {
        axes = axes * Basis::from_scale(vector3(scale));
    }
    Transform3D::new(axes, vector3(sample.position))
}

/// Puts the body where it is to be seen, and sets it moving.
pub fn show(cx: &mut Context, rig: &Rig, Shown { sample, jumped }: Shown) {
    let Some(mut body) = rig.body().map(|body| body.node.clone()) else {
        return;
    };
    let (present, pose) = (body.get_global_transform(), transform(&body, &sample));
    // The engine gives a pose back with its own rounding, and writing wakes what rests on the body.
    let (was, is) = (present.to_core(), pose.to_core());
    if !was.origin.abs_diff_eq(is.origin, 1e-4) || !was.basis.abs_diff_eq(is.basis, 1e-6) {
        cx.outside(|| body.set_global_transform(pose));
    }
    let (velocity, spin) = (vector3(sample.velocity), vector3(sample.spin));
    if let Some(mut rigid) = rig.rigid() {
        let own = (rigid.get_linear_velocity(), rigid.get_angular_velocity());
        let is_awake = !rigid.is_freeze_enabled() && !rigid.is_sleeping();
        if own != (velocity, spin) || is_awake && velocity != Vector3::ZERO {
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

/// What has been done to a replica's body.
#[derive(Default)]
pub struct Hold {
    /// The server applies no forces to it. The node keeps its own `custom_integrator`, so the user
    /// and copies never see the change.
    weightless: Cell<bool>,
}

impl Hold {
    /// Keeps the body where it is, until there is word of it.
    pub fn freeze(&self, rig: &Rig) {
        self.follow(rig, Some(true));
    }

    /// Readies it to be [shown](show), `frozen` as on its authority if that is known.
    pub fn follow(&self, rig: &Rig, frozen: Option<bool>) {
        freeze(rig, frozen);
        self.lighten(rig, true);
    }

    /// Readies it to be flown by this peer, ahead of its authority.
    pub fn predict(&self, rig: &Rig, frozen: Option<bool>) {
        freeze(rig, frozen);
        self.lighten(rig, false);
    }

    /// Undoes all of these.
    pub fn give_back(&self, rig: &Rig) {
        self.lighten(rig, false);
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

    fn lighten(&self, rig: &Rig, on: bool) {
        let Some(rigid) = rig.rigid().filter(|_| self.weightless.replace(on) != on) else {
            return;
        };
        let (mut server, rid) = (PhysicsServer3D::singleton(), rigid.get_rid());
        server.body_set_omit_force_integration(rid, on || rigid.is_using_custom_integrator());
        let (own, present) = (
            rigid.get_max_contacts_reported(),
            server.body_get_max_contacts_reported(rid),
        );
        match on {
            true => server.body_set_max_contacts_reported(rid, present.max(CONTACTS)),
            false if present == CONTACTS => server.body_set_max_contacts_reported(rid, own),
            false => {}
        }
    }
}

/// A frozen replica is static, since a kinematic one reports false bursts of speed.
fn freeze(rig: &Rig, frozen: Option<bool>) -> Option<()> {
    let (mut rigid, frozen) = rig.rigid().zip(frozen)?;
    let own = (rigid.is_freeze_enabled(), rigid.get_freeze_mode());
    (own.0 != frozen || frozen && own.1 != FreezeMode::STATIC).then_some(())?;
    if !rigid.has_meta(THAWED) {
        let own = Vector2i::new(own.0.into(), own.1.ord());
        rigid.set_meta(THAWED, &own.to_variant());
    }
    set_frozen(&mut rigid, frozen, FreezeMode::STATIC);
    Some(())
}

/// The engines drop a body's velocities when its mode changes.
fn set_frozen(rigid: &mut Gd<RigidBody3D>, frozen: bool, mode: FreezeMode) {
    let (velocity, spin) = (rigid.get_linear_velocity(), rigid.get_angular_velocity());
    rigid.set_freeze_mode(mode);
    rigid.set_freeze_enabled(frozen);
    rigid.set_linear_velocity(velocity);
    rigid.set_angular_velocity(spin);
}
