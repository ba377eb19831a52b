//! Which peer simulates a body.

use godot::classes::PhysicsBody3D;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

/// Whether this peer simulates `body`: it does when offline, but not while still connecting.
///
/// `is_multiplayer_authority()` would log an error at every call without a connected peer.
pub fn is_authority(body: &Gd<PhysicsBody3D>) -> bool {
    let Some(peer) = body
        .get_multiplayer()
        .and_then(|api| api.get_multiplayer_peer())
    else {
        return true;
    };
    match peer.get_connection_status() {
        ConnectionStatus::CONNECTED => peer.get_unique_id() == body.get_multiplayer_authority(),
        ConnectionStatus::CONNECTING => false,
        _ => true,
    }
}
