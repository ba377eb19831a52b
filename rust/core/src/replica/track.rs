//! Turning samples that come late, unevenly or not at all into smooth motion.

use std::collections::VecDeque;

use glam::{Quat, Vec3};

use super::Sample;

/// How long a replica coasts past its newest sample before it stops, in s.
const LONGEST_COAST: f32 = 0.25;

/// A clock that is off by more than this, in s, is set instead of steered.
const LARGEST_DRIFT: f64 = 0.5;

/// How fast the clock's error is taken out, in 1/s. More would turn jitter into changes of speed.
const STEERING: f64 = 1.0;

/// How fast a wrong guess fades, in 1/s.
const FADE: f32 = 10.0;

/// A sample this much older than the newest, in s, comes from a clock that has started again.
const RESTART: f64 = 2.0;

/// Bounds what piles up in a paused game.
const MOST_SAMPLES: usize = 1024;

/// What a replica shows in one step.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// Its pose and velocities.
    pub sample: Sample,
    /// It did not fly here from the last step's pose.
    pub jumped: bool,
}

pub(super) struct Track {
    /// In order of time, and before `newest`.
    earlier: VecDeque<Sample>,
    newest: Sample,
    /// Since `newest` arrived, in s.
    age: f32,
    /// The last step's pose without the error. Its time is the playback clock.
    played: Option<Sample>,
    /// What is left of wrong guesses.
    error: (Vec3, Quat),
    /// The time that is to be expected between samples, where that is long, in s.
    pub gap: f32,
    /// How far the playback is ahead of the samples, if at all, in s.
    lead: f32,
}

impl Track {
    pub fn new(first: Sample) -> Self {
        Self {
            earlier: VecDeque::new(),
            newest: first,
            age: 0.0,
            played: None,
            error: Default::default(),
            gap: 0.0,
            lead: 0.0,
        }
    }

    /// A track for a body that is at `present` already, and so falls behind gradually.
    pub fn continuing(present: Sample) -> Self {
        Self {
            played: Some(present),
            ..Self::new(present)
        }
    }

    pub fn add(&mut self, sample: Sample) {
        if sample.time < self.newest.time - RESTART {
            *self = Self::new(sample);
        } else if sample.time > self.newest.time {
            self.earlier.push_back(self.newest);
            (self.newest, self.age) = (sample, 0.0);
        } else if sample.time == self.newest.time {
            self.newest = sample;
        } else if let Err(index) = self
            .earlier
            .binary_search_by(|known| known.time.total_cmp(&sample.time))
        {
            self.earlier.insert(index, sample);
        }
        if self.earlier.len() > MOST_SAMPLES {
            self.earlier.pop_front();
        }
    }

    /// The best guess at the authority's body now.
    pub fn present(&self) -> Sample {
        Sample {
            time: self.newest.time + f64::from(self.age),
            ..self.newest.ahead(self.age.min(self.longest_coast()))
        }
    }

    fn longest_coast(&self) -> f32 {
        LONGEST_COAST + 2.0 * self.gap + self.lead
    }

    /// Has the playback glide back from `actual`, where the body has got to by itself.
    pub fn displace(&mut self, actual: &Sample, dt: f32) {
        let played = self.played.map(|it| it.ahead(dt));
        if let Some(played) = played.filter(|it| !it.is_teleported_to(actual, 1.0)) {
            let twist = (actual.rotation * played.rotation.inverse()).normalize();
            self.error = (actual.position - played.position, twist);
        }
    }

    /// Moves on by a step.
    pub fn advance(&mut self, delay: f32, dt: f32) -> Shown {
        let due = self.newest.time + f64::from(self.age - delay);
        (self.age, self.lead) = (self.age + dt, (-delay).max(0.0));
        let Some(last) = self.played else {
            let sample = self.at(due);
            self.played = Some(sample);
            return Shown {
                sample,
                jumped: true,
            };
        };
        let step = f64::from(dt);
        let drift = due - (last.time + step);
        let start = match drift.abs() > LARGEST_DRIFT {
            true => due - step,
            false => last.time,
        };
        let pace = 1.0 + STEERING * (due - (start + step));
        let (revised, played) = (self.at(start), self.at(start + step * pace));
        let jumped = last.is_teleported_to(&revised, LARGEST_DRIFT as f32)
            || revised.is_teleported_to(&played, dt);

        // New samples can change where the body was. It starts from where it was shown instead.
        let (offset, twist) = self.error;
        let kept = if jumped { 0.0 } else { (-FADE * dt).exp() };
        let offset = (offset + (last.position - revised.position)) * kept;
        let twist = (twist * last.rotation * revised.rotation.inverse()).normalize();
        let twist = Quat::IDENTITY.slerp(twist, kept);
        let mut sample = played;
        self.error = Default::default();
        if offset.length() > 1e-4 || twist.xyz().length() > 1e-5 {
            self.error = (offset, twist);
            sample.position += offset;
            sample.rotation = (twist * sample.rotation).normalize();
        }

        self.played = Some(played);
        while self
            .earlier
            .get(1)
            .is_some_and(|next| next.time <= played.time)
        {
            self.earlier.pop_front();
        }
        Shown { sample, jumped }
    }

    fn at(&self, time: f64) -> Sample {
        let beyond = (time - self.newest.time) as f32;
        let index = self.earlier.partition_point(|known| known.time <= time);
        let next = self.earlier.get(index).unwrap_or(&self.newest);
        let sample = match index.checked_sub(1) {
            _ if beyond > self.longest_coast() => Sample {
                velocity: Vec3::ZERO,
                spin: Vec3::ZERO,
                ..self.newest.ahead(self.longest_coast())
            },
            _ if beyond >= 0.0 => self.newest.ahead(beyond),
            Some(before) => self.earlier[before].toward(next, time),
            None => *next,
        };
        Sample { time, ..sample }
    }
}
