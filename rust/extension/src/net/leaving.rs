//! What becomes of a ship when this peer leaves its session.

use godot::classes::OfflineMultiplayerPeer;
use pintle_core::devices::replicator::Replicator;

use super::{Link, SERVER};
use crate::engine::Standing;
use crate::runtime::{Context, Rig};

/// Returns the id that this peer had, if it is in no session now. An OfflineMultiplayerPeer counts
/// as the server, so the body is given to that.
pub fn notice(cx: &Context, link: &Link, rig: &Rig, standing: Standing) -> Option<i32> {
    let post = link.post(cx)?;
    let is_stand_in = || {
        let transport = post.exchange.session.get_multiplayer_peer();
        transport.is_some_and(|it| it.try_cast::<OfflineMultiplayerPeer>().is_ok())
    };
    let state = &mut *link.state.get_mut(cx);
    match standing {
        Standing::Peer(SERVER) if is_stand_in() => {
            let own_id = state.own_id.take()?;
            rig.body()?.node.clone().set_multiplayer_authority(SERVER);
            state.heir = None;
            Some(own_id)
        }
        Standing::Peer(id) => state.own_id.replace(id).and(None),
        Standing::Offline => state.own_id,
        Standing::Connecting => None,
    }
}

/// Lets the pilot that was `own_id` fly on, as the only peer.
pub fn keep_piloting(cx: &Context, link: &Link, rig: &Rig, own_id: i32) -> Option<()> {
    let (id, mut ship) = (link.state.get(cx).replicator?, rig.ship.get_mut(cx));
    let replicator = ship.get_mut::<Replicator>(id)?;
    (replicator.pilot_peer == i64::from(own_id)).then(|| replicator.pilot_peer = SERVER.into())
}
