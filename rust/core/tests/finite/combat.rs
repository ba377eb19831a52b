//! Weapons and turrets.

use glam::Vec3;
use pintle_core::devices::turret::{Aim, Motion, TurretSettings, TurretState};
use pintle_core::devices::weapon::{Flight, WeaponState};
use pintle_core::property::Record;

use crate::dice::{Dice, stays_finite};

fn motion(dice: &mut Dice) -> Motion {
    let body = dice.body();
    Motion {
        position: body.pose.point(Vec3::ZERO),
        velocity: body.velocity,
    }
}

#[test]
fn a_reload_stays_finite() {
    stays_finite(|dice| {
        let settings = dice.weapon();
        let mut state = WeaponState {
            firing: dice.0.bool(),
            pulled: dice.0.bool(),
            reload: dice.number().into(),
            shots: dice.pick([0, u32::MAX]),
            burst: dice.pick([0, 8]),
            supply: dice.settings(),
        };
        let (rate, mut delays) = (settings.fire_rate * dice.pick([0.0, 1.0, 3.0]), 0.0);
        state.advance(&settings.supply, rate, dice.dt(), |delay, _| {
            delays += delay
        });
        [Vec3::new(
            state.reload as f32,
            delays,
            state.supply.heat as f32,
        )]
    });
}

#[test]
fn a_shot_and_its_picture_stay_finite() {
    stays_finite(|dice| {
        let (muzzle, dt) = (motion(dice), dice.dt());
        let barrel = dice.pose().rotation * Vec3::NEG_Z;
        let delay = dt * dice.signed().abs();
        let settings = dice.weapon();
        let mut shot = Flight::new(&settings, muzzle.position, barrel, muzzle.velocity, delay);
        let (mut path, mut picture) = (Vec3::ZERO, Vec3::ZERO);
        for _ in 0..4 {
            let frame = motion(dice).velocity;
            if let Some(stretch) = shot.advance(dt)
                && let Some(sweep) = shot.sweep(stretch, frame)
            {
                path += sweep.behind + sweep.from + sweep.to;
                if dice.0.bool() {
                    let point = sweep.from.lerp(sweep.to, dice.signed().abs());
                    shot.strike(stretch, sweep.share(point), point, frame);
                }
            }
            path += shot.position().unwrap_or_default();
            let lag = dt * dice.signed().abs();
            if let Some(flash) = shot.flash(lag) {
                picture += flash.center + flash.normal * flash.size * flash.progress;
            }
            if let Some(streak) = shot.streak(lag) {
                picture += streak.center + streak.direction;
                picture += Vec3::new(streak.length, streak.thickness, streak.opacity);
            }
        }
        [path, picture]
    });
}

#[test]
fn a_turrets_aim_stays_finite() {
    stays_finite(|dice| {
        let settings: TurretSettings = dice.settings();
        let speed = dice.weapon().projectile_speed;
        let mut state = TurretState {
            aim: Aim {
                yaw: dice.number(),
                pitch: dice.number(),
            },
            search_in: dice.number(),
        };
        state.aim.clamp_fields();
        let dt = dice.dt();
        let shot = motion(dice).lead(motion(dice), speed);
        let shot = shot.unwrap_or_default();
        state.turn(
            &settings,
            Aim::laying(dice.pose().rotation * Vec3::NEG_Z, shot),
            dt,
        );
        state.is_search_due(dt, || 0.5);
        let barrel = state.aim.rotation() * Vec3::NEG_Z;
        [shot, barrel, Vec3::splat(state.search_in)]
    });
}
