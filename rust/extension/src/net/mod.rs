//! ShipReplicator: sends a ship from the peer that simulates it, shows it on the others, and
//! predicts it on its pilot's.
//!
//! Reading and writing a ship can run a user's code, which may hand the ship over or free it. So
//! the stage is looked at afresh each time.

mod body;
mod claims;
mod contact;
mod devices;
mod exchange;
mod fleet;
mod following;
mod glide;
mod handover;
mod husk;
mod leaving;
mod line;
mod node;
mod pieces;
mod pilot;
mod post;
mod predicting;
mod sending;
mod steering;
mod strays;
mod values;
mod walls;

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
use following::Follower;
use post::Post;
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
    Following(Box<Follower>),
}

#[derive(Default)]
struct State {
    /// The replicator that serves the ship. Any further one does nothing.
    replicator: Option<Id>,
    stage: Stage,
    post: Option<Rc<Post>>,
    /// The body's path may have changed since the post was taken.
    moved: bool,
    /// Where it has come from, if it is a piece.
    origin: Option<pieces::Origin>,
    /// A number that a ship which has come apart shares with its pieces, and with no other ship.
    lineage: Option<i64>,
    /// On the server, what the peers that miss a cut are told.
    descent: strays::Descent,
    /// The body's authority, as `authority_changed` last knew it.
    authority: Option<i32>,
    /// Its pilot, as `pilot_changed` last did.
    pilot: i32,
    /// This peer's id in its last session with others.
    own_id: Option<i32>,
    /// This peer's physics ticks in a second and the authority's, if they differ.
    tick_rates: Option<(i32, u32)>,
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
    hold: body::Hold,
    contacts: contact::Contacts,
    steering: Guarded<Option<steering::Steering>>,
    predictor: Guarded<Option<Box<predicting::Predictor>>>,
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
        pieces::drop_stray(cx, self, rig);
        handover::correct_the_misled(cx, self, rig);
        following::step(cx, self, rig, &replicator.settings, dt);
        pilot::follow(cx, self, rig);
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

/// A link's work once the ship has settled, and its seat has been read.
#[derive(Default)]
struct Dispatch;

impl Companion for Dispatch {
    fn turn(&self) -> Turn {
        Turn::Final
    }

    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        let link = &rig.companion::<Link>(cx);
        if let Some(replicator) = link.replicator(cx, rig).filter(|it| it.enabled) {
            pieces::equip(cx, link, rig);
            strays::offer(cx, link, rig);
            let report = steering::align(cx, link, dt);
            sending::step(cx, link, rig, &replicator.settings, report);
            steering::step(cx, link, rig, dt);
            predicting::step(cx, link, rig, dt);
            claims::send(cx, link, rig, replicator.accept_hits);
        }
        false
    }
}

impl Link {
    fn replicator(&self, cx: &Context, rig: &Rig) -> Option<Replicator> {
        let ship = rig.ship.get(cx);
        let (first, others) = ship.rack::<Replicator>().all().split_first()?;
        self.state.get_mut(cx).replicator = Some(first.fitting.id);
        if let Some(other) = others.first() {
            let other = describe(other.fitting.id);
            self.warn_once(cx, format!("it serves this body, so {other} does nothing"));
        }
        Some(first.device.clone())
    }

    /// Follows a replicator leaving the ship.
    fn dismiss(&self, cx: &Context, rig: &Rc<Rig>, replicator: Id) {
        let serving = self
            .state
            .get_mut(cx)
            .replicator
            .take_if(|it| *it == replicator);
        if serving.is_some() {
            pieces::bid_farewell(cx, self, rig);
            strays::withdraw(cx, self, rig);
            predicting::stop(cx, self, rig);
            steering::stop(cx, self, rig);
            let state = &mut *self.state.get_mut(cx);
            state.post = None;
            if let Stage::Following(_) = std::mem::take(&mut state.stage) {
                self.give_back(cx, rig);
            }
        }
    }

    /// Undoes all that is done to a replica's body.
    fn give_back(&self, cx: &Context, rig: &Rig) {
        self.contacts.release(cx, rig);
        self.hold.give_back(rig);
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
        let is_new = post::register(cx, self, node, enabled);
        let standing = is_new.map_or(Standing::Offline, |_| Standing::of(node));
        let left = leaving::notice(cx, self, rig, standing);
        let authority = node.get_multiplayer_authority();
        let former = self.state.get_mut(cx).authority.replace(authority);
        let changed = former.is_some_and(|former| former != authority);
        let now = (authority, changed || is_new == Some(true));
        if let Some(stage) = self.change_stage(cx, rig, standing, now) {
            let predicted = predicting::stop(cx, self, rig);
            following::take_over(cx, self, rig, stage, predicted);
        }
        left.and_then(|own_id| leaving::keep_piloting(cx, self, rig, own_id));
        if let Some(replicator) = self.state.get(cx).replicator.filter(|_| changed) {
            cx.queue(move |cx| cx.emit(replicator, "authority_changed", vslice![authority]));
        }
        cx.drain();
        Some(authority)
    }

    /// Returns the former stage, if this peer is to simulate the ship from here on. `changed` is
    /// for a new authority or a new address.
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
        let state = &mut *self.state.get_mut(cx);
        let (stage, is_piece) = (&mut state.stage, state.origin.is_some());
        match stage {
            Stage::Sending(_) if simulates && online && !changed => {}
            Stage::Alone if simulates && !online => {}
            _ if simulates && online => {
                let time = following::present(stage).map(|it| it.time);
                let sender = Sender::new(cx, state.post.as_ref()?, time);
                return Some(std::mem::replace(stage, Stage::Sending(sender)));
            }
            _ if simulates => return Some(std::mem::replace(stage, Stage::Alone)),
            Stage::Following(follower) if follower.standing == standing => {
                if changed {
                    follower.doubt();
                }
            }
            _ => {
                let last_sent = match stage {
                    Stage::Sending(sender) if online => sender.last_word(cx, rig),
                    _ => None,
                };
                let mirror = last_sent.map(Mirror::continuing);
                match mirror.is_some() || is_piece {
                    true => self.hold.follow(rig, None),
                    false => self.hold.freeze(rig),
                }
                *stage = Stage::Following(Box::new(Follower::new(standing, mirror, is_piece)));
            }
        }
        None
    }

    /// Takes in a message that `peer` sent at `time`. Only the authority is believed, the server
    /// about who that is, and the pilot about its inputs.
    fn receive(
        &self,
        cx: &mut Context,
        rig: &Rc<Rig>,
        (peer, time): (i32, f64),
        message: Message,
    ) -> Option<()> {
        let authority = match message.is_reliable() {
            true => self.align(cx, rig)?,
            false => self.state.get(cx).authority?,
        };
        match message {
            Message::Request { authority, .. } => self.note_request(cx, peer, authority),
            Message::Inputs(_, inputs) => steering::receive(cx, self, rig, peer, inputs)?,
            Message::Claim(_, claim) => claims::receive(cx, self, rig, claim)?,
            Message::Handover {
                authority: heir,
                snapshot,
                ..
            } if peer == authority || peer == SERVER => {
                handover::adopt(cx, self, rig, heir, snapshot)?;
            }
            message if peer == authority => following::receive(cx, self, (peer, time), message)?,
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
