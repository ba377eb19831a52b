//! What a replica knows of its ship.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use super::track::{Shown, Track};
use super::{Entry, Readings, ReplicaSettings, Sample, Snapshot};
use crate::turret::Aim;

/// Bounds what piles up in a paused game.
const MOST_UPDATES: usize = 256;

/// How fast a replica's turret closes on the aim that it was last told, in 1/s.
const AIM_RESPONSE: f32 = 40.0;

/// The authority's ship, played back late enough to be smooth.
pub struct Mirror {
    track: Track,
    /// As of the playback clock.
    readings: Readings,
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
        let mut readings = Readings::default();
        readings.extend(entries);
        Self {
            track,
            readings,
            waiting: VecDeque::new(),
        }
    }

    /// Takes in motion, in any order.
    pub fn add_sample(&mut self, sample: Sample) {
        self.track.add(sample);
    }

    /// Takes in readings, in the order in which they were sent.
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

    /// Moves on by a step. Returns the motion to show, and whether the readings have changed.
    pub fn advance(&mut self, settings: &ReplicaSettings, dt: f32) -> (Shown, bool) {
        let shown = self.track.advance(settings.delay, dt);
        // What lies further ahead than any delay is from a clock that has since started again.
        let future = 1e-4..f64::from(2.0 * ReplicaSettings::LONGEST_DELAY);
        let is_due = |(time, _): &(f64, _)| !future.contains(&(time - shown.sample.time));
        let before = self.waiting.len();
        while self.waiting.front().is_some_and(is_due) {
            self.play_update();
        }
        (shown, self.waiting.len() < before)
    }

    /// The readings as of the last step.
    pub fn readings(&self) -> &Readings {
        &self.readings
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
            self.readings.extend(entries);
        }
    }
}

/// A turret's aim after a step toward `wanted`, the short way round.
pub fn ease_aim(aim: Aim, wanted: Aim, dt: f32) -> Aim {
    let wrap = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
    let (yaw, pitch) = (wrap(aim.yaw - wanted.yaw), aim.pitch - wanted.pitch);
    if yaw.hypot(pitch) < 1e-4 {
        return wanted;
    }
    let kept = (-AIM_RESPONSE * dt).exp();
    Aim {
        yaw: wrap(wanted.yaw + yaw * kept),
        pitch: wanted.pitch + pitch * kept,
    }
}
