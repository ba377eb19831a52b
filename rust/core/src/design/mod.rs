//! Judging a ship before it flies: where its weight lies, whether its pads can carry it, and what
//! its thrusters can do.

mod convex;
mod flight;
mod mass;
pub mod nozzles;
mod stance;

pub use convex::Convex;
pub use flight::{FlightCheck, describe};
pub use mass::MassProperties;
pub use stance::Balance;
