//! The authority's side.

use std::collections::BTreeSet;
use std::rc::Rc;

use pintle_core::formats::wire::{Message, Snapshot};
use pintle_core::replica::{Cadence, Feed, ReplicaSettings};

use super::exchange::ALL_PEERS;
use super::{Link, body, devices, values};
use crate::runtime::{Context, Rig};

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
    pub fn last_word(&self, cx: &Context, rig: &Rig) -> Option<Snapshot> {
        let sample = body::sample(cx, rig, self.feed.time).filter(|_| self.introduced)?;
        Some(self.feed.snapshot(sample))
    }
}

/// Sends what is due, if this peer is the authority.
pub fn step(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    settings: &ReplicaSettings,
    dt: f32,
) -> Option<()> {
    let (sends, values) = link.with_sender(cx, |sender| {
        let sends = sender.sends.is_due(settings.send_rate, dt);
        let values = sender.values.is_due(settings.value_rate, dt);
        (sends, values)
    })?;
    if sends || values {
        send(cx, link, rig, sends, values);
    }
    link.with_sender(cx, |sender| sender.feed.time += f64::from(dt))
}

/// Brings the other peers fully up to date, and returns what they then know.
pub fn send_everything(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<Snapshot> {
    send(cx, link, rig, true, true);
    link.with_sender(cx, |sender| sender.last_word(cx, rig))?
}

fn send(cx: &mut Context, link: &Link, rig: &Rc<Rig>, ship: bool, values: bool) -> Option<()> {
    let post = link.post(cx)?;
    if !post.reaches(ALL_PEERS) {
        return link.with_sender(cx, |sender| sender.introduced = false);
    }
    let whole = link.with_sender(cx, |sender| {
        !sender.introduced || !sender.requests.is_empty()
    })?;
    let mut entries = Vec::new();
    if ship || whole {
        devices::capture(cx, link, rig, &mut entries);
    }
    if values || whole {
        values::capture(cx, link, rig, &mut entries);
    }
    if whole && post.anonymous {
        link.warn_once(
            cx,
            "other peers find a ship by its path, so name the body and the nodes above it".into(),
        );
    }

    rig.flush(cx);
    let mut outbox = Vec::new();
    link.with_sender(cx, |sender| {
        let sample = body::sample(cx, rig, sender.feed.time)?;
        let update = sender.feed.update(entries);
        let mut newcomers = std::mem::take(&mut sender.requests);
        if std::mem::replace(&mut sender.introduced, true) {
            outbox.extend(update.map(|update| (ALL_PEERS, update)));
        } else {
            newcomers = [ALL_PEERS].into();
        }
        for peer in newcomers {
            outbox.push((peer, Message::Snapshot(sender.feed.snapshot(sample))));
        }
        if ship {
            outbox.extend(sender.feed.motion(sample).map(|motion| (ALL_PEERS, motion)));
        }
        Some(())
    });
    for (peer, message) in outbox {
        post.send(cx, peer, &message);
    }
    Some(())
}
