//! What a gun fires.

use std::f64::consts::PI;

use super::SupplySettings;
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
        /// The fire key of a [PilotSeat] fires it. Switch this off for a weapon that a script
        /// fires, or that is not the one selected.
        seat_fires: bool = true, SETTING.templated();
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
        /// The most that a shot strays from the barrel, in rad. Shots fall evenly over that cone.
        spread: f32 = 0.0,
            SETTING.group("Spread").within(0.0, PI).angular().templated().slider(0.0, 180.0, 0.01);
        /// How many shots leave at each firing, as from a shotgun. Each does the whole [member damage].
        shots_per_fire: i64 = 1,
            SETTING.group("Spread").within(1.0, 64.0).templated().slider(1.0, 64.0, 1.0);
        /// Picks the pattern of [member spread]: the same seed gives the same shots, on every peer.
        /// The weapons of one body draw different patterns from the same seed.
        random_seed: i64 = 0, SETTING.group("Spread").templated();
        /// The push that a shot gives a loose body at the point that it hits, in N·s.
        impulse: f32 = 0.0,
            SETTING.group("Impact").within(0.0, 1e12).templated().slider(0.0, 1000.0, 0.1)
                .unit("N·s");
        /// Above 0, a shot explodes where it hits. Its [member damage] and [member impulse] fall
        /// evenly to nothing at this distance, in m. Its own ship feels neither.
        blast_radius: f32 = 0.0,
            SETTING.group("Impact").within(0.0, 1e5).templated().slider(0.0, 50.0, 0.1).unit("m");
        /// Off, ships of its own team stop its shots unharmed, and feel none of its blasts.
        friendly_fire: bool = true, SETTING.group("Impact").templated();
        /// Shots also stop at the [Area3D]s of [member collision_mask] that they enter, such as
        /// hurtboxes. One beneath a [ShipPart] or a ship's body passes the damage on to that.
        hit_areas: bool = false, SETTING.group("Impact").templated();
        /// How fast a [member projectile_scene] leaves, in m/s, on top of the ship's own velocity.
        launch_speed: f32 = 0.0,
            SETTING.group("Projectiles").within(0.0, 1e4).templated().slider(0.0, 200.0, 0.1)
                .unit("m/s");
        /// After this long a [member projectile_scene] destroys itself harmlessly, in s. 0 is never.
        projectile_lifetime: f32 = 20.0,
            SETTING.group("Projectiles").within(0.0, 1e6).templated().slider(0.0, 120.0, 0.1)
                .unit("s");
    }
    includes {
        supply: SupplySettings,
    }
}
