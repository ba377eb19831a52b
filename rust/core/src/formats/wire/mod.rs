//! What peers send each other about their ships.

mod entry;
mod message;
mod motion;
mod packet;
mod parcel;
mod stray;
#[cfg(test)]
mod tests;

pub(crate) use entry::is_sound;
pub use entry::{Entries, Entry, Name};
pub use message::{Blow, Claim, Controls, Gauges, Inputs, Message, Reading, Report, Snapshot, Tag};
pub use motion::Motion;
pub use packet::{Cargo, Packet, PacketError, Route};
pub use parcel::{Assembly, pack};
pub use stray::{Recipe, Stray};
