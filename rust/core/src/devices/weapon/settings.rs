//! What a gun fires.

use crate::property::*;

/// The highest rate of fire, in shots per second, whatever the ship's power.
pub(super) const FASTEST_FIRE: f32 = 1000.0;

/// The slowest projectile, in m/s. It bounds how long a shot lives.
pub(super) const SLOWEST_SHOT: f32 = 0.1;

record! {
    /// A weapon's tuning.
    #[derive(Copy)]
    pub struct WeaponSettings {
        /// The damage of one shot.
        damage: f32 = 10.0, SETTING.within(0.0, 1e12).templated().slider(0.0, 200.0, 0.1);
        /// Shots per second, up to 1000. The ship's weapon power multiplies it.
        fire_rate: f32 = 5.0,
            SETTING.within(0.0, FASTEST_FIRE as f64).templated().slider(0.0, 50.0, 0.01).unit("/s");
        /// How far a shot flies, in m, as seen from a ship that holds its course.
        max_range: f32 = 400.0,
            SETTING.group("Shots").within(0.0, 1e5).templated().slider(0.0, 2000.0, 0.1).unit("m");
        /// The speed of a shot, in m/s, on top of the ship's own. 0 makes it a beam, which hits at once.
        projectile_speed: f32 = 300.0,
            SETTING.group("Shots").within(0.0, 1e6).templated().slider(0.0, 2000.0, 0.1)
                .unit("m/s");
        /// The physics layers of the bodies that shots hit.
        collision_mask: u32 = u32::MAX, SETTING.group("Shots").layers();
        /// The colour of a shot and of its impact.
        shot_color: [f32; 4] = [1.0, 0.45, 0.1, 1.0], SETTING.group("Shots").templated();
        /// How thick a shot is drawn, in m. It is for looks only, and 0 draws nothing.
        shot_size: f32 = 0.3,
            SETTING.group("Shots").within(0.0, 100.0).templated().slider(0.0, 3.0, 0.01).unit("m");
    }
}
