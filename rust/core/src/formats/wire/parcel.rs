//! Putting messages into packets, and taking them out again.

use super::{Cargo, Message, Packet, PacketError, Route};

/// The most cargo of a packet that may be lost, in bytes. With all headers it fits one datagram.
const DATAGRAM: usize = 1300;

/// That of one which must arrive. WebSocket and WebRTC refuse much more.
const PARCEL: usize = 8 << 10;

/// The longest message, in bytes.
const LARGEST_MESSAGE: usize = 4 << 20;

/// The packets for `messages`, which are all `reliable` or all not.
pub fn pack<'a>(
    messages: impl IntoIterator<Item = &'a Message>,
    (route, reliable, time): (Route, bool, f64),
) -> Vec<Vec<u8>> {
    let packet = |cargo: Cargo| {
        let packet = Packet {
            route,
            reliable,
            time,
            cargo,
        };
        packet.encode()
    };
    let room = if reliable { PARCEL } else { DATAGRAM };
    let (mut packets, mut bytes) = (Vec::new(), Vec::new());
    for message in messages {
        let before = bytes.len();
        bytes = postcard::to_extend(message, bytes).unwrap_or_default();
        if bytes.len() > room && before > 0 {
            packets.push(packet(Cargo::Whole(&bytes[..before])));
            bytes.drain(..before);
        }
        if bytes.len() > PARCEL {
            // Parts that may be lost would seldom all arrive.
            let count = bytes.len().div_ceil(PARCEL) * usize::from(reliable);
            packets.extend((bytes.chunks(PARCEL).zip(0..count)).map(|(bytes, index)| {
                let (index, last) = (index as u32, index + 1 == count);
                packet(Cargo::Part { index, last, bytes })
            }));
            bytes.clear();
        }
    }
    packets.extend((!bytes.is_empty()).then(|| packet(Cargo::Whole(&bytes))));
    packets
}

/// The parts that have come from one peer.
#[derive(Default)]
pub struct Assembly {
    bytes: Vec<u8>,
    next: u32,
}

impl Assembly {
    /// The messages that `cargo` completes, all or none.
    pub fn open(&mut self, cargo: Cargo) -> Result<Vec<Message>, PacketError> {
        let (index, last, bytes) = match cargo {
            Cargo::Whole(bytes) => return read(bytes),
            Cargo::Part { index, last, bytes } => (index, last, bytes),
        };
        if index != self.next {
            *self = Self::default();
        }
        // The first parts came before this peer was listening.
        if index != self.next {
            return Ok(Vec::new());
        }
        self.bytes.extend(bytes);
        self.next = self.next.saturating_add(1);
        match (last, self.bytes.len() > LARGEST_MESSAGE) {
            (false, false) => Ok(Vec::new()),
            (true, false) => read(&std::mem::take(self).bytes),
            (_, true) => {
                *self = Self::default();
                Err(PacketError::Malformed)
            }
        }
    }
}

fn read(mut bytes: &[u8]) -> Result<Vec<Message>, PacketError> {
    let mut messages = Vec::new();
    while !bytes.is_empty() {
        let (message, rest) =
            postcard::take_from_bytes::<Message>(bytes).map_err(|_| PacketError::Malformed)?;
        if !message.is_sound() {
            return Err(PacketError::Unsound);
        }
        messages.push(message);
        bytes = rest;
    }
    Ok(messages)
}
