//! ShipReplicator: sends a ship from the peer that simulates it, and shows it on the others.
//!
//! Reading and writing a ship can run a user's code, which may hand the ship over or free it. So
//! the role is only ever borrowed briefly, and its stage is looked at afresh each time.

mod body;
mod exchange;
mod following;
mod handover;
mod node;
mod readings;
mod sending;
mod shared;
mod values;

use std::collections::HashSet;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::replica::{Message, Mirror, ReplicaSettings};

use crate::later;
use crate::member::{Link, Member, Role};
use crate::rig::{Rig, Roster, Standing};
use exchange::Post;
use following::Follower;
use sending::Sender;

type ReplicatorRef = Rc<Member<Replicator>>;

/// The id of the peer that hosts.
const SERVER: i32 = 1;

/// A ShipReplicator's data.
#[derive(Default)]
pub struct Replicator {
    settings: ReplicaSettings,
    named_values: PackedStringArray,
    stage: Stage,
    post: Option<Rc<Post>>,
    /// The body's authority, as `authority_changed` last knew it.
    authority: Option<i32>,
    /// The authority that the last handover named.
    heir: Option<i32>,
    /// The peers that have joined since, and whom the server has yet to tell.
    misled: HashSet<i32>,
    /// What the log has said already.
    reported: HashSet<String>,
}

/// What this peer does with the ship.
#[derive(Default)]
enum Stage {
    #[default]
    New,
    Alone,
    Sending(Sender),
    Following(Follower),
}

impl Role for Replicator {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.replicators
    }

    fn clamp(&mut self) {
        self.settings.clamp();
    }

    fn left(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        let replicator = &mut *member.role.borrow_mut();
        replicator.post = None;
        if let Stage::Following(_) = std::mem::take(&mut replicator.stage) {
            body::thaw(rig);
        }
    }
}

impl Member<Replicator> {
    fn post(&self) -> Option<Rc<Post>> {
        self.role.borrow().post.clone()
    }

    /// Queues a warning, unless the log has had it.
    fn warn_once(&self, complaint: String) {
        if self.role.borrow_mut().reported.insert(complaint.clone()) {
            later::warn(format!("{}: {complaint}.", self.link));
        }
    }

    /// Brings the stage into line with the session and the body's authority, neither of which
    /// announces a change. Returns that authority.
    fn align(self: &Rc<Self>, rig: &Rc<Rig>) -> Option<i32> {
        let body = rig.body()?;
        let authority = body.get_multiplayer_authority();
        let standing = match exchange::register(self, body) {
            true => Standing::of(body),
            false => Standing::Offline,
        };
        let former = self.role.borrow_mut().authority.replace(authority);
        let changed = former.is_some_and(|former| former != authority);

        let replicator = &mut *self.role.borrow_mut();
        let stage = &mut replicator.stage;
        let (simulates, online) = match standing {
            Standing::Offline => (true, false),
            Standing::Connecting => (false, false),
            Standing::Peer(id) => (id == authority, true),
        };
        match stage {
            Stage::Sending(_) if simulates && online => {}
            Stage::Alone if simulates && !online => {}
            _ if simulates => {
                let time = following::take_over(self, rig, std::mem::take(stage));
                *stage = match online {
                    true => Stage::Sending(Sender::new(time)),
                    false => Stage::Alone,
                };
            }
            Stage::Following(follower) if follower.standing == standing => {
                follower.informed &= !changed;
                body::freeze(rig);
            }
            _ => {
                let last_sent = match stage {
                    Stage::Sending(sender) if online => sender.last_word(rig),
                    _ => None,
                };
                *stage =
                    Stage::Following(Follower::new(standing, last_sent.map(Mirror::continuing)));
                body::freeze(rig);
            }
        }
        if changed {
            self.link
                .emit("authority_changed", [authority.to_variant()]);
        }
        Some(authority)
    }

    /// Aligns, and does the work that this queues. It runs users' code.
    fn align_now(self: &Rc<Self>, rig: &Rc<Rig>) -> Option<i32> {
        let authority = self.align(rig);
        later::flush();
        authority
    }

    /// Takes in a packet from `peer`. Only the authority is believed, and the server about who that is.
    fn receive(self: &Rc<Self>, peer: i32, bytes: &[u8]) -> Option<()> {
        let rig = self.link.rig()?;
        let trusted = peer == self.align_now(&rig)?;
        match Message::decode(bytes) {
            Ok(Message::Request { authority }) => self.note_request(peer, authority),
            Ok(Message::Handover {
                authority,
                snapshot,
            }) if trusted || peer == SERVER => handover::adopt(self, &rig, authority, snapshot)?,
            Ok(message) if trusted => self.with_follower(|follower| follower.receive(message))?,
            Err(cause) if trusted => {
                self.warn_once(format!("a packet from the authority is ignored: {cause}"))
            }
            _ => {}
        }
        Some(())
    }

    fn note_request(&self, peer: i32, supposed_authority: i32) {
        let replicator = &mut *self.role.borrow_mut();
        if replicator.authority != Some(supposed_authority) {
            replicator.misled.insert(peer);
        } else if let Stage::Sending(sender) = &mut replicator.stage {
            sender.requests.insert(peer);
        }
    }

    fn is_following(&self) -> bool {
        matches!(self.role.borrow().stage, Stage::Following(_))
    }

    fn with_follower<T>(&self, access: impl FnOnce(&mut Follower) -> T) -> Option<T> {
        match &mut self.role.borrow_mut().stage {
            Stage::Following(follower) => Some(access(follower)),
            _ => None,
        }
    }

    fn with_sender<T>(&self, access: impl FnOnce(&mut Sender) -> T) -> Option<T> {
        match &mut self.role.borrow_mut().stage {
            Stage::Sending(sender) => Some(access(sender)),
            _ => None,
        }
    }
}

/// The replicator that serves a body. Any further one does nothing.
fn replicator_of(rig: &Rig) -> Option<ReplicatorRef> {
    rig.crew.replicators.all().first().cloned()
}

/// Has a body that has just ceased to be a replica take on the last that it was told, which would
/// otherwise undo the caller's changes on the next tick. It runs users' code.
pub fn catch_up(rig: &Rc<Rig>) {
    if let Some(member) = replicator_of(rig).filter(|it| it.is_following()) {
        member.align_now(rig);
    }
}

/// Whether a body is a replica, once it is in line with its authority. It runs users' code.
pub fn is_replica(body: InstanceId) -> bool {
    let rig = Rig::find(body);
    let Some((member, rig)) = rig.as_deref().and_then(replicator_of).zip(rig) else {
        return false;
    };
    member.align_now(&rig);
    member.is_following()
}

/// Sends or shows the ship, and returns whether it must be looked at on every tick. It runs users' code.
pub fn step(rig: &Rc<Rig>, dt: f32) -> bool {
    let Some(member) = replicator_of(rig) else {
        return false;
    };
    member.align_now(rig);
    handover::correct_the_misled(&member, rig);
    sending::step(&member, rig, dt);
    following::step(&member, rig, dt);
    later::flush();
    member.link.enabled.get()
}

/// Emits `hit_ignored` for a hit on a part or hull that another peer simulates.
pub fn ignore_hit(target: &Link, amount: f64, source: Variant) {
    let replicator = target.rig().and_then(|rig| replicator_of(&rig));
    if let Some((replicator, target)) = replicator.zip(target.node()) {
        let arguments = [target.to_variant(), amount.to_variant(), source];
        replicator.link.emit("hit_ignored", arguments);
        later::flush();
    }
}
