//! What a turret can see, and when its weapons may fire.

use glam::{Mat3, Vec3};
use godot::classes::{PhysicsBody3D, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use pintle_core::turret::{Aim, Motion, TurretSettings};

use super::targets::Track;
use crate::member::Member;
use crate::rig::Tick;
use crate::weapon::ray::{Filter, Ray};
use crate::weapon::{Weapon, muzzle, victim};

/// How far past a muzzle, in m, a shape of the turret's own ship may reach and count as its housing.
const HOUSING: f32 = 1.5;

/// A turret's active weapons, taken as one.
#[derive(Clone, Copy)]
pub struct Battery {
    /// The mean of the muzzles.
    muzzle: Motion,
    /// The first weapon's, in m/s.
    speed: f32,
    /// The longest, in m.
    range: f32,
    mask: u32,
}

impl Battery {
    /// A turret with no active weapon still tracks, as a searchlight would.
    pub fn of<'a>(
        tick: &Tick,
        pivot: Motion,
        weapons: impl Iterator<Item = &'a Member<Weapon>>,
    ) -> Self {
        let mut battery = Self {
            muzzle: pivot,
            speed: 0.0,
            range: f32::INFINITY,
            mask: u32::MAX,
        };
        for (index, member) in weapons.filter(|weapon| weapon.link.runs()).enumerate() {
            let weapon = member.role.borrow();
            if index == 0 {
                (battery.speed, battery.range, battery.mask) =
                    (weapon.settings.projectile_speed, 0.0, 0);
            }
            let ((own, _), share) = (muzzle(tick, &member.link), 1.0 / (index + 1) as f32);
            battery.muzzle = Motion {
                position: battery.muzzle.position.lerp(own.position, share),
                velocity: battery.muzzle.velocity.lerp(own.velocity, share),
            };
            battery.range = battery.range.max(weapon.settings.max_range);
            battery.mask |= weapon.collision_mask;
        }
        battery
    }
}

/// A turret's view of the world during one step.
pub struct Gunner<'a> {
    pub tick: &'a Tick<'a>,
    pub body: &'a Gd<PhysicsBody3D>,
    pub space: Gd<PhysicsDirectSpaceState3D>,
    pub ray: &'a mut Ray,
    pub settings: TurretSettings,
    pub battery: Battery,
    pub pivot: Vec3,
    /// The direction in which the turret points.
    pub forward: Vec3,
    /// The turret's axes at rest, in the world.
    pub rest: Mat3,
}

impl Gunner<'_> {
    /// Whether a target is within range, within the limits and in sight.
    pub fn can_attack(&mut self, track: &Track) -> bool {
        let Battery { muzzle, speed, .. } = self.battery;
        let in_reach = muzzle
            .lead(track.motion, speed, self.tick.dt)
            .filter(|shot| shot.length() <= self.battery.range)
            .is_some_and(|shot| {
                let line = self.rest.transpose() * self.through_barrel(shot);
                self.settings.reaches(line)
            });
        let sight = track.motion.position - self.pivot;
        in_reach && self.is_clear(track, self.pivot, sight, 0.0)
    }

    /// The aim for the next step, by when the node will have been turned to it.
    pub fn aim_at(&self, track: &Track) -> Aim {
        let dt = self.tick.dt;
        let (muzzle, target) = (self.battery.muzzle.after(dt), track.motion.after(dt));
        let shot = muzzle
            .lead(target, self.battery.speed, dt)
            .unwrap_or(target.position - muzzle.position);
        let swing = Mat3::from_quat(glam::Quat::from_scaled_axis(self.tick.body.spin * dt));
        let line = (swing * self.rest).transpose() * self.through_barrel(shot);
        Aim::toward(line.try_normalize().unwrap_or(Vec3::NEG_Z))
    }

    /// Whether a weapon's trigger should be held in this step.
    pub fn may_fire(&mut self, track: &Track, member: &Member<Weapon>) -> bool {
        let (weapon, dt) = (member.role.borrow(), self.tick.dt);
        let (own, barrel) = muzzle(self.tick, &member.link);
        let shot = (self.battery.muzzle)
            .lead(track.motion, weapon.settings.projectile_speed, dt)
            .filter(|shot| shot.length() <= weapon.settings.max_range)
            .filter(|shot| {
                self.settings
                    .is_lined_up(barrel, self.through_barrel(*shot))
            });
        let Some(shot) = shot.filter(|_| track.measured) else {
            return false;
        };
        if !weapon.state.is_due(weapon.rate(self.tick.rig), dt) {
            // No shot hangs on the answer, so the rays are saved.
            return weapon.state.firing;
        }
        // A shot keeps its ship's velocity, so past that ship it flies straight along the barrel.
        let length = (own.position - self.pivot).dot(barrel).max(0.0);
        let breech = own.position - barrel * length;
        self.is_clear(track, breech, barrel * (length + shot.length()), length)
    }

    /// A shot from the muzzle, as a line from the pivot's end of the barrel.
    fn through_barrel(&self, shot: Vec3) -> Vec3 {
        let muzzle = self.battery.muzzle.position - self.pivot;
        shot + muzzle.project_onto_normalized(self.forward)
    }

    /// Whether nothing but the target lies along `line`. Shapes around `from` are the turret's
    /// housing, unless they reach well beyond a barrel of `barrel_length`.
    fn is_clear(&mut self, track: &Track, from: Vec3, line: Vec3, barrel_length: f32) -> bool {
        let barrel_length = barrel_length.max(self.battery.muzzle.position.distance(self.pivot));
        let outside = from + line.clamp_length_max(barrel_length + HOUSING);
        let mask = self.battery.mask | self.body.get_collision_layer();
        [(from, outside, false), (outside, from + line, true)]
            .into_iter()
            .find_map(|(from, to, from_inside)| {
                let filter = Filter {
                    mask,
                    ignored: Rid::Invalid,
                    from_inside,
                };
                self.ray.cast(&mut self.space, filter, from, to)
            })
            .is_none_or(|contact| contact.collider.is_some_and(|met| track.is(met)))
    }
}

/// The team that shots at this target should spare: the turret's own, unless it was told otherwise.
pub fn spared_team(team: i64, track: &Track) -> Option<i64> {
    Some(team).filter(|team| track.body.and_then(victim::team_of) != Some(*team))
}
