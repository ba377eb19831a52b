//! The device that marks a ship as shared among peers. The playback is in [`crate::replica`].

use crate::property::*;
use crate::replica::ReplicaSettings;
use crate::ship::{Device, Switches};

record! {
    /// A ShipReplicator.
    pub struct Replicator {
        /// Off, this peer neither sends nor follows the ship, and a replica is unfrozen.
        enabled: bool = true, LOCAL;
    }
    includes {
        settings: ReplicaSettings,
    }
}

impl Device for Replicator {
    const CLASS: &str = "ShipReplicator";
    const PLACED: bool = false;
    type Shared = ();

    fn switches(&self) -> Switches {
        Switches {
            enabled: self.enabled,
            simulate_on_all_peers: true,
        }
    }
}
