//! Fire timing.

use super::settings::FASTEST_FIRE;
use crate::property::*;

/// A shot due this close to the end of a step, in reloads, belongs to the next. It absorbs the
/// rounding of `dt`.
const MARGIN: f64 = 1e-4;

/// Bounds the work in a very long step.
const MOST_RELOADS_PER_STEP: f64 = 256.0;

record! {
    /// What changes in a weapon during play.
    #[derive(Copy)]
    pub struct WeaponState {
        /// Holds the trigger. A [ShipTurret] above with [member ShipTurret.auto_fire], or else a [PilotSeat] on the body, sets this.
        firing: bool = false, INPUT;
        /// The trigger is pulled for the next step only.
        pulled: bool = false, STATE.sent(false).written();
        /// The share of a reload still to go. As a share, it follows a change of rate at once.
        reload: f64 = 0.0, STATE.share().sent(false);
        /// The shots fired so far, by which a replica knows of one that came between two packets.
        shots: u32 = 0, STATE.saved(Saved::Never);
    }
}

impl WeaponState {
    /// Whether a held trigger would fire within a step of `dt`, at `rate` shots per second.
    pub fn is_due(&self, rate: f32, dt: f32) -> bool {
        let reloads = reloads(rate, dt);
        reloads > 0.0 && (self.reload <= 0.0 || self.reload < reloads - MARGIN)
    }

    /// The seconds into such a step at which it would.
    pub fn delay(&self, rate: f32, dt: f32) -> Option<f32> {
        (self.is_due(rate, dt)).then(|| (self.reload / reloads(rate, dt)) as f32 * dt)
    }

    /// Moves on by a step, calling `fire` with each shot's delay from the step's start, in s.
    pub fn advance(&mut self, rate: f32, dt: f32, mut fire: impl FnMut(f32)) {
        let reloads = reloads(rate, dt);
        let mut pulled = std::mem::take(&mut self.pulled);
        self.reload = self.reload.clamp(0.0, 1.0);
        while (std::mem::take(&mut pulled) || self.firing) && self.is_due(rate, dt) {
            fire((self.reload / reloads) as f32 * dt);
            self.reload += 1.0;
            self.shots = self.shots.wrapping_add(1);
        }
        self.reload = (self.reload - reloads).max(0.0);
    }

    /// Whether further steps would change nothing.
    pub fn is_idle(&self) -> bool {
        !self.firing && !self.pulled && self.reload <= 0.0
    }
}

fn reloads(rate: f32, dt: f32) -> f64 {
    (f64::from(rate.min(FASTEST_FIRE)) * f64::from(dt)).min(MOST_RELOADS_PER_STEP)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shot_times(rate: f32, hz: u32, seconds: u32, trigger: fn(&mut WeaponState)) -> Vec<f32> {
        let (mut state, mut times, dt) = (WeaponState::default(), Vec::new(), 1.0 / hz as f32);
        for step in 0..hz * seconds {
            trigger(&mut state);
            state.advance(rate, dt, |delay| times.push(step as f32 * dt + delay));
        }
        times
    }

    #[test]
    fn shots_leave_at_the_same_instants_at_any_tick_rate() {
        for hz in [7, 30, 60, 240] {
            for rate in [0.5, 7.0, 45.0, 500.0] {
                let times = shot_times(rate, hz, 2, |state| state.firing = true);
                assert_eq!(times.len(), (rate * 2.0) as usize, "{rate}/s at {hz} Hz");
                for (shot, time) in times.into_iter().enumerate() {
                    assert!((time - shot as f32 / rate).abs() < 1e-3);
                }
            }
        }
    }

    #[test]
    fn pulling_the_trigger_every_step_is_no_faster_than_holding_it() {
        assert_eq!(shot_times(7.0, 60, 2, |s| s.pulled = true).len(), 14);
        assert_eq!(shot_times(500.0, 60, 2, |s| s.pulled = true).len(), 120);
    }

    #[test]
    fn a_rest_saves_up_no_shots() {
        let (mut state, mut shots) = (WeaponState::default(), 0);
        state.advance(10.0, 5.0, |_| shots += 1);
        state.firing = true;
        state.advance(10.0, 0.05, |_| shots += 1);
        assert_eq!(shots, 1);
    }

    #[test]
    fn extreme_rates_fire_nothing_or_the_most_allowed() {
        assert!(shot_times(0.0, 60, 1, |s| s.firing = true).is_empty());
        assert_eq!(shot_times(1e-20, 60, 1, |s| s.firing = true).len(), 1);
        assert_eq!(shot_times(1e30, 60, 1, |s| s.firing = true).len(), 1000);
    }
}
