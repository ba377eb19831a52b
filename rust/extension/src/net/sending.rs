//! The authority's side.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::classes::Engine;
use godot::obj::Singleton;
use pintle_core::formats::wire::{Message, Name, Report, Snapshot, Tag};
use pintle_core::replica::{Due, Feed, ReplicaSettings, Sample, Viewer};

use super::exchange::{Exchanges, OWN};
use super::node::Sharing;
use super::post::Post;
use super::{Link, body, devices, pieces, values};
use crate::runtime::{Context, Hindsight, Rig};

/// The least time between two answers to one peer's requests, in s.
const PATIENCE: f64 = 0.25;

/// For how long a loss is repeated to a pilot in every tick, in s.
const URGENCY: f64 = 0.08;

/// A peer that is sent the ship.
struct Audience {
    viewer: Viewer,
    /// When it was last introduced at its own request, in s.
    answered: f64,
}

pub struct Sender {
    pub tag: Tag,
    /// How far the ship's clock is ahead of the packets', in s.
    offset: f64,
    pub feed: Feed,
    /// What was last told of each part that has ever separated.
    pub cuts: BTreeMap<Name, i64>,
    audience: BTreeMap<i32, Audience>,
    /// The peers that wait for an introduction.
    pub requests: BTreeSet<i32>,
    /// Those that get one without asking, once they may see the ship. `None` is all of them.
    invited: Option<BTreeSet<i32>>,
}

/// What one peer gets in one tick.
struct Errand {
    peer: i32,
    introduces: bool,
    distant: bool,
    due: Due,
}

impl Sender {
    /// A sender whose clock goes on from `time`, in s, or else is that of the packets.
    pub fn new(cx: &Context, post: &Post, time: Option<f64>) -> Self {
        let exchanges = cx.service::<Exchanges>();
        let tag = exchanges.new_tag();
        post.answer_to(Some((OWN, tag)));
        Self {
            tag,
            offset: time.map_or(0.0, |it| it - exchanges.now()),
            feed: Feed::default(),
            cuts: BTreeMap::new(),
            audience: BTreeMap::new(),
            requests: BTreeSet::new(),
            invited: None,
        }
    }

    /// The ship's present motion with what was last read of it, if anything was.
    pub fn last_word(&self, cx: &Context, rig: &Rig) -> Option<Snapshot> {
        let entries = Some(self.feed.entries(0)).filter(|it| !it.is_empty())?;
        let time = cx.service::<Exchanges>().now() + self.offset;
        let sample = body::sample(cx, rig, time.max(0.0))?;
        Some(Snapshot { sample, entries })
    }

    /// The peers that know the ship by its tag.
    pub fn audience(&self) -> Vec<i32> {
        self.audience.keys().copied().collect()
    }

    /// Whether `peer` is to be introduced now.
    fn admit(&mut self, peer: i32, visible: bool, time: f64) -> bool {
        let invited = self.invited.get_or_insert_default();
        if !visible {
            self.audience.remove(&peer);
            invited.insert(peer);
            return false;
        }
        let rested = (self.audience.get(&peer)).is_none_or(|it| time - it.answered >= PATIENCE);
        invited.contains(&peer) || rested && self.requests.contains(&peer)
    }

    fn introduce(&mut self, post: &Post, peer: i32, sample: Sample, time: f64) -> Message {
        self.invited.as_mut().map(|it| it.remove(&peer));
        let audience = Audience {
            viewer: Viewer::new(&self.feed),
            answered: if self.requests.remove(&peer) {
                time
            } else {
                f64::MIN
            },
        };
        self.audience.insert(peer, audience);
        Message::Introduction {
            ship: post.address,
            tag: self.tag,
            offset: self.offset,
            tick_rate: Engine::singleton().get_physics_ticks_per_second() as u32,
            snapshot: Snapshot {
                sample,
                entries: self.feed.entries(0),
            },
        }
    }
}

/// Whether `peer` may see the ship.
pub fn is_visible(cx: &Context, link: &Link, rig: &Rig, peer: i32) -> bool {
    let (replicator, pilot) = {
        let state = link.state.get(cx);
        (
            state.replicator.and_then(|it| rig.member(cx, it)),
            state.pilot,
        )
    };
    let shows = replicator.and_then(|it| Some(it.behaviour::<Sharing>()?.shows(cx, peer)));
    peer == pilot || shows.unwrap_or(true)
}

