//! Showing a ship on peers that do not simulate it.
//!
//! The authority's [`Feed`] keeps the ship's fields, and a [`Viewer`] what one peer has been told
//! of them. Motion and the fields that keep changing may be lost, and other changes must arrive.
//! On that peer a [`Legend`] reads the messages, and a [`Mirror`] plays them back a delay behind
//! the newest.

mod cadence;
mod feed;
mod legend;
mod mirror;
mod sample;
#[cfg(test)]
mod tests;
mod track;
mod viewer;

pub use cadence::{Beat, Cadence, Due};
pub use feed::{Feed, Manner};
pub use legend::Legend;
pub use mirror::Mirror;
pub use sample::{BLOW, Sample};
pub use track::Shown;
pub use viewer::Viewer;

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
        /// A peer whose own ship is further away than this, in m, or which has none, is sent this
        /// ship only twice a second. At 0 all are sent it at [member send_rate].
        relevance_distance: f32 = 0.0,
            LOCAL.within(0.0, 1e9).slider(0.0, 10000.0, 1.0).unit("m");
        /// How often [member named_values] are checked for changes, in Hz, unless they are in
        /// [member value_rates].
        value_rate: f32 = 10.0,
            LOCAL.group("Named Values").within(0.1, 1000.0).slider(0.1, 120.0, 0.1).unit("Hz");
    }
}

impl ReplicaSettings {
    /// In s.
    const LONGEST_DELAY: f32 = 1.0;
}
