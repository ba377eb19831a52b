//! Showing a ship on peers that do not simulate it.
//!
//! The authority's [`Feed`] sends its motion unreliably, and whatever else has changed reliably.
//! Each other peer's [`Mirror`] plays both back a fixed delay behind the newest that it has.

mod feed;
mod mirror;
mod packet;
mod reading;
mod sample;
#[cfg(test)]
mod tests;
mod track;

pub use feed::{Cadence, Feed};
pub use mirror::{Mirror, ease_aim};
pub use packet::{Message, PacketError, Snapshot, address_of};
pub use reading::{Entry, Name, Reading, Readings, Value};
pub use sample::Sample;
pub use track::Shown;

/// How often a ship is sent, and how late it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReplicaSettings {
    /// Of motion and state, in Hz.
    pub send_rate: f32,
    /// Of named values, in Hz.
    pub value_rate: f32,
    /// How far a replica stays behind the newest motion, in s.
    pub delay: f32,
}

impl Default for ReplicaSettings {
    fn default() -> Self {
        Self {
            send_rate: 30.0,
            value_rate: 10.0,
            delay: 0.1,
        }
    }
}

impl ReplicaSettings {
    /// In s.
    const LONGEST_DELAY: f32 = 1.0;

    /// Brings every field into range.
    pub fn clamp(&mut self) {
        self.send_rate = self.send_rate.clamp(5.0, 1000.0);
        self.value_rate = self.value_rate.clamp(0.1, 1000.0);
        self.delay = self.delay.clamp(0.0, Self::LONGEST_DELAY);
    }
}
