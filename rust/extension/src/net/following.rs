//! A replica's side.

use std::rc::Rc;

use godot::classes::Engine;
use godot::obj::Singleton;
use pintle_core::formats::wire::{Entries, Message, Report, Snapshot};
use pintle_core::property::Value;
use pintle_core::replica::{Beat, Cadence, Legend, Mirror, ReplicaSettings, Sample, Shown};

use super::{Link, SERVER, Stage, body, contact, devices, values};
use crate::damage::Upkeep;
use crate::engine::Standing;
use crate::runtime::{Context, Rig};

/// How often an introduction is asked for, at first and in the end, in Hz.
const REQUEST_RATES: [f32; 2] = [2.0, 0.5];

/// How often a replica undoes what this peer's scripts have changed, in Hz.
const CHECK_RATE: f32 = 5.0;

/// A ship that is introduced after this many seconds of silence is met anew.
const ABSENCE: f32 = 1.5;

pub struct Follower {
    /// The session that the mirror is from.
    pub standing: Standing,
    mirror: Option<Mirror>,
    /// Once the present authority has introduced the ship.
    pub legend: Option<Legend>,
    /// The newest, for a pilot, until it has been looked at.
    pub report: Option<Report>,
    /// The time of the newest report, in s.
    reported: f64,
    /// The moment of the packets' clock that the playback is at, in s.
    pub seen: f64,
    /// Nothing has been shown yet, so what comes first happened before this peer was looking.
    arriving: bool,
    /// It is a new piece, which flies on by itself until the playback reaches this time.
    coasting: Option<f64>,
    /// In the last tick this peer flew it ahead.
    flown: bool,
    /// Since the last message, in s.
    silence: f32,
    requests: (Cadence, f32),
    checks: Cadence,
}

impl Follower {
    pub fn new(standing: Standing, mirror: Option<Mirror>, is_piece: bool) -> Self {
        Self {
            standing,
            arriving: mirror.is_none(),
            coasting: (is_piece && mirror.is_none()).then_some(f64::MAX),
            mirror,
            legend: None,
            report: None,
            reported: 0.0,
            seen: 0.0,
            flown: false,
            silence: 0.0,
            requests: (Cadence::default(), REQUEST_RATES[0]),
            checks: Cadence::default(),
        }
    }

    pub fn is_informed(&self) -> bool {
        self.legend.is_some()
    }

    /// Asks for an introduction again.
    pub fn doubt(&mut self) {
        (self.legend, self.report) = (None, None);
        self.requests = (Cadence::default(), REQUEST_RATES[0]);
    }

    /// Takes in the authority's word, from a packet of this `time`.
    fn receive(&mut self, message: Message, time: f64) -> Option<()> {
        let (legend, mirror) = self.legend.as_mut().zip(self.mirror.as_mut())?;
        let (at, center) = ((time + legend.offset).max(0.0), mirror.center());
        self.silence = 0.0;
        match message {
            Message::Motion(_, motion) | Message::Distant(_, motion) => {
                let distant = matches!(message, Message::Distant(..));
                mirror.expect_gap(Beat::DISTANT_GAP * f32::from(distant));
                mirror.add_sample(Sample {
                    center,
                    ..motion.at(at)
                });
            }
            Message::Sample(_, sample) => mirror.add_sample(sample),
            Message::Gauges(_, gauges) => {
                // They stand for the time on both sides of their own.
                let early = f64::from(0.5 * Beat::GAUGE_GAP);
                mirror.add_update(at - early, legend.read_gauges(gauges, time));
            }
            Message::Update { changed, added, .. } => {
                let mut entries = legend.read(changed, time);
                legend.add(&added, time);
                entries.extend(added);
                mirror.add_update(at, entries);
            }
            Message::Report(_, report) => {
                mirror.expect_gap(0.0);
                mirror.add_sample(report.sample);
                if time >= self.reported {
                    (self.report, self.reported) = (Some(report), time);
                }
            }
            _ => {}
        }
        Some(())
    }

    pub fn add_snapshot(&mut self, snapshot: Snapshot) {
        match &mut self.mirror {
            Some(mirror) => mirror.add_snapshot(snapshot),
            None => self.start_from(snapshot),
        }
        self.silence = 0.0;
    }

    /// Forgets all but `snapshot`.
    pub fn start_from(&mut self, snapshot: Snapshot) {
        self.coasting = self.coasting.map(|_| snapshot.sample.time);
        self.mirror = Some(Mirror::new(snapshot));
    }

    /// The best guess at the authority's ship now.
    pub fn catch_up(&mut self) -> Option<Snapshot> {
        let mirror = self.mirror.as_mut()?;
        let sample = mirror.catch_up();
        let entries = mirror.known().all();
        Some(Snapshot { sample, entries })
    }

    /// The same of its motion alone.
    pub fn present(&self) -> Option<Sample> {
        self.mirror.as_ref().map(Mirror::present)
    }

    /// Has the next step, of `dt`, glide back from where the body `actual`ly is.
    pub fn displace(&mut self, actual: &Sample, dt: f32) {
        self.mirror
            .iter_mut()
            .for_each(|it| it.displace(actual, dt));
    }

    /// Whether the authority's body is frozen.
    pub fn is_frozen(&self) -> Option<bool> {
        let told = self.mirror.as_ref()?.known().single(devices::frozen());
        told.map(|it| *it == Value::Switch(true))
    }

    /// Whether it is fixed to another body, which only the authority simulates with it.
    pub fn is_bound(&self) -> bool {
        let told = (self.mirror.as_ref()).and_then(|it| it.known().single(devices::bound()));
        told == Some(&Value::Switch(true))
    }

