//! The ShipReplicator class.

use godot::classes::notify::Node3DNotification;
use godot::global::Error;
use godot::prelude::*;

use super::{Replicator, handover};
use crate::later;
use crate::member::{member_of, notify, ship_node};

ship_node! {
    /// Shares the [PhysicsBody3D] above with the other peers of a multiplayer game.
    ///
    /// The body's multiplayer authority simulates the ship. On every other peer it is a frozen
    /// replica that follows smoothly, with the same forces, drives, weapons, health and lost parts.
    /// The body needs the same path on every peer.
    pub struct ShipReplicator(Replicator) {
        /// Off, this peer neither sends nor follows the ship, and a replica is unfrozen.
        #[export]
        enabled: bool,
        /// How often the ship's motion and changes are sent, in Hz, at most once a physics step.
        #[export(range = (5.0, 120.0, 1.0, or_greater, suffix = "Hz"))]
        send_rate: f64 => settings.send_rate,
        /// How far a replica stays behind the newest packet, in s. About three packets' worth hides
        /// those that are late or lost.
        #[export(range = (0.0, 1.0, 0.005, suffix = "s"))]
        delay: f64 => settings.delay,

        /// The game's own numbers and booleans to send. A name such as `throttle` is a property or
        /// metadata of this node or the nearest ancestor that has it. `Wing:flap` is one of the
        /// node at that path from the body. Every peer needs the same list.
        #[export_group(name = "Named Values")]
        #[export]
        named_values: PackedStringArray => named_values,
        /// How often [member named_values] are checked for changes, in Hz.
        #[export(range = (0.1, 120.0, 0.1, or_greater, suffix = "Hz"))]
        value_rate: f64 => settings.value_rate,
    }
}

ship_node!(@switch ShipReplicator, enabled, enabled);

#[godot_api]
impl INode3D for ShipReplicator {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.link.warnings()
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        notify(self, what);
    }
}

#[godot_api]
impl ShipReplicator {
    /// The body's multiplayer authority has become [param peer_id]. It is emitted on every peer.
    #[signal]
    fn authority_changed(peer_id: i64);

    /// A hit on this peer did nothing, because another peer simulates the ship. [param target] is
    /// the [ShipPart] or [ModularShip] that was struck. Report it to the authority from here.
    #[signal]
    fn hit_ignored(target: Gd<Node3D>, amount: f64, source: Variant);

    /// Makes [param peer_id] the multiplayer authority of the body and all beneath it, on every
    /// peer, including those that join later. The ship flies on at the same velocity. Only the
    /// present authority and the server may call this.
    #[func(gd_self)]
    fn hand_over(this: Gd<Self>, peer_id: i64) -> Error {
        let member = member_of(&this);
        let outcome = handover::hand_over(&member, peer_id);
        later::flush();
        let Err((error, cause)) = outcome else {
            return Error::OK;
        };
        godot_error!("{}: hand_over: {cause}. Nothing was changed.", member.link);
        error
    }

    /// Whether the body is a replica on this peer, as of the last physics step or handover.
    #[func]
    fn is_replica(&self) -> bool {
        self.member.is_following()
    }
}
