//! A ship's shield, its boost, and the power that its systems share.

use crate::property::*;

use super::{LARGEST, Pool};
use crate::power::DrivePower;

const AMOUNT: Property = SETTING.within(0.0, LARGEST).templated();
const WEIGHT: Property = CONTROL.within(0.0, LARGEST).templated();

record! {
    /// One shield that covers every part.
    #[derive(Copy)]
    pub struct ShieldSettings {
        /// The damage that the shield can take. One shield covers every part.
        max: f64 = 0.0,
            AMOUNT.named("max_shield").group("Shield").templated_or("maxshieldhealth")
                .slider(0.0, 1000.0, 0.1);
        /// The share of each hit that the shield takes while it lasts.
        absorption: f64 = 1.0, AMOUNT.named("shield_absorption").group("Shield").share();
        /// How much shield comes back per second.
        recharge_rate: f64 = 0.0,
            AMOUNT.named("shield_recharge_rate").group("Shield")
                .subgroup("Recharge", "shield_recharge_").slider(0.0, 100.0, 0.1).unit("/s");
        /// The time from a hit until the shield recharges, in s.
        recharge_delay: f64 = 1.0,
            AMOUNT.named("shield_recharge_delay").group("Shield")
                .subgroup("Recharge", "shield_recharge_").slider(0.0, 10.0, 0.01).unit("s");
    }
}

record! {
    /// Extra thrust and speed, from a pool that runs out.
    #[derive(Copy)]
    pub struct BoostSettings {
        /// The size of the boost pool. 0 is a ship with no boost.
        max: f64 = 100.0,
            AMOUNT.named("max_boost").group("Boost").templated_or("maxboostpower")
                .slider(0.0, 1000.0, 0.1);
        /// Multiplies the drives' thrust and speed limits during a boost.
        factor: f64 = 2.0,
            AMOUNT.named("boost_factor").group("Boost").within(0.0, 100.0).slider(1.0, 10.0, 0.01);
        /// How much of the pool a second of boost uses.
        drain_rate: f64 = 25.0,
            AMOUNT.named("boost_drain_rate").group("Boost").slider(0.0, 100.0, 0.1).unit("/s");
        /// How much of the pool comes back per second without boost.
        recharge_rate: f64 = 10.0,
            AMOUNT.named("boost_recharge_rate").group("Boost").templated_or("boostpowerrate")
                .slider(0.0, 100.0, 0.1).unit("/s");
        /// How long the boost is locked once the pool has run out, in s.
        cooldown: f64 = 2.0,
            AMOUNT.named("boost_cooldown").group("Boost").slider(0.0, 10.0, 0.01).unit("s");
    }
}

record! {
    /// The weights by which power is shared.
    #[derive(Copy)]
    pub struct PowerRouting {
        /// The engines' weight. Divided by the mean of the three weights, it multiplies thrust.
        engines: f64 = 1.0, WEIGHT.named("engine_power").group("Power").slider(0.0, 3.0, 0.01);
        /// The shield's weight. Divided by the mean of the three, it multiplies the recharge rate.
        shields: f64 = 1.0, WEIGHT.named("shield_power").group("Power").slider(0.0, 3.0, 0.01);
        /// The weapons' weight. Divided by the mean of the three, it multiplies the rate of fire.
        weapons: f64 = 1.0, WEIGHT.named("weapon_power").group("Power").slider(0.0, 3.0, 0.01);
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

record! {
    /// All of the systems that changes in play.
    #[derive(Copy)]
    pub struct SystemsState {
        /// What is left of the shield. It starts full, and is not saved with the scene.
        shield: Pool = Pool::default(), LIVE.total().templated_at_start();
        /// Until the shield recharges, in s.
        shield_wait: f64 = 0.0, STATE.within(0.0, LARGEST);
        /// What is left of the pool. It starts full, and is not saved with the scene.
        boost: Pool = Pool::default(), LIVE.total();
        /// Until the boost can be used again, in s.
        boost_wait: f64 = 0.0, STATE.within(0.0, LARGEST);
        /// Asks for boost, held until changed. [method is_boost_active] says whether it is given.
        boosting: bool = false, INPUT.group("Boost");
        /// The last step was boosted.
        boosted: bool = false, STATE.named("boost_active");
    }
    includes {
        power: PowerRouting,
    }
}

record! {
    /// A ship's systems.
    #[derive(Copy)]
    pub struct Systems {}
    includes {
        shield: ShieldSettings,
        boost: BoostSettings,
        state: SystemsState,
    }
}

impl Systems {
    /// Less time or boost than this is the rounding of earlier steps.
    const CRUMB: f64 = 1e-5;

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
        systems.clamp_fields();
        assert_eq!((systems.shield.absorption, systems.boost.max), (1.0, 0.0));
    }
}
