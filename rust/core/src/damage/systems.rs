//! A ship's shield, its boost, and the power that its systems share.

use serde::{Deserialize, Serialize};

use super::{LARGEST, Pool};
use crate::power::DrivePower;

/// One shield that covers every part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShieldSettings {
    /// The damage that it can take.
    pub max: f64,
    /// The share of each hit that it takes.
    pub absorption: f64,
    /// Per second.
    pub recharge_rate: f64,
    /// From a hit to the start of recharging, in s.
    pub recharge_delay: f64,
}

impl Default for ShieldSettings {
    fn default() -> Self {
        Self {
            max: 0.0,
            absorption: 1.0,
            recharge_rate: 0.0,
            recharge_delay: 1.0,
        }
    }
}

/// Extra thrust and speed, from a pool that runs out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoostSettings {
    /// The size of the pool.
    pub max: f64,
    /// Multiplies thrust and speed limits.
    pub factor: f64,
    /// Per second of boosting.
    pub drain_rate: f64,
    /// Per second otherwise.
    pub recharge_rate: f64,
    /// How long an emptied pool is locked, in s.
    pub cooldown: f64,
}

impl Default for BoostSettings {
    fn default() -> Self {
        Self {
            max: 100.0,
            factor: 2.0,
            drain_rate: 25.0,
            recharge_rate: 10.0,
            cooldown: 2.0,
        }
    }
}

/// The weights by which power is shared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PowerRouting {
    /// On thrust.
    pub engines: f64,
    /// On the shield's recharge.
    pub shields: f64,
    /// On the rate of fire.
    pub weapons: f64,
}

impl Default for PowerRouting {
    fn default() -> Self {
        Self {
            engines: 1.0,
            shields: 1.0,
            weapons: 1.0,
        }
    }
}

impl PowerRouting {
    /// The weights divided by their mean. Three zeros are equal weights too.
    pub fn factors(self) -> Self {
        let mean = (self.engines + self.shields + self.weapons) / 3.0;
        if mean <= 0.0 {
            return Self::default();
        }
        Self {
            engines: self.engines / mean,
            shields: self.shields / mean,
            weapons: self.weapons / mean,
        }
    }
}

/// All of the systems that changes in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SystemsState {
    /// What is left of the shield.
    pub shield: Pool,
    /// Until the shield recharges, in s.
    pub shield_wait: f64,
    /// What is left of the boost.
    pub boost: Pool,
    /// Until the boost can be used again, in s.
    pub boost_wait: f64,
    /// The pilot asks for boost.
    pub boosting: bool,
    /// The last step was boosted.
    pub boosted: bool,
    /// How power is shared.
    pub power: PowerRouting,
}

/// A ship's systems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Systems {
    /// The shield's tuning.
    pub shield: ShieldSettings,
    /// The boost's tuning.
    pub boost: BoostSettings,
    /// The live state.
    pub state: SystemsState,
}

impl Systems {
    /// Less time or boost than this is the rounding of earlier steps.
    const CRUMB: f64 = 1e-5;

    /// Brings the settings and the weights into range.
    pub fn clamp(&mut self) {
        let (shield, boost, power) = (&mut self.shield, &mut self.boost, &mut self.state.power);
        for amount in [
            &mut shield.max,
            &mut shield.recharge_rate,
            &mut shield.recharge_delay,
            &mut boost.max,
            &mut boost.drain_rate,
            &mut boost.recharge_rate,
            &mut boost.cooldown,
            &mut power.engines,
            &mut power.shields,
            &mut power.weapons,
        ] {
            *amount = amount.clamp(0.0, LARGEST);
        }
        shield.absorption = shield.absorption.clamp(0.0, 1.0);
        boost.factor = boost.factor.clamp(0.0, 100.0);
    }

    /// Forgets what the pools hold beyond their maxima.
    pub fn spill(&mut self) {
        self.state.shield.spill(self.shield.max);
        self.state.boost.spill(self.boost.max);
    }

    /// What is left of the shield.
    pub fn shield_left(&self) -> f64 {
        self.state.shield.level(self.shield.max)
    }

