//! What a turret can see, and when its weapons may fire.

use glam::{Mat3, Quat, Vec3};

use super::field::Field;
use super::sights::{DEAD_ON, is_near, meets, miss};
use super::{Aim, Motion, Roster, Stance, Track, Turret, TurretSettings};
use crate::devices::weapon::{Weapon, WeaponSettings, head_start, muzzle};
use crate::ship::{Filter, Fitted, Moment, RayHit, Ship, World};

/// How far past a muzzle, in m, a shape of the turret's own ship may reach and count as its housing.
const HOUSING: f32 = 1.5;

/// A turret's view of the world during one step, with its active weapons taken as one.
pub(super) struct Gunner<'a> {
    at: Moment<'a>,
    settings: TurretSettings,
    pub pivot: Vec3,
    /// The turret's axes, in the world.
    axes: Mat3,
    pub stance: Stance,
    /// How far its body is ahead of the shapes that rays meet, in s.
    head_start: f32,
    /// The mean of the weapons' directions, in the turret's axes.
    bore: Vec3,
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
        let (pivot, _) = muzzle(&at, &turret.fitting.mount, world);
        let axes = at.body.axes(&turret.fitting.mount);
        let mut gunner = Self {
            at,
            settings: turret.settings,
            pivot: pivot.position,
            axes,
            stance: Stance {
                pivot,
                rest: axes * turret.posed.rotation().transpose(),
            },
            head_start: head_start(&at, pivot.velocity, world),
            bore: Vec3::ZERO,
            muzzle: pivot,
            speed: 0.0,
            range: f32::INFINITY,
            mask: u32::MAX,
        };
        for (index, weapon) in turret.active_weapons(ship).enumerate() {
            let settings = &weapon.settings;
            if index == 0 {
                (gunner.speed, gunner.range, gunner.mask) = (weapon.lead_speed(), 0.0, 0);
            }
            let (own, _) = muzzle(&at, &weapon.fitting.mount, world);
            let share = 1.0 / (index + 1) as f32;
            gunner.muzzle = Motion {
                position: gunner.muzzle.position.lerp(own.position, share),
                velocity: gunner.muzzle.velocity.lerp(own.velocity, share),
            };
            gunner.bore += weapon.bore.direction();
            gunner.range = gunner.range.max(settings.max_range);
            gunner.mask |= settings.collision_mask;
        }
        gunner.bore = gunner.bore.normalize_or(Vec3::NEG_Z);
        gunner
    }

    /// Aims for one weapon alone, if it would miss when they are aimed as one and can hit otherwise:
    /// twin barrels straddle a small target, and a slow shell needs more lead.
    pub fn favour(&mut self, weapon: &Fitted<Weapon>, track: &Track, world: &mut impl World) {
        let (settings, speed) = (&weapon.as_aimed(), weapon.lead_speed());
        let (own, _) = muzzle(&self.at, &weapon.fitting.mount, world);
        let target = self.foresee(track, own, speed, 0.0);
        let common = (self.muzzle).lead(
            self.foresee(track, self.muzzle, self.speed, 0.0),
            self.speed,
        );
        let Some((common, alone)) = common.zip(own.lead(target, speed)) else {
            return;
        };
        let cant =
            Quat::from_rotation_arc(self.axes * self.bore, self.axes * weapon.bore.direction());
        let barrel = cant * common.normalize_or_zero();
        let mut hits = |barrel| meets(track, (own, target), barrel, settings, world);
        if miss(barrel, alone) > DEAD_ON && !hits(barrel) && hits(alone.normalize_or_zero()) {
            let former = (self.muzzle, self.speed, self.bore);
            (self.muzzle, self.speed, self.bore) = (own, speed, weapon.bore.direction());
            let line = self.line_of_fire(own, alone.normalize_or_zero(), alone);
            if self.line_to(target).is_none() || !self.is_clear(track, line, world) {
                (self.muzzle, self.speed, self.bore) = former;
            }
        }
    }

    /// The target as a shot sees it that leaves `muzzle` at `speed`, `time` from now.
    fn foresee(&self, track: &Track, muzzle: Motion, speed: f32, time: f32) -> Motion {
        track.foreseen(muzzle, speed, self.head_start + time, self.at.dt)
    }

    /// Where a target of the roster would have to be, for a shot to reach it.
    pub fn field(&self, roster: &Roster) -> Field {
        let closing = match self.speed > 0.0 {
            true => roster.fastest(self.muzzle.velocity) / self.speed,
            false => 0.0,
        };
        Field::new(
            self.settings,
            self.stance,
            (self.muzzle.position, self.bore),
            self.range,
            closing,
        )
    }

    /// The line to fire along, in the axes at rest, if a target is within range and near the limits.
    pub fn line_to(&self, target: Motion) -> Option<Vec3> {
        let shot = (self.muzzle.lead(target, self.speed)).filter(|it| it.length() <= self.range)?;
        let line = self.stance.rest.transpose() * self.through_barrel(shot);
        let nearest = self.settings.nearest(self.bore, line);
        self.settings.is_lined_up(nearest, line).then_some(line)
    }

    /// Whether a target is within range, within the limits and in sight.
    pub fn can_attack(&self, track: &Track, world: &mut impl World) -> bool {
        let Some(line) = self.line_to(track.motion) else {
            return false;
        };
        let (nearest, settings) = (
            self.settings.nearest(self.bore, line),
            WeaponSettings {
                projectile_speed: self.speed,
                max_range: self.range,
                collision_mask: self.mask,
                ..WeaponSettings::default()
            },
        );
        let pivot = Motion {
            position: self.pivot,
            ..self.muzzle
        };
        let sight = (self.pivot, track.motion.position - self.pivot, 0.0);
        // Just past a limit, only the edge of a target may be left to hit.
        (is_near(nearest, line)
            || meets(
                track,
                (pivot, track.motion),
                self.stance.rest * nearest,
                &settings,
                world,
            ))
            && self.is_clear(track, sight, world)
    }

    /// The aim for a shot that leaves `delay` seconds into the next step, by when the turret will
    /// have been turned to it and stand at `next`.
    pub fn aim_at(&self, track: &Track, next: Stance, delay: f32) -> Aim {
        let now = self.stance.pivot;
        let muzzle = Motion {
            position: self.muzzle.position + (next.pivot.position - now.position),
            velocity: self.muzzle.velocity + (next.pivot.velocity - now.velocity),
        }
        .after(delay);
        let target = self.foresee(track, muzzle, self.speed, self.at.dt + delay);
        let shot = (muzzle.lead(target, self.speed)).unwrap_or(target.position - muzzle.position);
        Aim::laying(self.bore, next.rest.transpose() * self.through_barrel(shot))
    }

    /// Whether a weapon's trigger should be held in this step, at this factor on its rate.
    pub fn may_fire(
        &self,
        track: &Track,
        weapon: &Fitted<Weapon>,
        power: f32,
        world: &mut impl World,
    ) -> bool {
        let (settings, speed) = (&weapon.as_aimed(), weapon.lead_speed());
        let due = weapon.delay(power, self.at.dt);
        let delay = due.unwrap_or_default();
        let (own, pointing) = muzzle(&self.at, &weapon.fitting.mount, world);
        let leaving = own.after(delay);
        let target = self.foresee(track, leaving, speed, delay);
        let in_range = |shot: &Vec3| track.measured && shot.length() <= settings.max_range;
        let Some(shot) = leaving.lead(target, speed).filter(in_range) else {
            return false;
        };
        let is_laid = (self.muzzle.after(delay).lead(target, speed)).is_some_and(|common| {
            (self.settings).is_lined_up(self.axes * self.bore, self.through_barrel(common))
        });
        // A script may aim the weapon itself.
        let barrel = match is_laid {
            true => self.axes * weapon.bore.direction(),
            false if self.settings.is_lined_up(pointing, shot) => pointing,
            false => return false,
        };
        if due.is_none() {
            // No shot hangs on the answer, so the rays are saved.
            return weapon.state.firing;
        }
        let mut hits = |barrel| meets(track, (leaving, target), barrel, settings, world);
        let would_hit = miss(barrel, shot) <= DEAD_ON
            || hits(barrel)
            || is_near(barrel, shot) && !hits(shot.normalize_or_zero());
        would_hit && self.is_clear(track, self.line_of_fire(own, barrel, shot), world)
    }

    /// The same for a spot. That may be on a surface or in a body, so only the turret's own ship
    /// counts as being in the way.
    pub fn may_fire_on_spot(
        &self,
        spot: &Track,
        weapon: &Fitted<Weapon>,
        power: f32,
        world: &mut impl World,
    ) -> bool {
        let (settings, barrel) = (&weapon.settings, self.axes * self.bore);
        let bears = |shot: &Vec3| {
            shot.length() <= settings.max_range
                && (self.settings).is_lined_up(barrel, self.through_barrel(*shot))
        };
        let Some(shot) = self.muzzle.lead(spot.motion, self.speed).filter(bears) else {
            return false;
        };
        if weapon.delay(power, self.at.dt).is_none() {
            return weapon.state.firing;
        }
        let (own, _) = muzzle(&self.at, &weapon.fitting.mount, world);
        let first = self.first_along(self.line_of_fire(own, barrel, shot), world);
        first.is_none_or(|hit| {
            hit.body != world.own_body().0
                && !hit.collider.is_some_and(|it| world.is_docked_with(it))
        })
    }

    /// A shot keeps its ship's velocity, so past that ship it flies straight along the barrel.
    fn line_of_fire(&self, muzzle: Motion, barrel: Vec3, shot: Vec3) -> (Vec3, Vec3, f32) {
        let length = (muzzle.position - self.pivot).dot(barrel).max(0.0);
        let breech = muzzle.position - barrel * length;
        (breech, barrel * (length + shot.length()), length)
    }

    /// A shot from the muzzle, as a line from the pivot's end of the barrel.
    fn through_barrel(&self, shot: Vec3) -> Vec3 {
        shot + (self.muzzle.position - self.pivot).project_onto_normalized(self.axes * self.bore)
    }

    /// Whether nothing but the target lies along a line.
    fn is_clear(&self, track: &Track, line: (Vec3, Vec3, f32), world: &mut impl World) -> bool {
        let first = self.first_along(line, world);
        first.is_none_or(|hit| hit.collider.is_some_and(|met| track.is(met, world)))
    }

    /// The first body along `line`. Shapes around `from` are the turret's housing, unless they
    /// reach well beyond a barrel of `barrel_length`.
    fn first_along(
        &self,
        (from, line, barrel_length): (Vec3, Vec3, f32),
        world: &mut impl World,
    ) -> Option<RayHit> {
        let barrel_length = barrel_length.max(self.muzzle.position.distance(self.pivot));
        let outside = from + line.clamp_length_max(barrel_length + HOUSING);
        let mask = self.mask | world.own_body().1;
        let filter = |from_inside| Filter {
            mask,
            ignored: None,
            from_inside,
        };
        let first = world.cast(filter(false), from, outside);
        first.or_else(|| world.cast(filter(true), outside, from + line))
    }
}
