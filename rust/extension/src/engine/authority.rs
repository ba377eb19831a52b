//! Which peer simulates a body.

use godot::classes::PhysicsBody3D;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

use super::unchecked;

/// This peer's standing in the session that a node belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Offline,
    Connecting,
    Peer(i32),
}

impl Standing {
    /// `is_multiplayer_authority()` would log an error at every call without a connected peer.
    pub fn of(body: &Gd<PhysicsBody3D>) -> Self {
        let Some(peer) = body
            .get_multiplayer()
            .and_then(|api| api.get_multiplayer_peer())
        else {
            return Self::Offline;
        };
        match peer.get_connection_status() {
            ConnectionStatus::CONNECTED => Self::Peer(peer.get_unique_id()),
            ConnectionStatus::CONNECTING => Self::Connecting,
            _ => Self::Offline,
        }
    }

    /// Whether a peer of this standing simulates `body`.
    pub fn simulates(self, body: &Gd<PhysicsBody3D>) -> bool {
        match self {
            Self::Offline => true,
            Self::Connecting => false,
            Self::Peer(id) => unchecked::multiplayer_authority(body) == Some(id.into()),
        }
    }
}

/// Whether this peer simulates `body`: it does when offline, but not while still connecting.
pub fn is_authority(body: &Gd<PhysicsBody3D>) -> bool {
    Standing::of(body).simulates(body)
}
