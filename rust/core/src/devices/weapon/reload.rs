//! Fire timing.

use super::settings::FASTEST_FIRE;
use super::{Supply, SupplySettings};
use crate::property::*;

/// A shot due this close to the end of a step, in reloads, belongs to the next. It absorbs the
/// rounding of `dt`.
const MARGIN: f64 = 1e-4;

/// Bounds the work in a very long step.
const MOST_RELOADS_PER_STEP: f64 = 256.0;

/// The most calls of `fire()` in one frame that count.
const LONGEST_BURST: u32 = 1024;

record! {
    /// What changes in a weapon during play.
    #[derive(Copy)]
    pub struct WeaponState {
        /// Holds the trigger. A [ShipTurret] above with [member ShipTurret.auto_fire], or else a [PilotSeat] on the body, sets this.
        firing: bool = false, INPUT;
        /// The trigger is pulled for the next step only.
        pulled: bool = false, STATE.sent(false).written();
        /// The shots that several calls of `fire()` in one frame have yet to get.
        burst: u32 = 0, STATE.sent(false).written().within(0.0, LONGEST_BURST as f64).sparse();
        /// The share of a reload still to go. As a share, it follows a change of rate at once.
        reload: f64 = 0.0, STATE.share().sent(false);
        /// How often it has fired. A replica fires by this count, and spread is drawn by it.
        shots: u32 = 0, STATE.total().sparse();
    }
    includes {
        supply: Supply,
    }
}

impl WeaponState {
    /// Follows the `count`th call of `fire()` in one frame.
    pub fn pull(&mut self, count: u32) {
        self.pulled = count <= 1;
        if !self.pulled {
            self.burst = self.burst.max(count.min(LONGEST_BURST));
        }
    }

    /// When a held trigger would next fire, in reloads from the start of a step of `dt`, if that
    /// is within the step. The supply is as of `now` seconds into it.
    fn due(&self, limits: &SupplySettings, rate: f32, (now, dt): (f64, f32)) -> Option<f64> {
        let (reloads, wait) = (reloads(rate, dt), self.supply.wait(limits));
        let due = match wait > 0.0 {
            true => self.reload.max((now + wait) / f64::from(dt) * reloads),
            false => self.reload,
        };
        (reloads > 0.0 && (due <= 0.0 || due < reloads - MARGIN)).then_some(due)
    }

    /// The seconds into a step of `dt` at which a held trigger would fire, at `rate` shots per second.
    pub fn delay(mut self, limits: &SupplySettings, rate: f32, dt: f32) -> Option<f32> {
        self.supply.settle(limits);
        let due = self.due(limits, rate, (0.0, dt))?;
        Some((due / reloads(rate, dt)) as f32 * dt)
    }

    /// Moves on by a step, calling `fire` with each shot's delay from the step's start, in s, and
    /// with the number of those before it.
    pub fn advance(
        &mut self,
        limits: &SupplySettings,
        rate: f32,
        dt: f32,
        mut fire: impl FnMut(f32, u32),
    ) {
        let (reloads, mut now) = (reloads(rate, dt), 0.0);
        let mut pulled = std::mem::take(&mut self.pulled);
        self.reload = self.reload.clamp(0.0, 1.0);
        self.supply.settle(limits);
        loop {
            // A burst does not outlast its magazine, or wait for the barrel to cool.
            self.burst *= u32::from(self.supply.wait(limits) == 0.0 && reloads > 0.0);
            let wanted = std::mem::take(&mut pulled) || self.firing || self.burst > 0;
            let Some(due) = self.due(limits, rate, (now, dt)).filter(|_| wanted) else {
                break;
            };
            let then = std::mem::replace(&mut now, due / reloads * f64::from(dt));
            self.supply.pass(limits, now - then);
            self.supply.spend(limits);
            fire((due / reloads) as f32 * dt, self.shots);
            (self.reload, self.burst) = (due + 1.0, self.burst.saturating_sub(1));
            self.shots = self.shots.wrapping_add(1);
        }
        self.supply.pass(limits, f64::from(dt) - now);
        self.reload = (self.reload - reloads).max(0.0);
    }

    /// Whether further steps would change nothing.
    pub fn is_idle(&self, limits: &SupplySettings) -> bool {
        let is_triggered = self.firing || self.pulled || self.burst > 0;
        !is_triggered && self.reload <= 0.0 && self.supply.is_idle(limits)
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
            state.advance(&Default::default(), rate, dt, |delay, _| {
                times.push(step as f32 * dt + delay)
            });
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
        state.advance(&Default::default(), 10.0, 5.0, |_, _| shots += 1);
        state.firing = true;
        state.advance(&Default::default(), 10.0, 0.05, |_, _| shots += 1);
        assert_eq!(shots, 1);
    }

    #[test]
    fn extreme_rates_fire_nothing_or_the_most_allowed() {
        assert!(shot_times(0.0, 60, 1, |s| s.firing = true).is_empty());
        assert_eq!(shot_times(1e-20, 60, 1, |s| s.firing = true).len(), 1);
        assert_eq!(shot_times(1e30, 60, 1, |s| s.firing = true).len(), 1000);
    }
}
