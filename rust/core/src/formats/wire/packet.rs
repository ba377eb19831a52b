//! The bytes that peers exchange: `PNTL`, a version, and a [`Packet`] in postcard's encoding.

use serde::{Deserialize, Serialize};

const MAGIC: [u8; 4] = *b"PNTL";

/// Raise this whenever a type in a message changes its fields, or a device its properties.
const VERSION: u8 = 6;

/// No packet that is sent is half as long, in bytes.
const LARGEST_PACKET: usize = 32 << 10;

/// How a packet travels. Clients that Godot does not connect reach each other through the server.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Route {
    /// From the peer that sent it, for the one that has it.
    Direct,
    /// For the server to pass on to this peer.
    To(i32),
    /// Passed on by the server from this peer.
    From(i32),
}

/// What a packet carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cargo<'a> {
    /// Messages, one after another.
    Whole(&'a [u8]),
    /// A share of one that is too long for a packet.
    Part {
        /// From 0.
        index: u32,
        /// No other follows.
        last: bool,
        /// The share.
        bytes: &'a [u8],
    },
}

/// All that one peer has for another at one moment, as far as it fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet<'a> {
    /// How it travels.
    pub route: Route,
    /// It must arrive.
    pub reliable: bool,
    /// On the sender's clock, in simulated s.
    pub time: f64,
    /// What it carries.
    #[serde(borrow)]
    pub cargo: Cargo<'a>,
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

impl<'a> Packet<'a> {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        // Writing these types into memory cannot fail.
        postcard::to_extend(&(MAGIC, VERSION, self), Vec::new()).unwrap_or_default()
    }

    /// Reads a packet, but not yet its messages. `None` is a game's own packet.
    pub fn decode(bytes: &'a [u8]) -> Option<Result<Self, PacketError>> {
        Some(match bytes.strip_prefix(&MAGIC)? {
            [VERSION, body @ ..] if body.len() <= LARGEST_PACKET => {
                match postcard::take_from_bytes::<Self>(body) {
                    Ok((packet, [])) if (0.0..1e12).contains(&packet.time) => Ok(packet),
                    Ok((_, [])) => Err(PacketError::Unsound),
                    _ => Err(PacketError::Malformed),
                }
            }
            [] | [VERSION, ..] => Err(PacketError::Malformed),
            [version, ..] => Err(PacketError::Version(*version)),
        })
    }
}
