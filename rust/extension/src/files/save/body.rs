//! The record of the body: its place, its motion, and what the rig knows of it.

use std::rc::Rc;

use glam::{Mat3, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::body::BodySnapshot;
use pintle_core::devices::pad::{Pad, Stance};
use pintle_core::formats::save::{self, Memory, Vector};

use super::momentum::Momentum;
use crate::damage::reweigh;
use crate::engine::{Body, Motion, Surroundings, ToCore, basis, vector3};
use crate::runtime::{Context, Rig};

fn columns(matrix: Mat3) -> [Vector; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vector::from)
}

fn matrix(columns: [Vector; 3]) -> Mat3 {
    let [x, y, z] = columns.map(Vec3::from);
    Mat3::from_cols(x, y, z)
}

pub fn capture(cx: &mut Context, rig: &Rig, node: &Gd<PhysicsBody3D>) -> Option<save::Body> {
    let anywhere = |cx: &Context| {
        Motion::of(
            &node.is_instance_valid().then(|| Body::new(node.clone()))?,
            &rig.probe.get(cx),
        )
    };
    let motion = rig.motion(cx).or_else(|| anywhere(cx))?;
    let (probe, stance) = (
        rig.foresee(cx),
        rig.ship.get(cx).rack::<Pad>().shared.stance,
    );
    Some(save::Body {
        position: motion.transform.origin.to_core().into(),
        basis: columns(motion.transform.basis.to_core()),
        linear_velocity: motion.velocity_at(motion.center).to_core().into(),
        angular_velocity: motion.spin.to_core().into(),
        center_of_mass: probe.center.into(),
        up: rig.probe.get(cx).vertical.up.into(),
        last_step: probe.surroundings.map(|surroundings| Memory {
            gravity: surroundings.field.into(),
            linear_damp: surroundings.linear_damp.into(),
            angular_damp: surroundings.angular_damp.into(),
            inverse_inertia: columns(probe.last.local_inverse_inertia()),
        }),
        footing: stance.footing.map(Into::into),
        resting: stance.resting,
    })
}

/// It comes after the parts are restored.
pub fn restore(cx: &mut Context, rig: &Rc<Rig>, saved: &save::Body) {
    let transform = Transform3D::new(basis(matrix(saved.basis)), vector3(saved.position.into()));
    let (pose, spin) = (transform.to_core(), Vec3::from(saved.angular_velocity));
    // A ship that was saved just after a hit had yet to move its centre of mass.
    let saved_center = Vec3::from(saved.center_of_mass);
    let center = reweigh(cx, rig).unwrap_or(saved_center);
    let shift = pose.rotation * (center - saved_center);
    let velocity = Vec3::from(saved.linear_velocity) + spin.cross(shift);
    Momentum::keep(cx, rig, vector3(velocity), vector3(spin));
    cx.outside(|| place(rig, transform, vector3(velocity), vector3(spin)));

    let inertia = (saved.last_step).map_or(Mat3::ZERO, |step| matrix(step.inverse_inertia));
    let snapshot = BodySnapshot {
        pose,
        center_of_mass: pose.rotation * center,
        velocity,
        spin,
        inverse_inertia: pose.rotation * inertia * pose.rotation.transpose(),
        up: saved.up.into(),
        ..BodySnapshot::default()
    };
    let surroundings = saved.last_step.map(|step| Surroundings {
        field: step.gravity.into(),
        linear_damp: f32::from(step.linear_damp).max(0.0),
        angular_damp: f32::from(step.angular_damp).max(0.0),
    });
    rig.ship.get_mut(cx).rack_mut::<Pad>().shared.stance = Stance {
        footing: saved.footing.map(Into::into),
        resting: saved.resting,
        ..Stance::default()
    };
    rig.start_over(cx, snapshot, center, surroundings);
}

/// Moving a node can run a script, so the body is looked up afresh each time.
fn place(rig: &Rig, transform: Transform3D, velocity: Vector3, spin: Vector3) -> Option<()> {
    rig.body()?.node.clone().set_global_transform(transform);
    rig.body()?.node.clone().force_update_transform();
    rig.body()?.node.clone().reset_physics_interpolation();
    if let Ok(mut character) = rig.body()?.node.clone().try_cast::<CharacterBody3D>() {
        character.set_velocity(velocity);
    }
    let mut rigid = rig.rigid()?;
    // The node's transform has been rounded on its way through the parent's space.
    PhysicsServer3D::singleton().body_set_state(
        rigid.get_rid(),
        BodyState::TRANSFORM,
        &transform.to_variant(),
    );
    rigid.set_sleeping(false);
    rigid.set_linear_velocity(velocity);
    rigid.set_angular_velocity(spin);
    // With physics on its own thread, only a read waits for those writes to arrive.
    PhysicsServer3D::singleton().body_get_state(rigid.get_rid(), BodyState::SLEEPING);
    Some(())
}
