//! ShipReplicator: sends a ship from the peer that simulates it, and shows it on the others.
//!
//! Reading and writing a ship can run a user's code, which may hand the ship over or free it. So
//! the stage is looked at afresh each time.

mod body;
mod devices;
mod exchange;
mod following;
mod handover;
mod node;
mod sending;
mod values;

use std::collections::HashSet;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::wire::Message;
use pintle_core::replica::Mirror;
use pintle_core::ship::Id;

pub use node::ShipReplicator;

use crate::engine::{Standing, describe};
use crate::runtime::{Companion, Context, Guarded, Rig, Turn};
use exchange::Post;
use following::Follower;
use sending::Sender;

/// The id of the peer that hosts.
const SERVER: i32 = 1;

/// What this peer does with the ship.
#[derive(Default)]
enum Stage {
    #[default]
    New,
    Alone,
    Sending(Sender),
    Following(Follower),
}

#[derive(Default)]
struct State {
    /// The replicator that serves the ship. Any further one does nothing.
    replicator: Option<Id>,
    stage: Stage,
    post: Option<Rc<Post>>,
    /// The body's path may have changed since the post was taken.
    moved: bool,
    /// The body's authority, as `authority_changed` last knew it.
    authority: Option<i32>,
    /// The authority that the last handover named.
    heir: Option<i32>,
    /// The peers that have joined since, and whom the server has yet to tell.
    misled: HashSet<i32>,
    /// What the log has said already.
    reported: HashSet<String>,
}

/// One ship's link with the other peers.
#[derive(Default)]
struct Link {
    state: Guarded<State>,
    names: devices::Names,
}

impl Companion for Link {
    fn turn(&self) -> Turn {
        Turn::First
    }

    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        let Some(replicator) = self.replicator(cx, rig) else {
            return false;
        };
        self.align(cx, rig);
        handover::correct_the_misled(cx, self, rig);
        sending::step(cx, self, rig, &replicator.settings, dt);
        following::step(cx, self, rig, &replicator.settings, dt);
        replicator.enabled
    }

    /// A body that has just ceased to be a replica takes on the last that it was told now, which
    /// would otherwise undo the script's changes on the next tick.
    fn catch_up(&self, cx: &mut Context, rig: &Rc<Rig>) -> bool {
        self.align(cx, rig);
        self.is_following(cx)
    }

    fn reshaped(&self, cx: &Context, _: &Rc<Rig>) {
        self.state.get_mut(cx).moved = true;
    }
}

impl Link {
    fn replicator(&self, cx: &Context, rig: &Rig) -> Option<Replicator> {
        let ship = rig.ship.get(cx);
        let first = ship.rack::<Replicator>().all().first()?;
        self.state.get_mut(cx).replicator = Some(first.fitting.id);
        Some(first.device.clone())
    }

    /// Follows a replicator leaving the ship.
    fn dismiss(&self, cx: &Context, rig: &Rig, replicator: Id) {
        let state = &mut *self.state.get_mut(cx);
        if state.replicator.take_if(|it| *it == replicator).is_some() {
            state.post = None;
            if let Stage::Following(_) = std::mem::take(&mut state.stage) {
                body::thaw(rig);
            }
        }
    }

    fn post(&self, cx: &Context) -> Option<Rc<Post>> {
        self.state.get(cx).post.clone()
    }

    /// Queues a warning, unless the log has had it.
    fn warn_once(&self, cx: &Context, complaint: String) {
        let state = &mut *self.state.get_mut(cx);
        if let Some(replicator) = state
            .replicator
            .filter(|_| state.reported.insert(complaint.clone()))
        {
            cx.warn(format!("{}: {complaint}.", describe(replicator)));
        }
    }

