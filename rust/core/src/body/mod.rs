//! The boundary with the engine: what a law is told about a body, and what it answers.

mod assembly;
mod gravity;
mod pose;
#[cfg(test)]
pub(crate) mod simulation;
mod snapshot;
mod tumbling;
mod wrench;

pub use assembly::{Assembly, Component};
pub use gravity::{STANDARD_GRAVITY, Vertical, time_to_start_falling};
pub use pose::Pose;
pub use snapshot::BodySnapshot;
pub use wrench::Wrench;
