//! What hits, collisions and lost parts do to a ship.
//!
//! Of a hit `D`, the shield takes `min(shield, D·shield_absorption)`. Of the rest, the share
//! `sharing` is split among the living parts attached to the one struck. Of what remains, the part
//! loses `absorption` and forwards the rest to the hull. Amounts are `f64`, like GDScript's.

mod effect;
mod health;
mod hit;
mod impact;
mod mass;
mod naming;
mod part;
mod systems;
#[cfg(test)]
mod tests;

pub use effect::{Modifier, Operation, stack};
pub use health::{Health, Pool};
pub use hit::{Armour, Target, Wound, blast_share, spread};
pub use impact::{Contact, ImpactSettings, Impacts};
pub use mass::{MassSum, Solid};
pub use naming::owner_names;
pub use part::{DestroyMode, PartSettings};
pub use systems::{BoostSettings, PowerRouting, ShieldSettings, Systems, SystemsState};

/// The most that any amount, rate or mass can be. Sums of such stay finite.
pub const LARGEST: f64 = 1e12;
