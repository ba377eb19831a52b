//! What the authority sends, and when.

use super::Sample;
use crate::formats::wire::{Entries, Entry, Message, Snapshot};

/// How often a ship that has stopped is sent before the feed goes quiet, in case some are lost.
const REPEATS: u8 = 5;

/// The time between the samples of a ship at rest, in s.
const HEARTBEAT: f64 = 1.0;

/// Comes due at a steady rate, and at once when new.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cadence {
    /// The share of a period still to go. As a share, it follows a change of rate at once.
    wait: f32,
}

impl Cadence {
    /// Counts a step of `dt`, and returns whether it is one of `rate` in each second.
    pub fn is_due(&mut self, rate: f32, dt: f32) -> bool {
        let due = self.wait < 1e-3;
        self.wait = (self.wait + f32::from(due) - rate * dt).max(-1.0);
        due
    }
}

/// What the other peers have been told of a ship.
#[derive(Default)]
pub struct Feed {
    /// The ship's clock, in s. It runs on from one authority to the next.
    pub time: f64,
    told: Entries,
    last_sent: Option<Sample>,
    last_skipped: Option<Sample>,
    repeats: u8,
}

impl Feed {
    /// A feed that has sent nothing yet.
    pub fn starting_at(time: f64) -> Self {
        Self {
            time,
            ..Self::default()
        }
    }

    /// The messages that `sample` calls for.
    pub fn motion(&mut self, sample: Sample) -> impl Iterator<Item = Message> + use<> {
        let same = self.last_sent.filter(|last| last.repeats(&sample));
        self.repeats = same.map_or(0, |_| self.repeats.saturating_add(1));
        let quiet =
            self.repeats > REPEATS && same.is_some_and(|last| sample.time - last.time < HEARTBEAT);
        let mut samples = [None; 2];
        if quiet {
            self.last_skipped = Some(sample);
        } else {
            // Replicas need the moment at which the rest ended, or they would set off too early.
            let rested = self.last_skipped.take().filter(|_| same.is_none());
            samples = [rested, Some(sample)];
            self.last_sent = Some(sample);
        }
        samples.into_iter().flatten().map(Message::Motion)
    }

    /// The message for those of `entries` that are news. One that a replica would refuse is left
    /// out, since the rest would be refused with it.
    pub fn update(&mut self, mut entries: Vec<Entry>) -> Option<Message> {
        entries.iter_mut().for_each(|it| self.told.keep_news(it));
        entries.retain(|entry| !entry.fields.is_empty());
        self.told.extend(entries.iter().cloned());
        let time = self.time;
        (!entries.is_empty()).then_some(Message::Update { time, entries })
    }

    /// The ship at `sample`, with all that [`Self::update`] has been given.
    pub fn snapshot(&self, sample: Sample) -> Snapshot {
        let entries = self.told.all();
        Snapshot { sample, entries }
    }
}
