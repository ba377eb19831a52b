//! Following a target's motion, and foreseeing it.

use glam::Vec3;

use super::Motion;
use crate::devices::weapon::JUMP;
use crate::ship::{Id, World};

/// An acceleration is led for once it changes by less than this share in a step.
const STEADY: f32 = 0.2;

/// What moves once per drawn frame takes uneven strides from step to step. Strides that differ by
/// this share, to and fro, count as such.
const UNEVEN: f32 = 0.05;

/// The time over which uneven strides are averaged, in s.
const AVERAGED: f32 = 0.3;

/// A target as last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    /// The target.
    pub target: Id,
    pub(crate) body: Option<Id>,
    pub(super) team: Option<i64>,
    pub(crate) motion: Motion,
    /// False until the velocity of something other than a rigid body has been seen over a step.
    pub(crate) measured: bool,
    /// While it is steady, in m/s².
    pub(crate) acceleration: Vec3,
    /// The velocity as last read, and how it had changed in that step, in m/s.
    reading: (Vec3, Vec3),
    /// The seconds for which its strides still count as uneven.
    uneven_for: f32,
}

impl Track {
    pub(crate) fn start(target: Id, world: &mut impl World) -> Option<Self> {
        let seen = world.sight(target)?;
        let velocity = seen.velocity.unwrap_or_default();
        Some(Self {
            target,
            body: seen.body,
            team: seen.team,
            motion: Motion {
                position: seen.position,
                velocity,
            },
            measured: seen.velocity.is_some(),
            acceleration: Vec3::ZERO,
            reading: (velocity, Vec3::ZERO),
            uneven_for: 0.0,
        })
    }

    /// A point at rest, which is no node.
    pub(crate) fn spot(position: Vec3) -> Self {
        Self {
            target: Id::default(),
            body: None,
            team: None,
            motion: Motion {
                position,
                velocity: Vec3::ZERO,
            },
            measured: true,
            acceleration: Vec3::ZERO,
            reading: Default::default(),
            uneven_for: 0.0,
        }
    }

    /// Looks again, a step later. Comparing places works for whatever moves the target.
    pub(crate) fn follow(self, world: &mut impl World, dt: f32) -> Option<Self> {
        let mut track = Self::start(self.target, world)?;
        let compares = !std::mem::replace(&mut track.measured, true);
        if compares {
            track.motion.velocity = (track.motion.position - self.motion.position) / dt;
        }
        let (velocity, (former, former_change)) = (track.motion.velocity, self.reading);
        let change = (velocity - former) * f32::from(self.measured);
        track.reading = (velocity, change);
        if compares && change.length() > JUMP {
            (track.motion.velocity, track.measured) = (self.motion.velocity, false);
            return Some(track);
        }
        let wavers = change.dot(former_change) < -(UNEVEN * former.length()).powi(2);
        track.uneven_for = match compares && wavers {
            true => AVERAGED,
            false => (self.uneven_for - dt).max(0.0),
        };
        if track.uneven_for > 0.0 {
            track.motion.velocity = (self.motion.velocity).lerp(velocity, (dt / AVERAGED).min(1.0));
        } else if change.distance(former_change) < STEADY * change.length() {
            track.acceleration = change / dt;
        }
        Some(track)
    }

    /// The target `time` from now, with the mean velocity that it will have while a shot at `speed`
    /// flies to it from `muzzle`. Bodies gain speed in steps of `dt`.
    pub(crate) fn foreseen(&self, muzzle: Motion, speed: f32, time: f32, dt: f32) -> Motion {
        let gain = |time: f32| self.acceleration * (time + dt) / 2.0;
        let then = Motion {
            position: self.motion.position + (self.motion.velocity + gain(time)) * time,
            velocity: self.motion.velocity + self.acceleration * time,
        };
        if self.acceleration == Vec3::ZERO || speed <= 0.0 {
            return then;
        }
        let refined = (0..4).try_fold(then, |guess, _| {
            let velocity = then.velocity + gain(muzzle.lead(guess, speed)?.length() / speed);
            Some(Motion { velocity, ..then })
        });
        refined.unwrap_or(then)
    }

    /// Whether a ray that met this collider has met the target.
    pub(crate) fn is(&self, collider: Id, world: &mut impl World) -> bool {
        collider == self.target || Some(collider) == self.body || world.holds(self.target, collider)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ship::Sighting;

    const DT: f32 = 1.0 / 64.0;

    /// A world whose one target a script has put here.
    struct At(Vec3);

    impl World for At {
        fn sight(&mut self, _: Id) -> Option<Sighting> {
            Some(Sighting {
                body: None,
                team: None,
                position: self.0,
                velocity: None,
            })
        }
    }

    fn watch(steps: u16, place: impl Fn(f32) -> Vec3) -> Track {
        let first = Track::start(Id::numbered(1), &mut At(place(0.0))).unwrap();
        (1..=steps).fold(first, |track, step| {
            (track.follow(&mut At(place(f32::from(step) * DT)), DT)).unwrap()
        })
    }

    #[test]
    fn a_shot_meets_a_falling_target_on_its_parabola() {
        let place = |time: f32| Vec3::new(20.0 * time, -4.0 * time * time, -200.0);
        let muzzle = Motion::default();
        let target = watch(8, place).foreseen(muzzle, 100.0, DT, DT);
        let shot = muzzle.lead(target, 100.0).unwrap();
        assert!(shot.abs_diff_eq(place(9.0 * DT + shot.length() / 100.0), 0.02));
    }

    #[test]
    fn uneven_strides_are_averaged() {
        for steps in 120..130 {
            let track = watch(steps, |time| {
                Vec3::X * 30.0 * (time * 144.0).floor() / 144.0
            });
            assert!(track.motion.velocity.abs_diff_eq(Vec3::X * 30.0, 0.6));
        }
    }

    #[test]
    fn a_jump_is_not_taken_for_speed() {
        let place = |time: f32| Vec3::X * (8.0 * time + 512.0 * f32::from(time > 4.5 * DT));
        for steps in 4..9 {
            let track = watch(steps, place);
            assert_eq!(track.motion.velocity, Vec3::X * 8.0);
            assert_eq!(track.acceleration, Vec3::ZERO);
        }
    }
}