    /// What is left of the boost.
    pub fn boost_left(&self) -> f64 {
        self.state.boost.level(self.boost.max)
    }

    /// Puts the shield in the way of a hit, and returns what gets through.
    pub fn absorb(&mut self, amount: f64) -> f64 {
        let (shield, state) = (&self.shield, &mut self.state);
        state.shield_wait = shield.recharge_delay;
        amount - state.shield.take(amount * shield.absorption, shield.max)
    }

    /// Recharges and drains for `dt` seconds.
    pub fn step(&mut self, dt: f64) {
        let (shield, boost, state) = (&self.shield, &self.boost, &mut self.state);
        let charging = (dt - state.shield_wait).max(0.0);
        state.shield_wait = (state.shield_wait - dt).max(0.0);
        let rate = shield.recharge_rate * state.power.factors().shields;
        state.shield.fill(rate * charging, shield.max);

        let crumb = Self::CRUMB * boost.max;
        state.boosted =
            state.boosting && state.boost_wait < Self::CRUMB && state.boost.level(boost.max) > 0.0;
        state.boost_wait = (state.boost_wait - dt).max(0.0);
        if state.boosted {
            state.boost.take(boost.drain_rate * dt, boost.max);
            if state.boost.level(boost.max) < crumb {
                state.boost.set(0.0);
                state.boost_wait = boost.cooldown;
            }
        } else {
            state.boost.fill(boost.recharge_rate * dt, boost.max);
        }
    }

    /// The factors on the ship's drives.
    pub fn drive_power(&self) -> DrivePower {
        let boost = if self.state.boosted {
            self.boost.factor
        } else {
            1.0
        };
        DrivePower {
            thrust: (boost * self.state.power.factors().engines) as f32,
            speed: boost as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean weight is 4, so the factors are ¼, ¾ and 2.
    fn routed() -> Systems {
        let mut systems = Systems::default();
        systems.state.power = PowerRouting {
            engines: 1.0,
            shields: 3.0,
            weapons: 8.0,
        };
        systems
    }

    #[test]
    fn power_is_shared_about_the_mean_weight() {
        let PowerRouting {
            engines,
            shields,
            weapons,
        } = routed().state.power.factors();
        assert_eq!([engines, shields, weapons], [0.25, 0.75, 2.0]);
    }

    #[test]
    fn a_shield_waits_out_its_delay_and_recharges_at_its_share_of_power() {
        let mut systems = routed();
        (systems.shield.max, systems.shield.recharge_rate) = (100.0, 8.0);
        systems.absorb(50.0);
        // 6 per second, from 1 s after the hit.
        for expected in [50.0, 53.0, 57.5] {
            systems.step(0.75);
            assert_eq!(systems.shield_left(), expected);
        }
    }

    #[test]
    fn a_boost_drains_locks_and_comes_back() {
        let mut systems = routed();
        let mut run = |boosting, steps| {
            systems.state.boosting = boosting;
            (0..steps).for_each(|_| systems.step(0.5));
            let power = systems.drive_power();
            (systems.boost_left(), power.thrust, power.speed)
        };
        assert_eq!(run(false, 1), (100.0, 0.25, 1.0));
        assert_eq!(run(true, 1), (87.5, 0.5, 2.0));
        assert_eq!(run(true, 7), (0.0, 0.5, 2.0));
        assert_eq!(run(true, 4), (20.0, 0.25, 1.0));
        assert_eq!(run(true, 1), (7.5, 0.5, 2.0));
    }

    #[test]
    fn only_a_crumb_of_boost_counts_as_empty() {
        for (left, cooldown) in [(1e-4, 2.0), (0.1, 0.0)] {
            let mut systems = Systems::default();
            systems.state.boosting = true;
            systems.state.boost.set(25.0 + left);
            systems.step(1.0);
            assert_eq!(systems.state.boost_wait, cooldown);
        }
    }

    #[test]
    fn settings_are_brought_into_range() {
        let mut systems = Systems::default();
        (systems.shield.absorption, systems.boost.max) = (3.0, -1.0);
        systems.clamp();
        assert_eq!((systems.shield.absorption, systems.boost.max), (1.0, 0.0));
    }
}
