//! Flying on whatever thrusters a ship has.
//!
//! The law ([`ThrusterStep`]) turns the pilot's input into requests for acceleration, and the
//! [`Allocator`] finds the throttles that give the most of each. It bends one only
//! where its own direction is out of reach.
//! [`Propulsion::envelope`] says what a ship can do at all.

mod allocator;
mod balance;
mod device;
mod envelope;
mod heading;
mod helm;
mod hold;
mod law;
mod leverage;
mod lift;
mod mooring;
mod nearest;
mod propulsion;
mod settings;
mod solver;
mod steering;
mod survey;
#[cfg(test)]
mod tests;
mod tilt;
#[cfg(test)]
mod tilt_tests;

pub use allocator::{Acceleration, Allocator, Priority};
pub use balance::Balance;
pub use device::Thruster;
pub(crate) use device::step;
pub use envelope::{Envelope, HalfAxis};
pub use heading::Heading;
pub use helm::Helm;
pub(crate) use helm::prepare;
pub use law::{ThrusterInput, ThrusterStep};
pub use mooring::{Mooring, Rest};
pub use propulsion::Propulsion;
pub use settings::{Assist, ThrusterSettings};
pub use tilt::TiltResponse;