    /// Brings the stage into line with the session and the body's authority, neither of which
    /// announces a change. Returns that authority.
    fn align(&self, cx: &mut Context, rig: &Rc<Rig>) -> Option<i32> {
        let (enabled, node) = (self.replicator(cx, rig)?.enabled, &rig.body()?.node);
        let authority = node.get_multiplayer_authority();
        let standing = match exchange::register(cx, self, node, enabled) {
            true => Standing::of(node),
            false => Standing::Offline,
        };
        let former = self.state.get_mut(cx).authority.replace(authority);
        let changed = former.is_some_and(|former| former != authority);
        if let Some(stage) = self.change_stage(cx, rig, standing, (authority, changed)) {
            following::take_over(cx, self, rig, stage);
        }
        if let Some(replicator) = self.state.get(cx).replicator.filter(|_| changed) {
            cx.queue(move |cx| cx.emit(replicator, "authority_changed", vslice![authority]));
        }
        cx.drain();
        Some(authority)
    }

    /// Returns the former stage, if this peer is to simulate the ship from here on.
    fn change_stage(
        &self,
        cx: &Context,
        rig: &Rig,
        standing: Standing,
        (authority, changed): (i32, bool),
    ) -> Option<Stage> {
        let (simulates, online) = match standing {
            Standing::Offline => (true, false),
            Standing::Connecting => (false, false),
            Standing::Peer(id) => (id == authority, true),
        };
        let stage = &mut self.state.get_mut(cx).stage;
        match stage {
            Stage::Sending(_) if simulates && online => return None,
            Stage::Alone if simulates && !online => return None,
            _ if simulates && online => {
                let time = following::present(stage).map_or(0.0, |it| it.time);
                return Some(std::mem::replace(stage, Stage::Sending(Sender::new(time))));
            }
            _ if simulates => return Some(std::mem::replace(stage, Stage::Alone)),
            Stage::Following(follower) if follower.standing == standing => {
                follower.informed &= !changed
            }
            _ => {
                let last_sent = match stage {
                    Stage::Sending(sender) if online => sender.last_word(cx, rig),
                    _ => None,
                };
                *stage =
                    Stage::Following(Follower::new(standing, last_sent.map(Mirror::continuing)));
            }
        }
        body::freeze(rig);
        None
    }

    /// Takes in a packet from `peer`. Only the authority is believed, and the server about who that is.
    fn receive(&self, cx: &mut Context, rig: &Rc<Rig>, peer: i32, bytes: &[u8]) -> Option<()> {
        let trusted = peer == self.align(cx, rig)?;
        match Message::decode(bytes) {
            Ok(Message::Request { authority }) => self.note_request(cx, peer, authority),
            Ok(Message::Handover {
                authority,
                snapshot,
            }) if trusted || peer == SERVER => {
                handover::adopt(cx, self, rig, authority, snapshot)?;
            }
            Ok(message) if trusted => {
                self.with_follower(cx, |follower| follower.receive(message))?
            }
            Err(cause) if trusted => {
                self.warn_once(
                    cx,
                    format!("a packet from the authority is ignored: {cause}"),
                );
            }
            _ => {}
        }
        Some(())
    }

    fn note_request(&self, cx: &Context, peer: i32, supposed_authority: i32) {
        let state = &mut *self.state.get_mut(cx);
        if state.authority != Some(supposed_authority) {
            state.misled.insert(peer);
        } else if let Stage::Sending(sender) = &mut state.stage {
            sender.requests.insert(peer);
        }
    }

    fn is_following(&self, cx: &Context) -> bool {
        matches!(self.state.get(cx).stage, Stage::Following(_))
    }

    fn with_follower<T>(&self, cx: &Context, access: impl FnOnce(&mut Follower) -> T) -> Option<T> {
        match &mut self.state.get_mut(cx).stage {
            Stage::Following(follower) => Some(access(follower)),
            _ => None,
        }
    }

    fn with_sender<T>(&self, cx: &Context, access: impl FnOnce(&mut Sender) -> T) -> Option<T> {
        match &mut self.state.get_mut(cx).stage {
            Stage::Sending(sender) => Some(access(sender)),
            _ => None,
        }
    }
}
