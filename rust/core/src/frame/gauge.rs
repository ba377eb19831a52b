//! Velocity and acceleration from a thing's strides.
//!
//! What the engine reports is taken as it is. The rest of each stride goes through a critically
//! damped filter of the third order, which follows a steady acceleration with no lag. The filter is
//! quick on even strides, and slow on those of something that moves once per drawn frame.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::devices::weapon::JUMP;

/// The filter's shortest and longest time constant, in s.
const QUICKEST: f32 = 0.04;
const SLOWEST: f32 = 0.35;

/// The time constant is that in which this many m/s² would explain the strides' roughness.
const NOISE: f32 = 0.1;

/// A stride that is this many m/s off is a surprise: a jump, a sudden start or stop, or unevenness.
const SUDDEN: f32 = 2.0;

/// Surprises that come within this many seconds of one another are uneven strides.
const WARY: f32 = 0.25;

/// How fast roughness is forgotten, in 1/s.
const FORGETTING: f32 = 1.0;

/// What stands still and seems slower than this, in m/s, is at rest.
const STILL: f32 = 1e-5;

/// Strides are counted up to this.
const MANY: f32 = 1e6;

/// What is known of one motion, in m and s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gauge {
    /// How far the smoothed place is behind the one that was seen.
    pub behind: Vec3,
    reported: Option<Report>,
    /// The velocity and the acceleration beyond those reported.
    rate: Vec3,
    gain: Vec3,
    /// How far the last stride was from the expected one.
    miss: Vec3,
    /// That miss was the other way from the one before.
    swung: bool,
    /// By how much strides have lately wavered.
    roughness: f32,
    /// The time for which a further surprise would not be the first.
    wary_for: f32,
    /// How many strides the filter has seen since it began.
    strides: f32,
}

/// The engine's word on a motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Report {
    velocity: Vec3,
    /// The last step's acceleration.
    change: Vec3,
    /// The lesser of the last two steps' accelerations, so that a blow is none.
    acceleration: Vec3,
}

impl Gauge {
    pub fn new(reported: Option<Vec3>) -> Self {
        Self {
            reported: reported.map(|velocity| Report {
                velocity,
                ..Report::default()
            }),
            // With a report, the rest is known to be nothing until it shows.
            strides: if reported.is_some() { MANY } else { 0.0 },
            ..Self::default()
        }
    }

    pub fn is_measured(&self) -> bool {
        self.strides > 0.0
    }

    pub fn velocity(&self) -> Vec3 {
        self.rate + self.reported.unwrap_or_default().velocity
    }

    pub fn acceleration(&self) -> Vec3 {
        self.gain + self.reported.unwrap_or_default().acceleration
    }

    /// Takes in a step of `dt`, whose `stride` may be off by `rounding`.
    pub fn follow(&mut self, stride: Vec3, reported: Option<Vec3>, rounding: f32, dt: f32) {
        self.hear(reported, dt);
        let rest = match reported.map(|velocity| stride - velocity * dt) {
            Some(rest) if rest.length() <= rounding => Vec3::ZERO,
            rest => rest.unwrap_or(stride),
        };
        self.measure(rest, rounding, dt);
        if rest == Vec3::ZERO && self.rate.length() + self.gain.length() * QUICKEST < STILL {
            (self.behind, self.rate, self.gain) = Default::default();
        }
    }

    fn hear(&mut self, reported: Option<Vec3>, dt: f32) {
        if reported.is_some() != self.reported.is_some() {
            // Freezing or thawing a body changes who tells of its motion, and not the motion.
            let rate = reported.map_or(self.velocity(), |_| Vec3::ZERO);
            *self = Self {
                rate,
                strides: MANY,
                ..Self::new(reported)
            };
        } else if let Some((report, velocity)) = self.reported.as_mut().zip(reported) {
            let (change, former) = ((velocity - report.velocity) / dt, report.change);
            let lesser = change.length_squared() < former.length_squared();
            *report = Report {
                velocity,
                change,
                acceleration: if lesser { change } else { former },
            };
        }
    }

    fn measure(&mut self, stride: Vec3, rounding: f32, dt: f32) {
        self.rate += self.gain * dt;
        let miss = stride - self.rate * dt;
        let (size, former) = (miss.length(), std::mem::replace(&mut self.miss, miss));
        let wary = self.wary_for > 0.0;
        self.wary_for = (self.wary_for - dt).max(0.0);
        self.roughness /= 1.0 + FORGETTING * dt;
        let expected = size <= SUDDEN * dt + rounding + 2.0 * self.roughness;
        if expected || !self.is_measured() && size < JUMP * dt {
            let swung = miss.dot(former) < 0.0;
            if std::mem::replace(&mut self.swung, swung) && swung {
                let swing = size.max(former.length());
                self.roughness = self
                    .roughness
                    .max(swing.min(4.0 * size.min(former.length())));
            }
            return self.filter(miss, dt);
        }
        self.wary_for = WARY;
        if wary && miss.distance(former) < 0.1 * size {
            // Two like strides are a new speed.
            (self.behind, self.rate, self.gain) = (Vec3::ZERO, stride / dt, Vec3::ZERO);
            self.miss = Vec3::ZERO;
        } else if wary && size < JUMP * dt {
            (self.behind, self.gain) = Default::default();
            (self.roughness, self.strides) = (size, 1.0);
        }
    }

    fn filter(&mut self, miss: Vec3, dt: f32) {
        let time = (self.roughness / NOISE).sqrt().clamp(QUICKEST, SLOWEST);
        let kept = (-dt / time).exp();
        let taken = 1.0 - kept;
        // Until it has seen enough, a straight line through all of it does better.
        self.strides = (self.strides + 1.0).min(MANY);
        let points = self.strides + 1.0;
        let fit = 1.0 / (points * (points + 1.0));
        let to_place = (1.0 - kept.powi(3)).max((4.0 * points - 2.0) * fit);
        let to_rate = taken * taken * (1.0 + 2.0 * kept);

        let gap = self.behind + miss;
        self.behind = gap * (1.0 - to_place);
        self.rate += gap * (to_rate.max(6.0 * fit) / dt);
        if to_rate > 6.0 * fit {
            self.gain += gap * (taken.powi(3) / (dt * dt));
        }
    }
}
