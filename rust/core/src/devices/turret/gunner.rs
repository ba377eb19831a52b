//! What a turret can see, and when its weapons may fire.

use glam::{Mat3, Quat, Vec3};

use super::{Aim, Motion, Track, Turret, TurretSettings};
use crate::devices::weapon::{Weapon, muzzle};
use crate::ship::{Filter, Fitted, Moment, Ship, World};

/// How far past a muzzle, in m, a shape of the turret's own ship may reach and count as its housing.
const HOUSING: f32 = 1.5;

/// A turret's view of the world during one step, with its active weapons taken as one.
pub(super) struct Gunner<'a> {
    at: Moment<'a>,
    settings: TurretSettings,
    pub pivot: Vec3,
    /// The direction in which the turret points.
    forward: Vec3,
    /// The turret's axes at rest, in the world.
    rest: Mat3,
    /// The mean of the muzzles.
    muzzle: Motion,
    /// The first weapon's, in m/s.
    speed: f32,
    /// The longest, in m.
    range: f32,
    mask: u32,
}

impl<'a> Gunner<'a> {
    /// A turret with no active weapon still tracks, as a searchlight would.
    pub fn new(
        ship: &Ship,
        turret: &Fitted<Turret>,
        at: Moment<'a>,
        world: &mut impl World,
    ) -> Self {
        let (pivot, forward) = muzzle(&at, &turret.fitting.mount, world);
        let mut gunner = Self {
            at,
            settings: turret.settings,
            pivot: pivot.position,
            forward,
            rest: at.body.axes(&turret.fitting.mount) * turret.posed.rotation().transpose(),
            muzzle: pivot,
            speed: 0.0,
            range: f32::INFINITY,
            mask: u32::MAX,
        };
        let weapons = turret
            .weapons
            .iter()
            .filter_map(|&id| ship.get::<Weapon>(id));
        for (index, weapon) in weapons.filter(|weapon| weapon.runs()).enumerate() {
            let settings = &weapon.settings;
            if index == 0 {
                (gunner.speed, gunner.range, gunner.mask) = (settings.projectile_speed, 0.0, 0);
            }
            let (own, _) = muzzle(&at, &weapon.fitting.mount, world);
            let share = 1.0 / (index + 1) as f32;
            gunner.muzzle = Motion {
                position: gunner.muzzle.position.lerp(own.position, share),
                velocity: gunner.muzzle.velocity.lerp(own.velocity, share),
            };
            gunner.range = gunner.range.max(settings.max_range);
            gunner.mask |= settings.collision_mask;
        }
        gunner
    }

    /// Whether a target is within range, within the limits and in sight.
    pub fn can_attack(&self, track: &Track, world: &mut impl World) -> bool {
        let in_reach = (self.muzzle.lead(track.motion, self.speed, self.at.dt))
            .filter(|shot| shot.length() <= self.range)
            .is_some_and(|shot| {
                let line = self.rest.transpose() * self.through_barrel(shot);
                self.settings.reaches(line)
            });
        let sight = track.motion.position - self.pivot;
        in_reach && self.is_clear(track, (self.pivot, sight), 0.0, world)
    }

    /// The aim for the next step, by when the turret will have been turned to it.
    pub fn aim_at(&self, track: &Track) -> Aim {
        let dt = self.at.dt;
        let (muzzle, target) = (self.muzzle.after(dt), track.motion.after(dt));
        let shot =
            (muzzle.lead(target, self.speed, dt)).unwrap_or(target.position - muzzle.position);
        let swing = Mat3::from_quat(Quat::from_scaled_axis(self.at.body.spin * dt));
        let line = (swing * self.rest).transpose() * self.through_barrel(shot);
        Aim::toward(line.try_normalize().unwrap_or(Vec3::NEG_Z))
    }

    /// Whether a weapon's trigger should be held in this step, at this factor on its rate.
    pub fn may_fire(
        &self,
        track: &Track,
        weapon: &Fitted<Weapon>,
        power: f32,
        world: &mut impl World,
    ) -> bool {
        let (settings, dt) = (&weapon.settings, self.at.dt);
        let (own, barrel) = muzzle(&self.at, &weapon.fitting.mount, world);
        let shot = (self
            .muzzle
            .lead(track.motion, settings.projectile_speed, dt))
        .filter(|shot| shot.length() <= settings.max_range)
        .filter(|shot| {
            self.settings
                .is_lined_up(barrel, self.through_barrel(*shot))
        });
        let Some(shot) = shot.filter(|_| track.measured) else {
            return false;
        };
        if !weapon.state.is_due(settings.fire_rate * power, dt) {
            // No shot hangs on the answer, so the rays are saved.
            return weapon.state.firing;
        }
        // A shot keeps its ship's velocity, so past that ship it flies straight along the barrel.
        let length = (own.position - self.pivot).dot(barrel).max(0.0);
        let line = (
            own.position - barrel * length,
            barrel * (length + shot.length()),
        );
        self.is_clear(track, line, length, world)
    }

    /// A shot from the muzzle, as a line from the pivot's end of the barrel.
    fn through_barrel(&self, shot: Vec3) -> Vec3 {
        shot + (self.muzzle.position - self.pivot).project_onto_normalized(self.forward)
    }

    /// Whether nothing but the target lies along `line`. Shapes around `from` are the turret's
    /// housing, unless they reach well beyond a barrel of `barrel_length`.
    fn is_clear(
        &self,
        track: &Track,
        (from, line): (Vec3, Vec3),
        barrel_length: f32,
        world: &mut impl World,
    ) -> bool {
        let barrel_length = barrel_length.max(self.muzzle.position.distance(self.pivot));
        let outside = from + line.clamp_length_max(barrel_length + HOUSING);
        let mask = self.mask | world.own_body().1;
        let filter = |from_inside| Filter {
            mask,
            ignored: None,
            from_inside,
        };
        let first = world.cast(filter(false), from, outside);
        let first = first.or_else(|| world.cast(filter(true), outside, from + line));
        first.is_none_or(|hit| hit.collider.is_some_and(|met| track.is(met, world)))
    }
}
