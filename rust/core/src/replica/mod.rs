//! Showing a ship on peers that do not simulate it.
//!
//! The authority's [`Feed`] sends its motion unreliably, and whatever else has changed reliably.
//! Each other peer's [`Mirror`] plays both back a fixed delay behind the newest that it has.

mod feed;
mod mirror;
mod sample;
#[cfg(test)]
mod tests;
mod track;

pub use feed::{Cadence, Feed};
pub use mirror::Mirror;
pub use sample::Sample;
pub use track::Shown;

use crate::property::*;

record! {
    /// How often a ship is sent, and how late it is shown.
    #[derive(Copy)]
    pub struct ReplicaSettings {
        /// How often the ship's motion and changes are sent, in Hz, at most once a physics step.
        send_rate: f32 = 30.0, LOCAL.within(5.0, 1000.0).slider(5.0, 120.0, 1.0).unit("Hz");
        /// How far a replica stays behind the newest packet, in s. About three packets' worth hides
        /// those that are late or lost.
        delay: f32 = 0.1,
            LOCAL.within(0.0, ReplicaSettings::LONGEST_DELAY as f64).slider(0.0, 1.0, 0.005)
                .unit("s");
        /// How often [member named_values] are checked for changes, in Hz.
        value_rate: f32 = 10.0,
            LOCAL.group("Named Values").within(0.1, 1000.0).slider(0.1, 120.0, 0.1).unit("Hz");
    }
}

impl ReplicaSettings {
    /// In s.
    const LONGEST_DELAY: f32 = 1.0;
}
