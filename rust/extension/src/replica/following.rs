//! A replica's side.

use std::rc::Rc;

use pintle_core::replica::{Cadence, Message, Mirror, Name, Reading, Shown, Snapshot};

use super::readings::{self, Manner};
use super::{ReplicatorRef, SERVER, Stage, body, values};
use crate::rig::{Rig, Standing};
use crate::{damage, later};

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
    manner: Manner,
    requests: Cadence,
    checks: Cadence,
}

impl Follower {
    pub fn new(standing: Standing, mirror: Option<Mirror>) -> Self {
        Self {
            standing,
            manner: mirror.as_ref().map_or(Manner::Arrival, |_| Manner::Play),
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
        let entries = mirror.readings().entries();
        Some(Snapshot { sample, entries })
    }
}

/// Shows the ship, if it is a replica.
pub fn step(member: &ReplicatorRef, rig: &Rc<Rig>, dt: f32) -> Option<()> {
    if member.with_follower(|it| !it.informed && it.requests.is_due(REQUEST_RATE, dt))? {
        request(member);
    }
    let settings = member.role.borrow().settings;
    let (shown, due, manner) = member.with_follower(|follower| {
        let (shown, updated) = follower.mirror.as_mut()?.advance(&settings, dt);
        let due = follower.checks.is_due(CHECK_RATE, dt) || updated;
        Some((
            shown,
            due,
            std::mem::replace(&mut follower.manner, Manner::Play),
        ))
    })??;
    body::show(rig, shown);

    let told = |name: Name, own: &Reading| {
        member.with_follower(|it| differing(it.mirror.as_ref()?, name, own))?
    };
    if due {
        readings::impose(rig, &told, manner);
        values::impose(member, &told);
    }
    readings::turn_turrets(rig, &told, (manner == Manner::Play).then_some(dt));
    Some(())
}

/// The server is asked as well, in case the ship has been handed over.
fn request(member: &ReplicatorRef) -> Option<()> {
    let (post, authority) = (member.post()?, member.role.borrow().authority?);
    post.send(authority, &Message::Request { authority });
    if authority != SERVER {
        post.send(SERVER, &Message::Request { authority });
    }
    Some(())
}

fn differing(mirror: &Mirror, name: Name, own: &Reading) -> Option<Reading> {
    let wanted = mirror.readings().get(name, own);
    wanted.filter(|wanted| *wanted != own).cloned()
}

/// Lets a body that was in the `former` stage fly on from the newest that is known of it. The work
/// is queued, since the role is borrowed. Returns the ship's clock, in s.
pub fn take_over(member: &ReplicatorRef, rig: &Rc<Rig>, former: Stage) -> f64 {
    let Stage::Following(Follower {
        mirror: Some(mut mirror),
        manner,
        ..
    }) = former
    else {
        body::thaw(rig);
        return 0.0;
    };
    let sample = mirror.catch_up();
    let (member, rig) = (Rc::clone(member), Rc::clone(rig));
    later::run(move || {
        let jumped = true;
        body::show(&rig, Shown { sample, jumped });
        let told = |name: Name, own: &Reading| differing(&mirror, name, own);
        readings::impose(&rig, &told, manner);
        values::impose(&member, &told);
        readings::turn_turrets(&rig, &told, None);
        // The velocity given is that of the centre of mass without the parts just lost.
        damage::settle(&rig);
        if !member.is_following() {
            body::thaw(&rig);
        }
        later::flush();
    });
    sample.time
}
