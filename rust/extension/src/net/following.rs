//! A replica's side.

use pintle_core::formats::wire::{Entries, Message, Snapshot};
use pintle_core::replica::{Cadence, Mirror, ReplicaSettings, Sample, Shown};
use std::rc::Rc;

use super::{Link, SERVER, Stage, body, devices, values};
use crate::damage::Upkeep;
use crate::engine::Standing;
use crate::runtime::{Context, Rig};

/// How often a snapshot is asked for until one comes, in Hz.
const REQUEST_RATE: f32 = 2.0;

/// How often a replica undoes what this peer's scripts have changed, in Hz.
const CHECK_RATE: f32 = 5.0;

pub struct Follower {
    /// The session that the mirror is from.
    pub standing: Standing,
    mirror: Option<Mirror>,
    /// The present authority has sent a snapshot.
    pub informed: bool,
    /// Nothing has been shown yet, so what comes first happened before this peer was looking.
    arriving: bool,
    requests: Cadence,
    checks: Cadence,
}

impl Follower {
    pub fn new(standing: Standing, mirror: Option<Mirror>) -> Self {
        Self {
            standing,
            arriving: mirror.is_none(),
            mirror,
            informed: false,
            requests: Cadence::default(),
            checks: Cadence::default(),
        }
    }

    /// Takes in the authority's word.
    pub fn receive(&mut self, message: Message) {
        match (message, &mut self.mirror) {
            (Message::Snapshot(snapshot), _) => {
                self.add_snapshot(snapshot);
                self.informed = true;
            }
            (Message::Motion(sample), Some(mirror)) => mirror.add_sample(sample),
            (Message::Update { time, entries }, Some(mirror)) => mirror.add_update(time, entries),
            _ => {}
        }
    }

    pub fn add_snapshot(&mut self, snapshot: Snapshot) {
        match &mut self.mirror {
            Some(mirror) => mirror.add_snapshot(snapshot),
            None => self.start_from(snapshot),
        }
    }

    /// Forgets all but `snapshot`.
    pub fn start_from(&mut self, snapshot: Snapshot) {
        self.mirror = Some(Mirror::new(snapshot));
    }

    /// The best guess at the authority's ship now.
    pub fn catch_up(&mut self) -> Option<Snapshot> {
        let mirror = self.mirror.as_mut()?;
        let sample = mirror.catch_up();
        let entries = mirror.known().all();
        Some(Snapshot { sample, entries })
    }
}

/// Shows the ship, if it is a replica.
pub fn step(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    settings: &ReplicaSettings,
    dt: f32,
) -> Option<()> {
    if link.with_follower(cx, |it| {
        !it.informed && it.requests.is_due(REQUEST_RATE, dt)
    })? {
        request(cx, link);
    }
    let (shown, due, arriving) = link.with_follower(cx, |follower| {
        let (shown, updated) = follower.mirror.as_mut()?.advance(settings, dt);
        let due = follower.checks.is_due(CHECK_RATE, dt) || updated;
        Some((shown, due, std::mem::take(&mut follower.arriving)))
    })??;
    body::show(cx, rig, shown);
    let told = |cx: &Context, look: &mut dyn FnMut(&Entries)| {
        link.with_follower(cx, |it| {
            it.mirror.as_ref().map(|mirror| look(mirror.known()))
        });
    };
    if due {
        devices::impose(cx, link, rig, &told, arriving);
        values::impose(cx, link, rig, &told);
    }
    Some(())
}

/// The server is asked as well, in case the ship has been handed over.
fn request(cx: &mut Context, link: &Link) -> Option<()> {
    let (post, authority) = link.post(cx).zip(link.state.get(cx).authority)?;
    post.send(cx, authority, &Message::Request { authority });
    if authority != SERVER {
        post.send(cx, SERVER, &Message::Request { authority });
    }
    Some(())
}

/// The likeliest motion of the authority's ship now, if this peer has been following it.
pub fn present(stage: &mut Stage) -> Option<Sample> {
    match stage {
        Stage::Following(follower) => Some(follower.mirror.as_mut()?.catch_up()),
        _ => None,
    }
}

/// Lets a body that was in the `former` stage fly on from the newest that is known of it.
pub fn take_over(cx: &mut Context, link: &Link, rig: &Rc<Rig>, former: Stage) {
    if let Stage::Following(Follower {
        mirror: Some(mut mirror),
        arriving,
        ..
    }) = former
    {
        body::show(
            cx,
            rig,
            Shown {
                sample: mirror.catch_up(),
                jumped: true,
            },
        );
        let told = |_: &Context, look: &mut dyn FnMut(&Entries)| look(mirror.known());
        devices::impose(cx, link, rig, &told, arriving);
        values::impose(cx, link, rig, &told);
        // The velocity given is that of the centre of mass without the parts just lost.
        rig.find_companion::<Upkeep>(cx)
            .inspect(|it| it.settle(cx, rig));
    }
    if !link.is_following(cx) {
        body::thaw(rig);
    }
}
