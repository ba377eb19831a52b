//! Warnings about weapons.

use pintle_core::devices::weapon::{Launcher, Weapon};
use pintle_core::ship::Id;

use crate::survey::Draft;

/// The warning for a weapon that cannot fire, or that will stop for good.
pub fn find(weapon: Id, draft: &Draft) -> Option<String> {
    let weapon = draft.ship.get::<Weapon>(weapon)?;
    let supply = weapon.settings.supply;
    let warning = if weapon.launcher == Some(Launcher::Unfit) {
        "The root of the projectile scene is not a RigidBody3D, so this weapon will not fire.\n\
         Change the type of that scene's root to RigidBody3D."
    } else if supply.heat_per_shot > 0.0 && supply.cooling_rate == 0.0 {
        "This weapon heats up and never cools, so it will stop for good.\n\
         Raise Cooling Rate above 0."
    } else {
        return None;
    };
    Some(warning.to_owned())
}
