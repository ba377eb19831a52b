//! Keeping a body's mass, centre of mass and inertia true to what is aboard.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{CharacterBody3D, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::damage::{MassSum, Solid};

use super::effect::notes;
use crate::rig::Rig;
use crate::vectors::{ToCore, vector3};

/// The body's properties that `hull_mass` takes over, in the order in which they can be set.
pub const PROPERTIES: [&str; 4] = ["mass", "inertia", "center_of_mass_mode", "center_of_mass"];

/// How a body moves at this moment. Outside the physics step, its node lags a step behind.
pub struct Motion {
    pub transform: Transform3D,
    /// In rad/s.
    pub spin: Vector3,
    /// The centre of mass, in the body's space.
    pub center: Vector3,
    velocity: Vector3,
}

impl Motion {
    pub fn of(rig: &Rig) -> Option<Self> {
        let mut body = rig.body()?.clone();
        let seen = rig.probe.borrow().at_node(&body);
        let mut motion = Self {
            transform: body.get_global_transform(),
            spin: Vector3::ZERO,
            center: vector3(seen.pose.rotation.transpose() * seen.center_of_mass),
            velocity: Vector3::ZERO,
        };
        match rig.rigid() {
            Some(rigid) if rigid.is_freeze_enabled() => {
                motion.velocity = rigid.get_linear_velocity();
                motion.spin = rigid.get_angular_velocity();
            }
            Some(_) => {
                body.force_update_transform();
                let read = |what| PhysicsServer3D::singleton().body_get_state(body.get_rid(), what);
                motion.transform = read(BodyState::TRANSFORM).try_to().ok()?;
                motion.velocity = read(BodyState::LINEAR_VELOCITY).try_to().ok()?;
                motion.spin = read(BodyState::ANGULAR_VELOCITY).try_to().ok()?;
            }
            None => {
                if let Ok(character) = body.try_cast::<CharacterBody3D>() {
                    motion.velocity = character.get_velocity();
                }
            }
        }
        Some(motion)
    }

    /// The velocity of a point that is given in the body's space.
    pub fn velocity_at(&self, point: Vector3) -> Vector3 {
        let lever = self.transform.basis * (point - self.center);
        self.velocity + self.spin.cross(lever)
    }
}

/// Sets the body's mass properties, or gives them back. It can run a user's code.
pub fn weigh(rig: &Rc<Rig>) {
    let structure = &rig.crew.structure;
    let Some(mut rigid) = rig.rigid().cloned() else {
        return;
    };
    let id = rig.body_id();
    let hull_mass = structure.hull().map(|ship| ship.role.borrow().hull_mass);
    let Some(hull_mass) = hull_mass.filter(|&mass| mass > 0.0) else {
        if structure.weighed.replace(false) {
            for property in PROPERTIES {
                notes::restore(id, property);
            }
        }
        return;
    };
    let sum = total(rig, hull_mass);
    let Some(motion) = Motion::of(rig).filter(|_| sum.is_finite()) else {
        return;
    };
    let center = vector3(sum.center());
    // The engine keeps the velocity of the centre of mass, so a spinning hull would jump as that moves.
    let in_flight = structure.weighed.replace(true) || rig.probe.borrow().has_stepped();
    let moved = !center.to_core().abs_diff_eq(motion.center.to_core(), 1e-6);
    if in_flight && moved && motion.spin != Vector3::ZERO && !rigid.is_freeze_enabled() {
        rigid.set_linear_velocity(motion.velocity_at(center));
    }
    let values = [
        sum.mass().to_variant(),
        vector3(sum.inertia()).to_variant(),
        CenterOfMassMode::CUSTOM.to_variant(),
        center.to_variant(),
    ];
    for (property, value) in PROPERTIES.into_iter().zip(values) {
        notes::write(id, property, |_| Some(value));
    }
}

fn total(rig: &Rig, hull_mass: f64) -> MassSum {
    let mut sum = MassSum::default();
    for (part, solids) in rig.crew.structure.layout.borrow().solids() {
        match part {
            None if solids.is_empty() => {
                sum.add(hull_mass, &[Solid::cuboid(Vec3::ZERO, Vec3::ONE)])
            }
            None => sum.add(hull_mass, &solids),
            Some(part) if part.is_gone() => {}
            Some(part) => sum.add(part.role.borrow().settings.mass, &solids),
        }
    }
    sum
}
