//! A ship's guns, as an attack needs them.

use glam::Vec3;

use crate::devices::turret::{Motion, Track, is_near, meets};
use crate::devices::weapon::{Launcher, Weapon, muzzle};
use crate::ship::{Filter, Fitted, Moment, Ship, World};

/// A barrel that is further off the lead than this cosine, 25°, is not worth a ray.
const ROUGHLY: f32 = 0.9;

/// The fixed guns that point as the first one does, taken as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct FixedGuns {
    /// A unit vector.
    pub bore: Vec3,
    muzzle: Motion,
    /// Of a shot, in m/s.
    speed: f32,
}

impl FixedGuns {
    /// The shot, as a direction times a distance, that hits if it leaves `time` from now.
    pub fn shot(&self, track: &Track, time: f32, dt: f32) -> Vec3 {
        let muzzle = self.muzzle.after(time);
        let target = track.foreseen(muzzle, self.speed, time, dt);
        (muzzle.lead(target, self.speed)).unwrap_or(target.position - muzzle.position)
    }
}

/// What a ship can attack with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battery {
    /// Of the fixed guns, or else of the turrets, in m.
    pub range: f32,
    pub fixed: Option<FixedGuns>,
}

impl Battery {
    /// The working guns of `ship` that have anything left to fire, if there are any.
    pub fn of(ship: &Ship, at: &Moment, world: &mut impl World) -> Option<Self> {
        let armed = || (ship.devices.weapons.all().iter()).filter(|it| it.runs() && it.is_armed());
        let is_fixed = |it: &&Fitted<Weapon>| it.turret.is_none();
        // Missiles find their own way, so the ship is aimed for them only once it has nothing else.
        let has_guns = armed().filter(is_fixed).any(|it| !is_guided(it));
        let mut battery = Self {
            range: armed().map(|it| it.settings.max_range).reduce(f32::max)?,
            fixed: None,
        };
        let mut count = 0.0;
        for gun in armed()
            .filter(is_fixed)
            .filter(|it| is_guided(it) != has_guns)
        {
            let (own, bore) = muzzle(at, &gun.fitting.mount, world);
            // A tail gun that comes first in the tree must not turn the attack round.
            let ahead = |bore: Vec3| bore.dot(-at.body.pose.rotation.z_axis);
            let fixed = battery
                .fixed
                .take_if(|it| ahead(bore) < ahead(it.bore) + 0.5);
            battery.fixed = match fixed {
                Some(fixed) if fixed.bore.dot(bore) < ROUGHLY => Some(fixed),
                Some(fixed) => {
                    count += 1.0;
                    Some(FixedGuns {
                        bore: fixed.bore.lerp(bore, 1.0 / count).normalize(),
                        muzzle: Motion {
                            position: fixed.muzzle.position.lerp(own.position, 1.0 / count),
                            velocity: fixed.muzzle.velocity.lerp(own.velocity, 1.0 / count),
                        },
                        ..fixed
                    })
                }
                None => {
                    (count, battery.range) = (1.0, gun.settings.max_range);
                    Some(FixedGuns {
                        bore,
                        muzzle: own,
                        speed: gun.lead_speed(),
                    })
                }
            };
        }
        Some(battery)
    }
}

fn is_guided(weapon: &Weapon) -> bool {
    weapon.launcher == Some(Launcher::Guided)
}

/// Fires each fixed gun that is due, would hit, and has nothing else in its way. A launcher need
/// only point roughly at the target, and waits to see what its last missiles do.
pub(super) fn fire(ship: &mut Ship, track: &Track, at: &Moment, world: &mut impl World) {
    let power = ship.weapon_power();
    let fixed = ship.devices.weapons.items.iter_mut();
    for gun in fixed.filter(|it| it.runs() && it.turret.is_none() && track.measured) {
        let Some(delay) = gun
            .delay(power, at.dt)
            .filter(|_| gun.is_armed() && !gun.homing)
        else {
            continue;
        };
        let settings = &gun.as_aimed();
        let (own, barrel) = muzzle(at, &gun.fitting.mount, world);
        let (own, speed) = (own.after(delay), settings.projectile_speed);
        let target = track.foreseen(own, speed, delay, at.dt);
        // A missile may leave by a side or a top hatch.
        let nose = -at.body.pose.rotation.z_axis;
        let faces = |way: Vec3, it: &Vec3| it.dot(way) > ROUGHLY * it.length();
        let bears = |it: &Vec3| {
            it.length() <= settings.max_range
                && (faces(barrel, it) || is_guided(gun) && faces(nose, it))
        };
        let Some(shot) = own.lead(target, speed).filter(bears) else {
            continue;
        };
        let filter = Filter {
            mask: settings.collision_mask,
            ignored: Some(world.own_body().0),
            from_inside: true,
        };
        let barrel = match is_guided(gun) {
            true => shot.normalize_or(barrel),
            false => barrel,
        };
        if is_near(barrel, shot) || meets(track, (own, target), barrel, settings, world) {
            let first = world.cast(filter, own.position, own.position + barrel * shot.length());
            gun.commanded =
                first.is_none_or(|hit| hit.collider.is_some_and(|it| track.is(it, world)));
        }
    }
}
