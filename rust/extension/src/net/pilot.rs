//! Following a ship's `pilot_peer`.

use std::rc::Rc;

use godot::prelude::*;

use super::exchange::Exchanges;
use super::{Link, SERVER, predicting, steering};
use crate::runtime::{Context, Rig};

/// Has the ship predicted here, steered from afar or neither, as its `pilot_peer` says.
pub fn follow(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<()> {
    let replicator = link.replicator(cx, rig)?;
    let (pilot, post) = (replicator.pilot_peer as i32, link.post(cx));
    let own = post.as_ref().and_then(|it| it.exchange.own_id());
    let (is_own, following) = (pilot == own.unwrap_or(SERVER), link.is_following(cx));
    let informed = link.with_follower(cx, |it| it.is_informed()) == Some(true);
    predicting::follow(cx, link, rig, is_own && informed);
    let steered = replicator.enabled && !following && !is_own && pilot != 0;
    steering::follow(cx, link, rig, steered.then_some(pilot));

    let (former, authority, id) = {
        let state = &mut *link.state.get_mut(cx);
        let former = std::mem::replace(&mut state.pilot, pilot);
        (former, state.authority?, state.replicator?)
    };
    if former != pilot {
        cx.queue(move |cx| cx.emit(id, "pilot_changed", vslice![pilot]));
    }
    let (fleet, now) = (&post?.exchange.fleet, cx.service::<Exchanges>().beat().time);
    fleet.note_authority(authority, now);
    let eye = if pilot == 0 { authority } else { pilot };
    if Some(eye) != own {
        fleet.note_eye(eye, rig.id, rig.probe.get(cx).last.pose.origin, now);
    }
    Some(())
}