/// Sends what is due, if this peer is the authority. A remote pilot is told of the `tick` that is
/// about to be played, and of its surplus.
pub fn step(
    cx: &mut Context,
    link: &Link,
    rig: &Rc<Rig>,
    settings: &ReplicaSettings,
    pilot: Option<(i32, Option<u32>, f32)>,
) -> Option<()> {
    let (post, beat) = (link.post(cx)?, cx.service::<Exchanges>().beat());
    let (tag, offset) = link.with_sender(cx, |it| (it.tag, it.offset))?;
    let errands = plan(cx, link, rig, settings, &post)?;
    let introduces = errands.iter().any(|it| it.introduces);
    if introduces && post.anonymous {
        let cause = "other peers find a ship by its path, so name the body and the nodes above it";
        link.warn_once(cx, cause.into());
    }
    // A pilot is told of a loss in the very tick, and in each of the next few.
    let reads = introduces || pilot.is_some() || errands.iter().any(|it| it.due.motion);
    if reads {
        devices::capture(cx, link, rig, beat.time);
        pieces::capture(cx, link, rig, beat.time);
    }
    let is_due = |rate| introduces || beat.count(rate).is_some();
    let valued = !errands.is_empty()
        && values::capture(cx, link, rig, (settings.value_rate, beat.time), is_due);
    let is_aimed_at = post.exchange.fleet.has_remote_pilots();
    (reads || valued || is_aimed_at).then_some(())?;
    rig.flush(cx);
    let sample = body::sample(cx, rig, (beat.time + offset).max(0.0))?;
    if is_aimed_at {
        cx.service::<Hindsight>().note(cx, rig, sample);
    }

    let names = link.names.of(cx, rig);
    link.with_sender(cx, |sender| {
        // A user's code may have handed the ship on and back.
        let is_same = sender.tag == tag;
        for errand in errands.iter().filter(|_| is_same) {
            let send = |message| post.exchange.send(cx, errand.peer, message);
            if errand.introduces {
                send(sender.introduce(&post, errand.peer, sample, beat.time));
            }
            let (feed, audience) = (&sender.feed, sender.audience.get_mut(&errand.peer));
            let Some(Audience { viewer, .. }) = audience else {
                continue;
            };
            // Changes add up while they wait, so a slow line is sent only the latest.
            let updates = errand.due.motion || valued && !errand.distant;
            if updates && !post.exchange.is_congested(errand.peer) {
                viewer.update(tag, feed).into_iter().for_each(send);
            }
            if errand.due.gauges {
                viewer
                    .gauges(tag, feed, beat.time)
                    .into_iter()
                    .for_each(send);
            }
            match pilot.filter(|it| it.0 == errand.peer) {
                Some(_) if !errand.due.motion && feed.has_loss_since(beat.time - URGENCY) => {
                    viewer.echo(tag, feed, beat.time).into_iter().for_each(send);
                }
                _ if !errand.due.motion => {}
                None => viewer.motion(tag, sample, errand.distant).for_each(send),
                Some((_, tick, surplus)) => {
                    viewer.echo(tag, feed, beat.time).into_iter().for_each(send);
                    let state = rig.ship.get(cx).report_state().into_iter();
                    let state = state.filter_map(|(id, index, value)| {
                        Some((feed.slot_of(names.name_of(id)?)?, index, value))
                    });
                    let report = Report {
                        tick,
                        surplus,
                        sample,
                        state: state.filter(|it| it.2.is_finite()).collect(),
                    };
                    send(Message::Report(tag, report));
                }
            }
        }
    })
}

/// What each peer gets in this tick.
fn plan(
    cx: &mut Context,
    link: &Link,
    rig: &Rig,
    settings: &ReplicaSettings,
    post: &Post,
) -> Option<Vec<Errand>> {
    let (exchange, beat) = (&post.exchange, cx.service::<Exchanges>().beat());
    let peers = match link.with_sender(cx, |it| it.invited.is_none())? {
        true => exchange.count_peers(cx),
        false => exchange.peers(),
    };
    link.with_sender(cx, |sender| {
        let is_present = |peer: &i32| peers.binary_search(peer).is_ok();
        let invited = (sender.invited).get_or_insert_with(|| peers.iter().copied().collect());
        invited.retain(is_present);
        sender.requests.retain(is_present);
        sender.audience.retain(|peer, _| is_present(peer));
    });
    let (at, reach) = (
        rig.probe.get(cx).last.pose.origin,
        settings.relevance_distance,
    );
    let errand = |&peer: &i32| {
        let visible = is_visible(cx, link, rig, peer);
        let is_pilot = link.state.get(cx).pilot == peer;
        link.with_sender(cx, |sender| {
            let introduces = sender.admit(peer, visible, beat.time) && !exchange.is_congested(peer);
            let distant = reach > 0.0 && !is_pilot && !exchange.fleet.is_near(peer, at, reach);
            (introduces || sender.audience.contains_key(&peer)).then(|| Errand {
                peer,
                introduces,
                distant,
                due: beat.due(settings.send_rate, sender.tag, distant),
            })
        })?
    };
    Some(peers.iter().filter_map(errand).collect())
}

/// Reads the whole ship afresh, for a peer that is to take it over.
pub fn read_everything(cx: &mut Context, link: &Link, rig: &Rc<Rig>) -> Option<Snapshot> {
    let time = cx.service::<Exchanges>().beat().time;
    pieces::equip(cx, link, rig);
    devices::capture(cx, link, rig, time);
    pieces::capture(cx, link, rig, time);
    values::capture(cx, link, rig, (0.0, time), |_| true);
    rig.flush(cx);
    link.with_sender(cx, |sender| sender.last_word(cx, rig))?
}
