//! Keeping a body's mass, centre of mass and inertia true to what is aboard.

use glam::Vec3;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::prelude::*;

use super::Upkeep;
use super::effect::bases;
use super::lading::Lading;
use crate::engine::{ToCore, vector3};
use crate::runtime::{Context, Rig};

/// The body's properties that `hull_mass` and tanks take over, in the order in which they can be set.
pub const PROPERTIES: [&str; 4] = ["mass", "inertia", "center_of_mass_mode", "center_of_mass"];

/// Sets the body's mass properties, or gives them back. It returns the centre of mass, if that is
/// the ship's doing.
pub fn weigh(cx: &mut Context, rig: &Rig, upkeep: &Upkeep) -> Option<Vec3> {
    rig.rigid()?;
    let lading = rig.find_companion::<Lading>(cx);
    if lading.is_none() && rig.ship.get(cx).hull().is_none_or(|it| it.mass == 0.0) {
        return weigh_structure(cx, rig, upkeep);
    }
    let motion = rig.motion(cx)?;
    let in_flight = upkeep.weighed.get() || rig.probe.get(cx).has_stepped();
    let dry = weigh_structure(cx, rig, upkeep);
    let center = lading.and_then(|it| it.load(cx, rig)).or(dry)?;
    // The engine keeps the velocity of the centre of mass, so a spinning hull would jump as that moves.
    let moved = !center.abs_diff_eq(motion.center.to_core(), 1e-6);
    let mut rigid = rig.rigid()?;
    if in_flight && moved && motion.spin != Vector3::ZERO && !rigid.is_freeze_enabled() {
        rigid.set_linear_velocity(motion.velocity_at(vector3(center)));
    }
    Some(center)
}

/// The same for the hull and the parts alone.
fn weigh_structure(cx: &mut Context, rig: &Rig, upkeep: &Upkeep) -> Option<Vec3> {
    let Some(sum) = ({ rig.ship.get(cx).dry_mass() }) else {
        for property in PROPERTIES.into_iter().filter(|_| upkeep.weighed.get()) {
            bases::restore(cx, rig.id, property);
        }
        upkeep.weighed.set(false);
        return None;
    };
    let center = sum.is_finite().then(|| sum.center())?;
    upkeep.weighed.set(true);
    let values = [
        sum.mass().to_variant(),
        vector3(sum.inertia()).to_variant(),
        CenterOfMassMode::CUSTOM.to_variant(),
        vector3(center).to_variant(),
    ];
    for (property, value) in PROPERTIES.into_iter().zip(values) {
        bases::write(cx, rig.id, property, |_| Some(value));
    }
    Some(center)
}
