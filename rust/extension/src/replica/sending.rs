//! The authority's side.

use std::collections::BTreeSet;
use std::rc::Rc;

use pintle_core::replica::{Cadence, Feed, Message, Snapshot};

use super::exchange::EVERYONE;
use super::{ReplicatorRef, body, readings, values};
use crate::rig::Rig;

pub struct Sender {
    feed: Feed,
    sends: Cadence,
    values: Cadence,
    /// Other peers have had a snapshot.
    introduced: bool,
    /// The peers that wait for one.
    pub requests: BTreeSet<i32>,
}

impl Sender {
    /// A sender whose clock starts at `time`, in s.
    pub fn new(time: f64) -> Self {
        Self {
            feed: Feed::starting_at(time),
            sends: Cadence::default(),
            values: Cadence::default(),
            introduced: false,
            requests: BTreeSet::new(),
        }
    }

    /// The ship's present motion with what was last sent of it, if anything was.
    pub fn last_word(&self, rig: &Rig) -> Option<Snapshot> {
        let sample = body::sample(rig, self.feed.time).filter(|_| self.introduced)?;
        Some(self.feed.snapshot(sample))
    }
}

/// Sends what is due, if this peer is the authority.
pub fn step(member: &ReplicatorRef, rig: &Rc<Rig>, dt: f32) -> Option<()> {
    let settings = member.role.borrow().settings;
    let (sends, values) = member.with_sender(|sender| {
        let sends = sender.sends.is_due(settings.send_rate, dt);
        let values = sender.values.is_due(settings.value_rate, dt);
        (sends, values)
    })?;
    if sends || values {
        send(member, rig, sends, values);
    }
    member.with_sender(|sender| sender.feed.time += f64::from(dt))
}

/// Brings the other peers fully up to date, and returns what they then know.
pub fn send_everything(member: &ReplicatorRef, rig: &Rc<Rig>) -> Option<Snapshot> {
    send(member, rig, true, true);
    member.with_sender(|sender| sender.last_word(rig))?
}

fn send(member: &ReplicatorRef, rig: &Rc<Rig>, ship: bool, values: bool) -> Option<()> {
    let post = member.post()?;
    if !post.reaches(EVERYONE) {
        return member.with_sender(|sender| sender.introduced = false);
    }
    let whole = member.with_sender(|sender| !sender.introduced || !sender.requests.is_empty())?;
    let mut entries = Vec::new();
    if ship || whole {
        readings::capture(rig, &mut entries);
    }
    if values || whole {
        values::capture(member, &mut entries);
    }
    if whole && post.anonymous {
        member.warn_once(
            "other peers find a ship by its path, so name the body and the nodes above it".into(),
        );
    }

    // A script can be the peer that carries the packets, so they leave once nothing is borrowed.
    let mut outbox = Vec::new();
    member.with_sender(|sender| {
        let sample = body::sample(rig, sender.feed.time)?;
        let update = sender.feed.update(entries);
        let mut newcomers = std::mem::take(&mut sender.requests);
        if std::mem::replace(&mut sender.introduced, true) {
            outbox.extend(update.map(|update| (EVERYONE, update)));
        } else {
            newcomers = [EVERYONE].into();
        }
        for peer in newcomers {
            outbox.push((peer, Message::Snapshot(sender.feed.snapshot(sample))));
        }
        if ship {
            outbox.extend(sender.feed.motion(sample).map(|motion| (EVERYONE, motion)));
        }
        Some(())
    });
    for (peer, message) in outbox {
        post.send(peer, &message);
    }
    Some(())
}
