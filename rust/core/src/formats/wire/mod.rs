//! What peers send each other about a ship.

mod entry;
mod packet;
#[cfg(test)]
mod tests;

pub use entry::{Entries, Entry, Name};
pub use packet::{Message, PacketError, Snapshot, address_of};