    fn wants_introduction(&mut self, dt: f32) -> bool {
        let (cadence, rate) = &mut self.requests;
        let due = self.legend.is_none() && cadence.is_due(*rate, dt);
        if due {
            *rate = (*rate * 0.9).max(REQUEST_RATES[1]);
        }
        due
    }
}

/// Takes in a message that the authority, `peer`, sent at `time`.
pub fn receive(
    cx: &Context,
    link: &Link,
    (peer, time): (i32, f64),
    message: Message,
) -> Option<()> {
    let Message::Introduction {
        tag,
        offset,
        tick_rate,
        snapshot,
        ..
    } = message
    else {
        return link.with_follower(cx, |follower| follower.receive(message, time))?;
    };
    link.with_follower(cx, |follower| {
        if follower.silence > ABSENCE {
            (follower.mirror, follower.arriving) = (None, true);
        }
        follower.legend = Some(Legend::new(tag, offset, &snapshot.entries, time));
        (follower.report, follower.reported) = (None, 0.0);
        follower.add_snapshot(snapshot);
    })?;
    link.post(cx)?.answer_to(Some((peer, tag)));
    let own_rate = Engine::singleton().get_physics_ticks_per_second();
    let rates = (own_rate as u32 != tick_rate).then_some((own_rate, tick_rate));
    link.state.get_mut(cx).tick_rates = rates;
    Some(())
}

/// Shows the ship, if it is a replica.
pub fn step(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    settings: &ReplicaSettings,
    dt: f32,
) -> Option<()> {
    if link.with_follower(cx, |it| it.wants_introduction(dt))? {
        request(cx, link);
    }
    let post = link.post(cx)?;
    let (fleet, predicted) = (&post.exchange.fleet, rig.predicted.get());
    let center = rig.probe.get(cx).center_now(rig.body()?);
    let (shown, due, arriving) = link.with_follower(cx, |follower| {
        follower.silence += dt;
        let mirror = follower.mirror.as_mut()?;
        mirror.set_center(center);
        // A pilot, or one that is about to be, has no time to lose.
        let hurried = (predicted || follower.report.is_some()) && mirror.has_waiting();
        if hurried {
            mirror.catch_up();
        }
        let (shown, updated) = mirror.advance(fleet.delay(settings.delay, dt), dt);
        follower.seen = shown.sample.time - follower.legend.as_ref().map_or(0.0, |it| it.offset);
        let due = follower.checks.is_due(CHECK_RATE, dt) || updated || hurried;
        Some((shown, due, std::mem::take(&mut follower.arriving)))
    })??;

    let (frozen, coasting) = link.with_follower(cx, |follower| {
        let coasted = follower.coasting.take_if(|it| shown.sample.time >= *it);
        (
            follower.is_frozen(),
            follower.coasting.or(coasted).is_some(),
        )
    })?;
    if predicted && link.with_follower(cx, |it| !it.is_bound())? {
        link.hold.predict(rig, frozen);
    } else {
        link.hold.follow(rig, frozen.or(Some(false)));
    }
    let flown = link.flown_body(cx, rig).is_some();
    let was_flown = link.with_follower(cx, |it| std::mem::replace(&mut it.flown, flown))?;
    // The track of a ship that was flown ahead is some way behind it.
    if coasting || was_flown && !flown && frozen != Some(true) && !shown.jumped {
        contact::glide_back(cx, link, rig, dt);
    } else if !flown && let Some(shown) = link.contacts.temper(cx, link, rig, shown, dt) {
        body::show(cx, rig, shown);
    }
    if !predicted {
        link.contacts.make_way(cx, rig, fleet, settings.delay);
    }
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
fn request(cx: &Context, link: &Link) -> Option<()> {
    let (post, authority) = link.post(cx).zip(link.state.get(cx).authority)?;
    let (ship, own_id) = (post.address, post.exchange.own_id()?);
    post.exchange
        .send(cx, authority, Message::Request { ship, authority });
    if authority != SERVER && own_id != SERVER {
        post.exchange
            .send(cx, SERVER, Message::Request { ship, authority });
    }
    Some(())
}

/// The likeliest motion of the authority's ship now, if this peer has been following it.
pub fn present(stage: &Stage) -> Option<Sample> {
    match stage {
        Stage::Following(follower) => follower.present(),
        _ => None,
    }
}

/// Lets a body that was in the `former` stage fly on from the newest that is known of it. One that
/// this peer has `predicted` is further on than that already.
pub fn take_over(cx: &mut Context, link: &Link, rig: &Rc<Rig>, former: Stage, predicted: bool) {
    if let Stage::Following(follower) = former
        && let Some(mut mirror) = follower.mirror
    {
        let sample = mirror.catch_up();
        let show = |cx: &mut Context| {
            (!predicted).then(|| {
                body::show(
                    cx,
                    rig,
                    Shown {
                        sample,
                        jumped: true,
                    },
                )
            });
        };
        show(cx);
        let told = |_: &Context, look: &mut dyn FnMut(&Entries)| look(mirror.known());
        devices::impose(cx, link, rig, &told, follower.arriving);
        values::impose(cx, link, rig, &told);
        // The velocity given is that of the centre of mass without the parts just lost.
        rig.find_companion::<Upkeep>(cx)
            .inspect(|it| it.settle(cx, rig));
        show(cx);
    }
    if !link.is_following(cx) {
        link.give_back(cx, rig);
    }
}
