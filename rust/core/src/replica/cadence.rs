//! When things are sent.

use crate::formats::wire::Tag;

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

/// A step of the clock that all ships share, so that those of one rate share their packets too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    /// In s.
    pub time: f64,
    /// Its length, in s.
    pub dt: f32,
}

/// What a peer is sent of a ship in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Due {
    /// Its motion and its changes.
    pub motion: bool,
    /// The fields that keep changing.
    pub gauges: bool,
}

impl Beat {
    /// The time between the samples of a distant ship, in s.
    pub const DISTANT_GAP: f32 = 0.5;

    /// That between the readings of a field that keeps changing.
    pub const GAUGE_GAP: f32 = 0.1;

    /// If this is one of `rate` steps in each second, how many came before it.
    pub fn count(&self, rate: f32) -> Option<u64> {
        let dt = f64::from(self.dt);
        let rate = f64::from(rate).min(1.0 / dt);
        // Half a step keeps the rounding of the clock away from the boundary.
        let at = |time: f64| (time * rate).floor();
        let now = at(self.time + 0.5 * dt);
        (now != at(self.time - 0.5 * dt)).then_some(now as u64)
    }

    /// What is due of a ship that is sent at `rate`. Ships take turns at what is sent less often.
    pub fn due(&self, rate: f32, tag: Tag, distant: bool) -> Due {
        let Some(count) = self.count(rate) else {
            return Due::default();
        };
        let every = |gap: f32| (gap * rate.min(1.0 / self.dt)).round().max(1.0) as u64;
        let (motion, gauges) = match distant {
            true => (every(Self::DISTANT_GAP), 4 * every(Self::DISTANT_GAP)),
            false => (1, every(Self::GAUGE_GAP)),
        };
        let turn = count.wrapping_add(tag.into());
        Due {
            motion: turn.is_multiple_of(motion),
            gauges: turn.is_multiple_of(gauges),
        }
    }
}
