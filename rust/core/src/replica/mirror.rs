//! What a replica knows of its ship.

use std::collections::VecDeque;

use glam::Vec3;

use super::track::{Shown, Track};
use super::{ReplicaSettings, Sample};
use crate::formats::wire::{Entries, Entry, Snapshot};

/// Bounds what piles up in a paused game.
const MOST_UPDATES: usize = 256;

/// The authority's ship, played back late enough to be smooth.
pub struct Mirror {
    track: Track,
    center: Vec3,
    /// As of the playback clock.
    known: Entries,
    /// Updates wait for their moment, so that a part falls off where it was hit.
    waiting: VecDeque<(f64, Vec<Entry>)>,
}

impl Mirror {
    /// For a peer that has not seen the ship yet.
    pub fn new(snapshot: Snapshot) -> Self {
        Self::with(Track::new(snapshot.sample), snapshot.entries)
    }

    /// For the peer that has simulated the ship up to `snapshot`.
    pub fn continuing(snapshot: Snapshot) -> Self {
        Self::with(Track::continuing(snapshot.sample), snapshot.entries)
    }

    fn with(track: Track, entries: Vec<Entry>) -> Self {
        let mut known = Entries::default();
        known.extend(entries);
        Self {
            center: track.present().center,
            track,
            known,
            waiting: VecDeque::new(),
        }
    }

    /// Takes in motion, in any order.
    pub fn add_sample(&mut self, sample: Sample) {
        self.track.add(sample);
    }

    /// The centre of mass that samples go by if they tell of none, along the body's own axes.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// Sets that.
    pub fn set_center(&mut self, center: Vec3) {
        self.center = center;
    }

    /// The ship's likeliest motion now.
    pub fn present(&self) -> Sample {
        self.track.present()
    }

    /// Expects this many seconds between samples, or with 0 the usual.
    pub fn expect_gap(&mut self, gap: f32) {
        self.track.gap = gap;
    }

    /// Has the next step, of `dt`, start from where the body `actual`ly is, and glide back.
    pub fn displace(&mut self, actual: &Sample, dt: f32) {
        self.track.displace(actual, dt);
    }

    /// Takes in entries, in the order in which they are to be written.
    pub fn add_update(&mut self, time: f64, entries: Vec<Entry>) {
        self.waiting.push_back((time, entries));
        if self.waiting.len() > MOST_UPDATES {
            self.play_update();
        }
    }

    /// Takes in both.
    pub fn add_snapshot(&mut self, snapshot: Snapshot) {
        self.add_sample(snapshot.sample);
        self.add_update(snapshot.sample.time, snapshot.entries);
    }

    /// Moves on by a step. Returns the motion to show, and whether the entries have changed.
    pub fn advance(&mut self, delay: f32, dt: f32) -> (Shown, bool) {
        let shown = self.track.advance(delay, dt);
        // What lies further ahead than any delay is from a clock that has since started again.
        let future = 1e-4..f64::from(2.0 * ReplicaSettings::LONGEST_DELAY);
        let is_due = |(time, _): &(f64, _)| !future.contains(&(time - shown.sample.time));
        let before = self.waiting.len();
        while self.waiting.front().is_some_and(is_due) {
            self.play_update();
        }
        (shown, self.waiting.len() < before)
    }

    /// The entries as of the last step.
    pub fn known(&self) -> &Entries {
        &self.known
    }

    /// Whether any entries wait for their moment.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Skips the delay, for a peer that is to simulate the ship, and returns its likeliest motion.
    pub fn catch_up(&mut self) -> Sample {
        while !self.waiting.is_empty() {
            self.play_update();
        }
        self.track.present()
    }

    fn play_update(&mut self) {
        if let Some((_, entries)) = self.waiting.pop_front() {
            self.known.extend(entries);
        }
    }
}
