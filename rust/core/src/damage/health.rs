//! Amounts that run down and fill up again.

use crate::property::*;

use super::LARGEST;

/// What is left of a shield, a boost or health. Until it is first changed it follows its
/// settings, so the order in which those are given does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pool(Option<f64>);

impl Pool {
    /// What is left in a pool that holds `max` and starts full.
    pub fn level(self, max: f64) -> f64 {
        self.0.unwrap_or(max).min(max)
    }

    /// Sets the level. What exceeds the maximum is kept out of sight until [`Self::spill`].
    pub fn set(&mut self, level: f64) {
        self.0 = Some(level.clamp(0.0, LARGEST));
    }

    /// Forgets what exceeds `max`.
    pub fn spill(&mut self, max: f64) {
        self.0 = self.0.map(|level| level.min(max));
    }

    /// Takes up to `amount`, and returns how much that was.
    pub fn take(&mut self, amount: f64, max: f64) -> f64 {
        let level = self.level(max);
        let taken = amount.min(level);
        if taken > 0.0 {
            self.set(level - taken);
        }
        taken
    }

    /// Adds `amount`, up to `max`.
    pub fn fill(&mut self, amount: f64, max: f64) {
        if self.level(max) < max {
            self.set((self.level(max) + amount).min(max));
        }
    }
}

impl Field for Pool {
    fn get(&self) -> Value {
        self.0.map_or(Value::Other, Value::Double)
    }

    fn admit(&self, value: Value, property: &Property) -> Result<Value, String> {
        property
            .quantity(&value)
            .map(|it| Value::Double(it.max(0.0)))
    }

    fn store(&mut self, value: Value) {
        self.0 = value.number();
    }
}

record! {
    /// The health of a part or a hull.
    #[derive(Copy)]
    pub struct Health {
        /// The health when whole.
        max: f64 = 100.0,
            SETTING.named("max_health").group("Health").within(1e-3, LARGEST).templated()
                .slider(0.001, 1000.0, 0.001);
        /// The health at the start. Negative is [member max_health].
        initial: f64 = -1.0,
            SETTING.named("initial_health").group("Health").within(-1.0, LARGEST)
                .slider(-1.0, 1000.0, 0.001);
        /// What is left. It is not saved with the scene. Writing it destroys and revives, on any peer.
        pool: Pool = Pool::default(), LIVE.named("health").total();
    }
    derived {
        /// Its destruction has been carried out.
        down: bool = false,
    }
}

impl Health {
    /// Less than this is the rounding of earlier hits, as a share of `max`.
    const CRUMB: f64 = 1e-13;

    /// What is left.
    pub fn level(&self) -> f64 {
        match self.pool.0 {
            None if self.initial >= 0.0 => self.initial.min(self.max),
            _ => self.pool.level(self.max),
        }
    }

    /// The share that is missing, from 0 when whole to 1 when destroyed.
    pub fn harm(&self) -> f64 {
        1.0 - self.level() / self.max
    }

    /// Loses up to `amount`, and returns how much that was.
    pub fn lose(&mut self, amount: f64) -> f64 {
        let level = self.level();
        if amount <= 0.0 {
            return 0.0;
        }
        let fatal = level - amount < Self::CRUMB * self.max;
        let lost = if fatal { level } else { amount };
        self.pool.set(level - lost);
        lost
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn health_starts_at_its_initial_level_and_a_negative_one_is_whole() {
        for (initial, level, harm) in [
            (-7.0, 80.0, 0.0),
            (0.0, 0.0, 1.0),
            (20.0, 20.0, 0.75),
            (90.0, 80.0, 0.0),
        ] {
            let mut health = Health {
                max: 80.0,
                initial,
                ..Health::default()
            };
            health.clamp_fields();
            assert_eq!((health.level(), health.harm()), (level, harm));
        }
    }

    #[test]
    fn equal_hits_that_add_up_to_the_whole_leave_no_crumb() {
        for hits in 1..50 {
            let mut health = Health {
                max: 1e6,
                ..Health::default()
            };
            for _ in 0..hits {
                assert!(health.level() > 0.0);
                health.lose(1e6 / f64::from(hits));
            }
            assert_eq!(health.level(), 0.0, "after {hits} hits");
        }
    }
}
