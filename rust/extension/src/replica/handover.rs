//! Giving a ship a new authority, on every peer.

use std::rc::Rc;

use godot::global::Error;
use pintle_core::replica::{Message, Snapshot};

use super::exchange::EVERYONE;
use super::following::Follower;
use super::{ReplicatorRef, SERVER, body, replicator_of, sending};
use crate::rig::Rig;

/// Makes `heir` the authority, or says why not.
pub fn hand_over(member: &ReplicatorRef, heir: i64) -> Result<(), (Error, String)> {
    let unready = || {
        let cause = "it must be enabled, on a body in the running scene, and connected";
        (Error::ERR_UNCONFIGURED, cause.to_owned())
    };
    let rig = member.link.rig().ok_or_else(unready)?;
    let member = &replicator_of(&rig).ok_or_else(unready)?;
    member.align_now(&rig);
    let authority = rig.body().ok_or_else(unready)?.get_multiplayer_authority();
    let post = member.post().ok_or_else(unready)?;
    let own_id = post.own_id().ok_or_else(unready)?;
    if own_id != authority && own_id != SERVER {
        let cause = format!("only the server and the authority, peer {authority}, may call it");
        return Err((Error::ERR_UNAUTHORIZED, cause));
    }
    let heir = i32::try_from(heir)
        .ok()
        .filter(|&heir| heir == own_id || heir != EVERYONE && post.reaches(heir))
        .ok_or_else(|| {
            (
                Error::ERR_INVALID_PARAMETER,
                format!("there is no peer {heir}"),
            )
        })?;
    if heir != authority {
        let snapshot = best_known(member, &rig).ok_or_else(unready)?;
        let message = Message::Handover {
            authority: heir,
            snapshot: snapshot.clone(),
        };
        post.send(EVERYONE, &message);
        adopt(member, &rig, heir, snapshot);
    }
    Ok(())
}

/// The ship as well as this peer knows it. With no entries, the heir keeps its own.
fn best_known(member: &ReplicatorRef, rig: &Rc<Rig>) -> Option<Snapshot> {
    let known = match member.with_follower(Follower::catch_up) {
        Some(known) => known,
        None => sending::send_everything(member, rig),
    };
    known.or_else(|| {
        let (sample, entries) = (body::sample(rig, 0.0)?, Vec::new());
        Some(Snapshot { sample, entries })
    })
}

/// Carries out a handover on this peer.
pub fn adopt(member: &ReplicatorRef, rig: &Rc<Rig>, heir: i32, snapshot: Snapshot) -> Option<()> {
    let inherits = member.post()?.own_id()? == heir;
    rig.body()?.clone().set_multiplayer_authority(heir);
    member.role.borrow_mut().heir = Some(heir);
    if inherits {
        member.with_follower(|follower| follower.start_from(snapshot));
        member.align(rig);
    } else {
        member.align(rig);
        member.with_follower(|follower| follower.add_snapshot(snapshot));
    }
    Some(())
}

/// On the server, repeats the last handover for the peers that missed it.
pub fn correct_the_misled(member: &ReplicatorRef, rig: &Rc<Rig>) -> Option<()> {
    let (misled, authority) = {
        let replicator = &mut *member.role.borrow_mut();
        let misled = Some(&mut replicator.misled).filter(|it| !it.is_empty())?;
        // An authority that the game has set by itself is the game's to announce.
        (
            std::mem::take(misled),
            replicator
                .heir
                .filter(|&it| Some(it) == replicator.authority)?,
        )
    };
    let post = member.post().filter(|it| it.own_id() == Some(SERVER))?;
    let snapshot = best_known(member, rig)?;
    let message = Message::Handover {
        authority,
        snapshot,
    };
    for peer in misled {
        post.send(peer, &message);
    }
    Some(())
}
