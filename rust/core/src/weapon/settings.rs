//! What a gun fires.

use serde::{Deserialize, Serialize};

use crate::preset::Settings;

/// The highest rate of fire, in shots per second, whatever the ship's power.
pub(super) const FASTEST_FIRE: f32 = 1000.0;

/// The slowest projectile, in m/s. It bounds how long a shot lives.
const SLOWEST_SHOT: f32 = 0.1;

/// A weapon's tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponSettings {
    /// Per shot.
    pub damage: f32,
    /// In shots per second.
    pub fire_rate: f32,
    /// In m, as seen from the ship that fired.
    pub max_range: f32,
    /// In m/s. 0 is a beam, which arrives at once.
    pub projectile_speed: f32,
    /// The thickness at which a shot is drawn, in m.
    pub shot_size: f32,
}

impl Default for WeaponSettings {
    fn default() -> Self {
        Self {
            damage: 10.0,
            fire_rate: 5.0,
            max_range: 400.0,
            projectile_speed: 300.0,
            shot_size: 0.3,
        }
    }
}

impl Settings for WeaponSettings {
    fn clamp(&mut self) {
        self.damage = self.damage.clamp(0.0, 1e12);
        self.fire_rate = self.fire_rate.clamp(0.0, FASTEST_FIRE);
        self.max_range = self.max_range.clamp(0.0, 1e5);
        self.projectile_speed = if self.projectile_speed > 0.0 {
            self.projectile_speed.clamp(SLOWEST_SHOT, 1e6)
        } else {
            0.0
        };
        self.shot_size = self.shot_size.clamp(0.0, 100.0);
    }
}
