//! Propellant that has mass, and the engines that burn it.
//!
//! A thrust `F` takes `F / (specific_impulse·g₀)` kg/s, with g₀ = 9.80665 m/s². It acts on the mass
//! at the middle of the step, so a burn gives `specific_impulse·g₀·ln(m₀/m₁)`.

mod device;
mod feed;
#[cfg(test)]
mod tests;
mod weight;

pub use device::Tank;
pub use feed::{Intake, Plumbing};
pub(crate) use feed::{finish, prepare};
pub use weight::MassFigures;

/// The gravity by which a specific impulse is stated, in m/s².
pub const G0: f64 = 9.80665;
