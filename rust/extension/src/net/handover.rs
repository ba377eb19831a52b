//! Giving a ship a new authority, on every peer.

use std::rc::Rc;

use godot::global::Error;
use pintle_core::formats::wire::{Message, Snapshot};

use super::following::Follower;
use super::{Link, SERVER, body, sending};
use crate::runtime::{Context, Member, Rig};

/// Makes `heir` the authority, or says why not.
pub fn hand_over(cx: &mut Context, member: &Member, heir: i64) -> Result<(), (Error, String)> {
    let unready = || {
        let cause = "it must be enabled, on a body in the running scene, and connected";
        (Error::ERR_UNCONFIGURED, cause.to_owned())
    };
    let rig = member.rig(cx).ok_or_else(unready)?;
    let link = &*rig.companion::<Link>(cx);
    let authority = link.align(cx, &rig).ok_or_else(unready)?;
    let post = link.post(cx).ok_or_else(unready)?;
    let own_id = post.exchange.own_id().ok_or_else(unready)?;
    let peers = post.exchange.count_peers(cx);
    if own_id != authority && own_id != SERVER {
        let cause = format!("only the server and the authority, peer {authority}, may call it");
        return Err((Error::ERR_UNAUTHORIZED, cause));
    }
    let heir = i32::try_from(heir)
        .ok()
        .filter(|&heir| heir == own_id || peers.contains(&heir))
        .ok_or_else(|| {
            (
                Error::ERR_INVALID_PARAMETER,
                format!("there is no peer {heir}"),
            )
        })?;
    if heir != authority {
        let snapshot = best_known(cx, link, &rig).ok_or_else(unready)?;
        announce(cx, link, &rig, (heir, &snapshot), &peers);
        // It leaves before whatever the game sends next.
        post.exchange.flush(cx);
        adopt(cx, link, &rig, heir, Some(snapshot));
    }
    Ok(())
}

fn announce(
    cx: &Context,
    link: &Link,
    rig: &Rig,
    (authority, snapshot): (i32, &Snapshot),
    peers: &[i32],
) -> Option<()> {
    let post = link.post(cx)?;
    for &peer in peers {
        let sees = peer == authority || sending::is_visible(cx, link, rig, peer);
        let message = Message::Handover {
            ship: post.address,
            authority,
            snapshot: sees.then(|| snapshot.clone()),
        };
        post.exchange.send(cx, peer, message);
    }
    Some(())
}

/// The ship as well as this peer knows it. With no entries, the heir keeps its own.
fn best_known(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<Snapshot> {
    let known = match link.with_follower(cx, Follower::catch_up) {
        Some(known) => known,
        None => sending::read_everything(cx, link, rig),
    };
    known.or_else(|| {
        let (sample, entries) = (body::sample(cx, rig, 0.0)?, Vec::new());
        Some(Snapshot { sample, entries })
    })
}

/// Carries out a handover on this peer.
pub fn adopt(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    heir: i32,
    snapshot: Option<Snapshot>,
) -> Option<()> {
    let inherits = link.post(cx)?.exchange.own_id()? == heir;
    rig.body()?.node.clone().set_multiplayer_authority(heir);
    link.state.get_mut(cx).heir = Some(heir);
    if inherits {
        link.with_follower(cx, |follower| snapshot.map(|it| follower.start_from(it)));
        link.align(cx, rig);
    } else {
        link.align(cx, rig);
        link.with_follower(cx, |follower| snapshot.map(|it| follower.add_snapshot(it)));
    }
    Some(())
}

/// On the server, repeats the last handover for the peers that missed it.
pub fn correct_the_misled(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<()> {
    let (misled, authority) = {
        let state = &mut *link.state.get_mut(cx);
        let misled = Some(&mut state.misled).filter(|it| !it.is_empty())?;
        // An authority that the game has set by itself is the game's to announce.
        (
            std::mem::take(misled),
            state.heir.filter(|&it| Some(it) == state.authority)?,
        )
    };
    let post = (link.post(cx)).filter(|it| it.exchange.own_id() == Some(SERVER))?;
    let peers: Vec<_> = (misled.into_iter())
        .filter(|&peer| !post.exchange.is_congested(peer))
        .collect();
    let snapshot = (!peers.is_empty()).then(|| best_known(cx, link, rig))??;
    announce(cx, link, rig, (authority, &snapshot), &peers)
}
