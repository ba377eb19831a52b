//! A ship's shield, boost and power.

use glam::{DVec3, Vec3};
use pintle_core::damage::{BoostSettings, LARGEST, PowerRouting, ShieldSettings, Systems};
use pintle_core::property::Record;

use crate::dice::stays_finite;

#[test]
fn a_ships_systems_stay_finite() {
    stays_finite(|dice| {
        let dt = f64::from(dice.dt());
        let mut number = || f64::from(dice.number());
        let mut systems = Systems {
            shield: ShieldSettings {
                max: number(),
                absorption: number(),
                recharge_rate: number(),
                recharge_delay: number(),
            },
            boost: BoostSettings {
                max: number(),
                factor: number(),
                drain_rate: number(),
                recharge_rate: number(),
                cooldown: number(),
            },
            ..Systems::default()
        };
        systems.state.boosting = number() > 0.0;
        systems.state.power = PowerRouting {
            engines: number(),
            shields: number(),
            weapons: number(),
        };
        systems.clamp_fields();
        let through = systems.absorb(number().clamp(0.0, LARGEST));
        systems.step(dt);
        let power = systems.drive_power();
        [
            DVec3::new(through, systems.shield_left(), systems.boost_left()).as_vec3(),
            Vec3::new(power.thrust, power.speed, 0.0),
        ]
    });
}
