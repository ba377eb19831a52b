//! What waits to be sent to one peer, and the ways of the transports that carry it.

use std::collections::VecDeque;

use godot::classes::multiplayer_peer::TransferMode;
use godot::classes::{
    ENetMultiplayerPeer, MultiplayerPeer, SceneMultiplayer, WebSocketMultiplayerPeer,
};
use godot::global::Error;
use godot::prelude::*;
use pintle_core::formats::wire::{Assembly, Message, Route, pack};

use super::SERVER;

/// The most that must arrive and is sent to one peer in one tick, in bytes.
const BURST: usize = 32 << 10;

/// The most that is passed on for others and waits, in bytes.
const LARGEST_BACKLOG: usize = 16 << 20;

#[derive(Default)]
pub struct Line {
    /// This tick's.
    pub outbox: Vec<Message>,
    /// Packets that must arrive, in their order.
    backlog: VecDeque<Vec<u8>>,
    /// In bytes.
    waiting: usize,
    /// Those that may be lost, and so wait for nothing.
    fleeting: Vec<Vec<u8>>,
    pub assembly: Assembly,
    /// The peer has been heard from, by way of the server's Pintle.
    pub indirect: bool,
    /// The bytes that have come in one drawn frame, and which.
    pub heard: (usize, u64),
}

impl Line {
    /// Whether the transport has yet to take all that it was given.
    pub fn is_congested(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Adds a packet that is ready.
    pub fn add(&mut self, packet: Vec<u8>, reliable: bool) {
        if !reliable {
            self.fleeting.push(packet);
        } else if self.waiting < LARGEST_BACKLOG {
            self.waiting += packet.len();
            self.backlog.push_back(packet);
        }
    }

    /// This tick's packets, each with whether it must arrive. They fill no more than `room` bytes.
    pub fn take(&mut self, route: Route, time: f64, mut room: usize) -> Vec<(Vec<u8>, bool)> {
        let outbox = std::mem::take(&mut self.outbox);
        for reliable in [true, false] {
            let messages = outbox.iter().filter(|it| it.is_reliable() == reliable);
            for packet in pack(messages, (route, reliable, time)) {
                self.add(packet, reliable);
            }
        }
        let mut fits = |packet: &Vec<u8>| {
            // Godot and the transport add their headers.
            let left = room.checked_sub(packet.len() + 32);
            left.map(|left| room = left).is_some()
        };
        let (mut packets, before) = (Vec::new(), self.waiting);
        while before - self.waiting < BURST
            && let Some(packet) = self.backlog.pop_front_if(|it| fits(it))
        {
            self.waiting -= packet.len();
            packets.push((packet, true));
        }
        packets.extend(self.fleeting.drain(..).filter(fits).map(|it| (it, false)));
        packets
    }

    /// Takes back packets that the transport has refused.
    pub fn retry(&mut self, packets: impl DoubleEndedIterator<Item = (Vec<u8>, bool)>) {
        for (packet, _) in packets.rev().filter(|it| it.1) {
            self.waiting += packet.len();
            self.backlog.push_front(packet);
        }
    }
}

/// Hands a packet to Godot. A script can be the peer that carries it.
pub fn transmit(session: &mut SceneMultiplayer, peer: i32, packet: &(Vec<u8>, bool)) -> Error {
    let mode = match packet.1 {
        true => TransferMode::RELIABLE,
        false => TransferMode::UNRELIABLE,
    };
    let bytes = PackedByteArray::from(packet.0.as_slice());
    session.send_bytes_ex(&bytes).id(peer).mode(mode).done()
}

/// The peer at the other end of the connection that leads to `peer`.
fn first_hop(transport: &Gd<MultiplayerPeer>, peer: i32) -> i32 {
    match transport.get_unique_id() != SERVER && transport.is_server_relay_supported() {
        true => SERVER,
        false => peer,
    }
}

/// The bytes that the way to `peer` takes now. A WebSocket server drops the rest and returns `OK`.
pub fn room(transport: &Gd<MultiplayerPeer>, peer: i32) -> usize {
    let sockets = transport.clone().try_cast::<WebSocketMultiplayerPeer>();
    let socket = (sockets.ok()).and_then(|it| it.get_peer(first_hop(transport, peer)));
    let socket = socket.filter(|it| it.get_outbound_buffer_size() > 0);
    socket.map_or(usize::MAX, |it| {
        let free = it.get_outbound_buffer_size() - it.get_current_outbound_buffered_amount();
        free.max(0) as usize
    })
}

/// ENet takes any rise in ping for congestion, and then drops all that may be lost for 5 s. This
/// stops that at both ends of the connection.
pub fn open_throttle(transport: &Gd<MultiplayerPeer>, peer: i32) {
    if let Ok(enet) = transport.clone().try_cast::<ENetMultiplayerPeer>()
        && first_hop(transport, peer) == peer
        && let Some(mut connection) = enet.get_peer(peer).filter(|it| it.is_active())
    {
        connection.throttle_configure(5000, 32, 0);
    }
}
