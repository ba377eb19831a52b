//! The device that marks a ship as shared among peers. The playback is in [`crate::replica`].

use crate::property::*;
use crate::replica::ReplicaSettings;
use crate::ship::{Device, Ship, Switches};

record! {
    /// A ShipReplicator.
    pub struct Replicator {
        /// Off, this peer neither sends nor follows the ship, and a replica is unfrozen.
        enabled: bool = true, LOCAL;
        /// The id of the peer that flies the ship, or 0 for none. Set it on the authority. That
        /// peer sends only its inputs, and predicts the ship so that it answers at once.
        pilot_peer: i64 = 0, LOCAL.untemplated().sent(true).within(0.0, i32::MAX as f64);
        /// The hits, blasts and collisions that other peers deal to their replicas count. It
        /// believes whatever they say, so use it only among friends.
        accept_hits: bool = false, LOCAL.sent(true);
    }
    includes {
        settings: ReplicaSettings,
    }
}

impl Device for Replicator {
    const CLASS: &str = "ShipReplicator";
    const PLACED: bool = false;
    /// Whether this peer predicts the ship. The host sets this.
    type Shared = bool;

    fn switches(&self) -> Switches {
        Switches {
            enabled: self.enabled,
            simulate_on_all_peers: true,
        }
    }
}

impl Ship {
    /// Whether this peer flies the ship ahead of its authority. Its drives then act as they do
    /// there, but its turrets only follow, unless the pilot aims them, and its shots do no harm.
    pub fn is_predicted(&self) -> bool {
        self.devices.replicators.shared
    }
}
