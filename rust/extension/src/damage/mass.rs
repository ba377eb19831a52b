//! Keeping a body's mass, centre of mass and inertia true to what is aboard.

use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::prelude::*;

use super::Upkeep;
use super::effect::bases;
use crate::engine::{ToCore, vector3};
use crate::runtime::{Context, Rig};

/// The body's properties that `hull_mass` takes over, in the order in which they can be set.
pub const PROPERTIES: [&str; 4] = ["mass", "inertia", "center_of_mass_mode", "center_of_mass"];

/// Sets the body's mass properties, or gives them back.
pub fn weigh(cx: &mut Context, rig: &Rig, upkeep: &Upkeep) -> Option<()> {
    rig.rigid()?;
    let Some(sum) = ({ rig.ship.get(cx).mass() }) else {
        for property in PROPERTIES.into_iter().filter(|_| upkeep.weighed.get()) {
            bases::restore(cx, rig.id, property);
        }
        upkeep.weighed.set(false);
        return None;
    };
    let (motion, mut rigid) = rig
        .motion(cx)
        .filter(|_| sum.is_finite())
        .zip(rig.rigid())?;
    let center = vector3(sum.center());
    // The engine keeps the velocity of the centre of mass, so a spinning hull would jump as that moves.
    let in_flight = upkeep.weighed.replace(true) || rig.probe.get(cx).has_stepped();
    let moved = !sum.center().abs_diff_eq(motion.center.to_core(), 1e-6);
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
        bases::write(cx, rig.id, property, |_| Some(value));
    }
    Some(())
}
