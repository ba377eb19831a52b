//! Flying on whatever thrusters a ship has.
//!
//! The law ([`ThrusterStep`]) turns the pilot's input into requests for acceleration, and the
//! [`Allocator`] finds the throttles that give the most of each without bending it.
//! [`Propulsion::envelope`] says what a ship can do at all.

mod allocator;
mod device;
mod envelope;
mod law;
mod propulsion;
mod settings;
mod solver;
#[cfg(test)]
mod tests;

pub use allocator::{Acceleration, Allocator, Priority};
pub(crate) use device::step;
pub use device::{Helm, Thruster};
pub use envelope::{Envelope, HalfAxis};
pub use law::{ThrusterInput, ThrusterStep};
pub use propulsion::Propulsion;
pub use settings::ThrusterSettings;
