//! Giving a ship a new authority, on every peer.

use std::rc::Rc;

use godot::global::Error;
use pintle_core::formats::wire::{Message, Snapshot};

use super::exchange::ALL_PEERS;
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
    let own_id = post.own_id().ok_or_else(unready)?;
    if own_id != authority && own_id != SERVER {
        let cause = format!("only the server and the authority, peer {authority}, may call it");
        return Err((Error::ERR_UNAUTHORIZED, cause));
    }
    let heir = i32::try_from(heir)
        .ok()
        .filter(|&heir| heir == own_id || heir != ALL_PEERS && post.reaches(heir))
        .ok_or_else(|| {
            (
                Error::ERR_INVALID_PARAMETER,
                format!("there is no peer {heir}"),
            )
        })?;
    if heir != authority {
        let snapshot = best_known(cx, link, &rig).ok_or_else(unready)?;
        let message = Message::Handover {
            authority: heir,
            snapshot: snapshot.clone(),
        };
        post.send(cx, ALL_PEERS, &message);
        adopt(cx, link, &rig, heir, snapshot);
    }
    Ok(())
}

/// The ship as well as this peer knows it. With no entries, the heir keeps its own.
fn best_known(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<Snapshot> {
    let known = match link.with_follower(cx, Follower::catch_up) {
        Some(known) => known,
        None => sending::send_everything(cx, link, rig),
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
    snapshot: Snapshot,
) -> Option<()> {
    let inherits = link.post(cx)?.own_id()? == heir;
    rig.body()?.node.clone().set_multiplayer_authority(heir);
    link.state.get_mut(cx).heir = Some(heir);
    if inherits {
        link.with_follower(cx, |follower| follower.start_from(snapshot));
        link.align(cx, rig);
    } else {
        link.align(cx, rig);
        link.with_follower(cx, |follower| follower.add_snapshot(snapshot));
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
    let post = link.post(cx).filter(|it| it.own_id() == Some(SERVER))?;
    let snapshot = best_known(cx, link, rig)?;
    let message = Message::Handover {
        authority,
        snapshot,
    };
    for peer in misled {
        post.send(cx, peer, &message);
    }
    Some(())
}
