//! Guns: when they fire, and where their shots go.
//!
//! A shot leaves at the instant within the step at which the reload ends, so neither the rate of
//! fire nor the spacing of shots depends on the tick rate. It flies straight, at the muzzle's
//! velocity plus `projectile_speed` along the barrel, for `max_range / projectile_speed` seconds.

mod bore;
mod device;
mod flight;
mod muzzle;
mod reload;
mod settings;
mod shot;
mod spread;
mod step;
mod streak;
mod supply;
#[cfg(test)]
mod tests;

pub use bore::Bore;
pub use device::{Launcher, Weapon};
pub use flight::{Flight, Stretch, Sweep, was_overrun};
pub(crate) use muzzle::{JUMP, head_start, muzzle};
pub use reload::WeaponState;
pub use settings::WeaponSettings;
pub use shot::{Payload, Quarry, Shot};
pub(crate) use step::step;
pub use streak::{Flash, Streak, Surface};
pub use supply::{Supply, SupplySettings};
