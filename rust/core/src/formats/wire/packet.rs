//! The bytes that peers exchange: `PNTL`, the ship's [`Name`], a version, and a [`Message`] in
//! postcard's encoding.

use serde::{Deserialize, Serialize};

use super::{Entry, Name};
use crate::replica::Sample;

const MAGIC: [u8; 4] = *b"PNTL";

/// Raise this whenever a type in a [`Message`] changes its fields, or a device its properties.
const VERSION: u8 = 3;

/// In bytes.
const LARGEST_PACKET: usize = 4 << 20;

/// All that is shared of a ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Its motion.
    pub sample: Sample,
    /// Everything else.
    pub entries: Vec<Entry>,
}

/// What one peer tells another about a ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Where the ship is. It alone may be lost.
    Motion(Sample),
    /// What has changed since the last update or snapshot.
    Update {
        /// On the authority's clock, in s.
        time: f64,
        /// The new values.
        entries: Vec<Entry>,
    },
    /// The whole ship, for a replica to start from.
    Snapshot(Snapshot),
    /// A replica asks for a snapshot.
    Request {
        /// The peer that it takes for the authority.
        authority: i32,
    },
    /// The ship has a new authority.
    Handover {
        /// That peer.
        authority: i32,
        /// What it starts from.
        snapshot: Snapshot,
    },
}

/// Why a packet is ignored.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PacketError {
    /// The peers run different releases.
    #[error("it is in format {0}, and this version of Pintle uses format {VERSION}")]
    Version(u8),
    /// Cut short, too long or not a message.
    #[error("it is malformed")]
    Malformed,
    /// Well formed, but not of any ship.
    #[error("it holds a number that is not finite, or a value out of range")]
    Unsound,
}

/// The ship that a packet is about, and the bytes for [`Message::decode`]. `None` is a game's own packet.
pub fn address_of(packet: &[u8]) -> Option<(Name, &[u8])> {
    postcard::take_from_bytes(packet.strip_prefix(&MAGIC)?).ok()
}

impl Message {
    /// The packet that says this of the ship called `address`.
    pub fn encode(&self, address: Name) -> Vec<u8> {
        // Writing these types into memory cannot fail.
        postcard::to_extend(&(MAGIC, address, VERSION, self), Vec::new()).unwrap_or_default()
    }

    /// Reads what follows a packet's address, whole or not at all.
    pub fn decode(bytes: &[u8]) -> Result<Self, PacketError> {
        let message = match bytes {
            [VERSION, body @ ..] if body.len() <= LARGEST_PACKET => body,
            [] | [VERSION, ..] => return Err(PacketError::Malformed),
            [version, ..] => return Err(PacketError::Version(*version)),
        };
        match postcard::take_from_bytes::<Self>(message) {
            Ok((message, [])) if message.is_sound() => Ok(message),
            Ok((_, [])) => Err(PacketError::Unsound),
            _ => Err(PacketError::Malformed),
        }
    }

    /// Whether it must arrive.
    pub fn is_reliable(&self) -> bool {
        !matches!(self, Self::Motion(_))
    }

    fn is_sound(&self) -> bool {
        let all = |entries: &[Entry]| entries.iter().all(Entry::is_sound);
        let whole = |snapshot: &Snapshot| snapshot.sample.is_sound() && all(&snapshot.entries);
        match self {
            Self::Motion(sample) => sample.is_sound(),
            Self::Update { time, entries } => time.is_finite() && all(entries),
            Self::Snapshot(snapshot) => whole(snapshot),
            Self::Request { .. } => true,
            Self::Handover {
                authority,
                snapshot,
            } => *authority > 0 && whole(snapshot),
        }
    }
}
