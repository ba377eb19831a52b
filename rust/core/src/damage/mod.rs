//! What hits, collisions and lost parts do to a ship.
//!
//! Resistances make a hit `D`. The shield takes `min(shield, D·shield_absorption)`. Of the rest, the share
//! `sharing` is split among the living parts attached to the one struck. Of what remains, the part
//! loses `absorption` and forwards the rest to the hull. Amounts are `f64`, like GDScript's.

mod change;
mod effect;
mod health;
mod hit;
mod impact;
mod mass;
mod naming;
mod parting;
mod resistance;
mod separation;
mod structure;
mod systems;
#[cfg(test)]
mod tests;

pub use change::{Change, Condition, Report};
pub use effect::{Modifier, Operation, restack, stack};
pub use health::{Health, Pool};
pub use hit::{Armour, Wound, blast_share};
pub use impact::{Contact, ImpactSettings, Impacts, mass_share};
pub use mass::{MassSum, Solid};
pub use naming::owner_names;
pub use parting::{Departure, FASTEST_PUSH, Parting, Weight};
pub use resistance::{COLLISION, RESISTANCES, Resistances};
pub use structure::{Fragment, Structure};
pub use systems::{BoostSettings, PowerRouting, ShieldSettings, Systems, SystemsState};

/// The most that any amount, rate or mass can be. Sums of such stay finite.
pub const LARGEST: f64 = 1e12;
