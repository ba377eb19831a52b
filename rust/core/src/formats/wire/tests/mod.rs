mod layout;
mod soundness;

use super::*;

/// The messages of a packet that is whole.
fn open(bytes: &[u8]) -> Result<Vec<Message>, PacketError> {
    let packet = Packet::decode(bytes).unwrap_or(Err(PacketError::Malformed))?;
    Assembly::default().open(packet.cargo)
}
