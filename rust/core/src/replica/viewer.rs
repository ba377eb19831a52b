//! What one peer has been told of a ship.

use super::feed::Slot;
use super::{Feed, Manner, Sample};
use crate::formats::wire::{Gauges, Message, Motion, Tag};
use crate::property::Value;

/// How often a ship that has stopped is sent before the feed goes quiet, in case some are lost.
const REPEATS: u8 = 5;

/// The time between the samples of a ship at rest, in s.
const HEARTBEAT: f64 = 1.0;

/// For how long a change is repeated to a pilot, in s.
const ECHO: f64 = 0.25;

/// The most changes that are repeated at once.
const MOST_ECHOES: usize = 48;

/// One peer's place in a [`Feed`].
#[derive(Default)]
pub struct Viewer {
    revision: u64,
    /// The number of slots that it knows.
    known: usize,
    /// When it was last sent gauges, in s.
    gauged: f64,
    last_sent: Option<Sample>,
    last_skipped: Option<Sample>,
    repeats: u8,
}

impl Viewer {
    /// A peer that has just been told all of `feed`.
    pub fn new(feed: &Feed) -> Self {
        Self {
            revision: feed.revision,
            known: feed.slots.len(),
            ..Self::default()
        }
    }

    /// The messages that `sample` calls for.
    pub fn motion(
        &mut self,
        tag: Tag,
        sample: Sample,
        distant: bool,
    ) -> impl Iterator<Item = Message> + use<> {
        let same = self.last_sent.filter(|last| last.repeats(&sample));
        self.repeats = same.map_or(0, |_| self.repeats.saturating_add(1));
        let heartbeat = HEARTBEAT * if distant { 5.0 } else { 1.0 };
        let quiet =
            self.repeats > REPEATS && same.is_some_and(|last| sample.time - last.time < heartbeat);
        let mut messages = [None, None];
        if quiet {
            self.last_skipped = Some(sample);
        } else {
            // Replicas need the moment at which the rest ended, or they would set off too early.
            // One from before the peer piloted the ship would be taken for a clock that has restarted.
            let is_recent = |it: &Sample| sample.time - it.time < HEARTBEAT;
            let rested = (self.last_skipped.take()).filter(|it| same.is_none() && is_recent(it));
            let present = match Motion::of(&sample).filter(|_| same.is_none()) {
                Some(motion) if distant => Message::Distant(tag, motion),
                Some(motion) => Message::Motion(tag, motion),
                None => Message::Sample(tag, sample),
            };
            messages = [rested.map(|it| Message::Sample(tag, it)), Some(present)];
            self.last_sent = Some(sample);
        }
        messages.into_iter().flatten()
    }

    /// The changes that must arrive, if there are any.
    pub fn update(&mut self, tag: Tag, feed: &Feed) -> Option<Message> {
        let told = std::mem::replace(&mut self.revision, feed.revision);
        let news = self.slots(feed).filter(|it| it.1.revision > told);
        (told != feed.revision).then_some(())?;
        let changed = news.map(|(at, it)| (at, it.value.clone())).collect();
        let added = feed.entries(std::mem::replace(&mut self.known, feed.slots.len()));
        Some(Message::Update {
            tag,
            changed,
            added,
        })
    }

    /// The fields that keep changing, and have done so since they were last sent.
    pub fn gauges(&mut self, tag: Tag, feed: &Feed, time: f64) -> Option<Message> {
        let since = std::mem::replace(&mut self.gauged, time);
        let mut gauges = Gauges::default();
        let share = |it: f32| (it * 127.0).round() as i8;
        for (at, slot) in self.slots(feed) {
            let level = slot.value.number().filter(|it| it.abs() < 1e6);
            match (&slot.value, slot.manner, level) {
                _ if !slot.restless || slot.changed <= since => {}
                (&Value::Float(it), Manner::Share, _) => gauges.shares.push((at, share(it))),
                (Value::Vector(it), Manner::Share, _) => {
                    gauges.sticks.push((at, it.to_array().map(share)));
                }
                (_, _, Some(it)) => gauges.levels.push((at, (it * 1e3).round() as i32)),
                (value, ..) => gauges.exact.push((at, value.clone())),
            }
        }
        message(tag, gauges)
    }

    /// The latest changes again. A pilot cannot wait for a lost one to be sent anew.
    pub fn echo(&self, tag: Tag, feed: &Feed, time: f64) -> Option<Message> {
        let is_news = |it: &Slot| it.manner.is_exact() && time - it.changed < ECHO;
        let news = self.slots(feed).filter(|it| is_news(it.1));
        let exact: Vec<_> = news.map(|(at, it)| (at, it.value.clone())).collect();
        let gauges = (exact.len() <= MOST_ECHOES).then(|| Gauges {
            exact,
            ..Gauges::default()
        });
        message(tag, gauges?)
    }

    fn slots<'a>(&self, feed: &'a Feed) -> impl Iterator<Item = (u32, &'a Slot)> + use<'a> {
        (0..).zip(feed.slots.iter().take(self.known))
    }
}

fn message(tag: Tag, mut gauges: Gauges) -> Option<Message> {
    fn space<T>(list: &mut [(u32, T)]) {
        let mut last = 0;
        for (slot, _) in list {
            *slot -= std::mem::replace(&mut last, *slot);
        }
    }
    space(&mut gauges.shares);
    space(&mut gauges.sticks);
    space(&mut gauges.levels);
    space(&mut gauges.exact);
    (gauges != Gauges::default()).then_some(Message::Gauges(tag, gauges))
}
