//! A pilot's inputs as they wait on the authority.
//!
//! Exactly one is played in each tick, whatever the pilot sends and however fast its clock runs.

use std::collections::BTreeMap;

use super::Input;
use crate::ship::Ship;

/// The ticks that wait when a pilot starts, before anything is known of the line.
const RESERVE: i64 = 4;

/// The fewest that are to wait on a steady line. Two packets in a row may be lost.
const LEAST_RESERVE: f32 = 2.25;

/// A pilot that is further ahead than this many seconds is skipped to.
const LONGEST_WAIT: f32 = 0.3;

/// One whose inputs come too late for this many seconds is waited for.
const LONGEST_LATENESS: f32 = 0.15;

/// After this many seconds with no input, the controls are centred.
const LONGEST_SILENCE: f32 = 0.25;

/// The most inputs that are kept.
const MOST_WAITING: usize = 128;

/// The inputs that have come and are yet to be played.
#[derive(Default)]
pub struct Queue {
    /// By tick, each with the moment that the pilot saw.
    waiting: BTreeMap<i64, (Input, f64)>,
    /// The tick to play next, once any has come.
    next: Option<i64>,
    /// The newest tick that has come, and whether one has since the last step.
    newest: (i64, bool),
    last: Input,
    /// How far behind the pilot's view was in the last input that was played, in s.
    lag: f32,
    /// In s.
    silence: f32,
    /// For how long inputs have been coming too late, in s.
    lateness: f32,
    /// The mean number of ticks in hand, and the mean deviation from that.
    reserve: (f32, f32),
}

impl Queue {
    /// Takes in the newest tick of a message, which the others go before.
    pub fn expect(&mut self, tick: u32) {
        let (tick, (newest, heard)) = (i64::from(tick), self.newest);
        // A much lower number is from a pilot that has started again.
        let restarted = tick < newest - MOST_WAITING as i64 && !heard;
        self.newest = (if restarted { tick } else { newest.max(tick) }, true);
        if self.next.is_none() || restarted {
            self.newest.0 = tick;
            self.waiting.clear();
            self.start_over();
        }
    }

    /// Whether there is any use for the input of this tick.
    pub fn wants(&self, tick: u32) -> bool {
        let tick = i64::from(tick);
        tick > self.newest.0 - MOST_WAITING as i64
            && self.next.is_some_and(|next| tick >= next)
            && !self.waiting.contains_key(&tick)
    }

    /// Takes in an input that it [wants](Self::wants).
    pub fn add(&mut self, tick: u32, input: Input, seen: f64) {
        self.waiting.insert(tick.into(), (input, seen));
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_first();
        }
    }

    /// Opens a step of `dt`, and returns the tick that it will play.
    pub fn align(&mut self, dt: f32) -> Option<u32> {
        let (heard, next) = (std::mem::take(&mut self.newest.1), self.next?);
        let ahead = (self.newest.0 - next) as f32;
        if ahead >= 0.0 {
            self.lateness = 0.0;
        } else if heard {
            self.lateness += dt;
        }
        if self.lateness > LONGEST_LATENESS || ahead > RESERVE as f32 + LONGEST_WAIT / dt {
            self.start_over();
        } else if self.silence < LONGEST_SILENCE {
            let (mean, spread) = &mut self.reserve;
            *spread += ((ahead - *mean).abs() - *spread) * 0.02;
            *mean += (ahead - *mean) * 0.1;
        }
        u32::try_from(self.next?).ok()
    }

    /// By how many ticks the inputs come earlier than they need to.
    pub fn surplus(&self) -> f32 {
        self.reserve.0 - LEAST_RESERVE - 3.0 * self.reserve.1
    }

    /// Gives `ship` its input for the step at `time`, and returns how far behind that the pilot's
    /// view was, in s.
    pub fn play(&mut self, ship: &mut Ship, time: f64, dt: f32) -> f32 {
        let due = self.next.and_then(|next| self.waiting.remove(&next));
        self.next = self.next.map(|it| it + 1);
        self.silence = (self.silence + dt) * f32::from(due.is_none());
        self.last = match due {
            Some((input, seen)) => {
                self.lag = (time - seen) as f32;
                input
            }
            None if self.silence > LONGEST_SILENCE => Input::default(),
            None => self.last.held(ship),
        };
        self.last.apply(ship);
        self.lag
    }

    fn start_over(&mut self) {
        let next = self.newest.0 - RESERVE;
        self.waiting.retain(|&tick, _| tick >= next);
        (self.next, self.lateness) = (Some(next), 0.0);
        self.reserve = (RESERVE as f32, 0.5);
    }
}
