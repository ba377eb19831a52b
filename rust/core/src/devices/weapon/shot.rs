//! One shot, and sweeping its path.
//!
//! Rays meet bodies where they stand at the start of the step. So a body that moves at `V` is met
//! along the shot's path as seen from it, `p(t) − V·t`. A shot is swept as seen from the world,
//! from its muzzle and from its target, and each body is judged in the frame that is most like its own.

use glam::Vec3;

use super::{Flight, Sweep, WeaponSettings, was_overrun};
use crate::body::Pose;
use crate::ship::{Filter, Handle, Id, RayHit, World};

/// Frames that part by less than this in a step, in m, are swept as one.
const SAME_FRAME: f32 = 0.05;

/// The most surfaces of other frames' bodies that one sweep passes.
const MOST_PASSED: usize = 32;

/// What a turret has aimed a shot at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quarry {
    /// Its body, if it has one.
    pub body: Option<Id>,
    /// In m/s. The engine knows none for a static body that a script moves.
    pub velocity: Vec3,
}

/// What a shot does beyond its damage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Payload {
    /// In N·s.
    pub impulse: f32,
    /// In m, or 0 for no blast.
    pub blast_radius: f32,
    /// Areas stop it too.
    pub hit_areas: bool,
}

impl Payload {
    /// That of a weapon's shots.
    pub fn of(settings: &WeaponSettings) -> Self {
        Self {
            impulse: settings.impulse,
            blast_radius: settings.blast_radius,
            hit_areas: settings.hit_areas,
        }
    }
}

/// A shot carries all that it needs, so that it can outlive its weapon and its ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Its path.
    pub flight: Flight,
    /// Red, green, blue and alpha.
    pub color: [f32; 4],
    /// What stops it.
    pub filter: Filter,
    /// `None` on a replica, where a shot is only for show.
    pub damage: Option<f32>,
    /// What else it does.
    pub payload: Payload,
    /// The team whose ships stop it unharmed.
    pub spared_team: Option<i64>,
    /// What it was aimed at.
    pub quarry: Option<Quarry>,
}

impl Shot {
    /// Flies for a step, and returns what has stopped it.
    pub fn advance(&mut self, world: &mut impl World, dt: f32) -> Option<RayHit> {
        let stretch = self.flight.advance(dt)?;
        let mut frames = Frames::new(self.flight.drift(), self.quarry.unwrap_or_default(), dt);
        let is_instant = !self.flight.takes_time();
        let mut first: Option<(f32, RayHit)> = None;
        for frame in 0..if is_instant { 1 } else { frames.count } {
            let velocity = frames.velocities[frame];
            let Some(sweep) = self.flight.sweep(stretch, velocity) else {
                continue;
            };
            let met = self.meet(sweep, velocity, dt, world, |hit, world| {
                is_instant || frames.of(hit, world) == frame
            });
            let met = met.map(|hit| (sweep.share(hit.point), hit));
            first = first
                .into_iter()
                .chain(met)
                .min_by(|a, b| a.0.total_cmp(&b.0));
        }
        let (share, hit) = first?;
        let frame = frames.of(&hit, world);
        (self.flight).strike(stretch, share, hit.point, frames.velocities[frame]);
        Some(hit)
    }

    /// Follows its world being moved.
    pub fn carry(&mut self, by: &Pose) {
        self.flight.carry(by);
        if let Some(quarry) = &mut self.quarry {
            quarry.velocity = by.rotation * quarry.velocity;
        }
    }

    /// Takes on the damage and the push of a later shot, which then need not fly.
    pub fn absorb(&mut self, later: &Self) {
        self.damage = (self.damage).map(|own| own + later.damage.unwrap_or_default());
        self.payload.impulse += later.payload.impulse;
    }

    /// The first body along a sweep, of those that `belong` to its frame.
    fn meet<W: World>(
        &self,
        Sweep { behind, from, to }: Sweep,
        frame: Vec3,
        dt: f32,
        world: &mut W,
        mut belongs: impl FnMut(&RayHit, &mut W) -> bool,
    ) -> Option<RayHit> {
        let mut cast = |mut start: Vec3, world: &mut W| {
            let mut filter = self.filter;
            for _ in 0..MOST_PASSED {
                let hit = world.cast(filter, start, to)?;
                if belongs(&hit, world) {
                    return Some(hit);
                }
                // Far from the origin, a short stride would be rounded away.
                let stride = 0.01_f32.max(hit.point.abs().max_element() * 1e-6);
                (start, filter.from_inside) = (hit.point.move_towards(to, stride), false);
            }
            None
        };
        let first = cast(behind, world)?;
        let counts = behind == from || (first.point - from).dot(to - from) >= 0.0 || {
            let travel = (world.velocity_at(first.body, first.point) - frame) * dt;
            was_overrun(from, first.point, first.normal, travel)
        };
        if counts {
            Some(first)
        } else {
            cast(from, world)
        }
    }
}

/// The frames in which one step is swept. The first is at rest.
struct Frames {
    velocities: [Vec3; 3],
    count: usize,
    quarry: Quarry,
    /// The latest bodies met. A spinning one must not be given another frame at another point.
    judged: [Option<(Handle, usize)>; 4],
}

impl Frames {
    fn new(drift: Vec3, quarry: Quarry, dt: f32) -> Self {
        let (mut velocities, mut count) = ([Vec3::ZERO; 3], 1);
        for velocity in [drift, quarry.velocity] {
            let is_apart = |known: &Vec3| known.distance(velocity) * dt > SAME_FRAME;
            if velocities[..count].iter().all(is_apart) {
                velocities[count] = velocity;
                count += 1;
            }
        }
        Self {
            velocities,
            count,
            quarry,
            judged: [None; 4],
        }
    }

    /// The number of the frame in which a body is judged.
    fn of(&mut self, hit: &RayHit, world: &mut impl World) -> usize {
        if self.count == 1 {
            return 0;
        }
        if let Some(known) = self.judged.iter().flatten().find(|it| it.0 == hit.body) {
            return known.1;
        }
        let is_quarry = hit.collider.is_some() && hit.collider == self.quarry.body;
        let velocity = match world.velocity_at(hit.body, hit.point) {
            Vec3::ZERO if is_quarry => self.quarry.velocity,
            known => known,
        };
        let gap = |frame: &usize| self.velocities[*frame].distance_squared(velocity);
        let nearest = (0..self.count).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        self.judged.rotate_right(1);
        self.judged[0] = nearest.map(|frame| (hit.body, frame));
        nearest.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Discs of radius 0.5 m that face along Z, each with its place and velocity.
    struct Discs(Vec<(Vec3, Vec3)>);

    impl World for Discs {
        fn cast(&mut self, _: Filter, from: Vec3, to: Vec3) -> Option<RayHit> {
            let hits = (0..).zip(&self.0).filter_map(|(number, (center, _))| {
                let share = (center.z - from.z) / (to.z - from.z);
                let point = from.lerp(to, share);
                ((0.0..=1.0).contains(&share) && point.distance(*center) < 0.5).then_some(RayHit {
                    point,
                    normal: Vec3::Z,
                    body: Handle(number),
                    collider: None,
                    shape: 0,
                })
            });
            hits.max_by(|a, b| a.point.z.total_cmp(&b.point.z))
        }

        fn velocity_at(&mut self, body: Handle, _: Vec3) -> Vec3 {
            self.0[body.0 as usize].1
        }
    }

    /// The disc that stops a shot along −Z at 300 m/s, from a muzzle that moves at `drift`.
    fn struck(drift: Vec3, delay: f32, mut discs: Discs) -> Option<u64> {
        let (settings, dt) = (WeaponSettings::default(), 1.0 / 60.0);
        let mut shot = Shot {
            flight: Flight::new(&settings, Vec3::ZERO, Vec3::NEG_Z, drift, delay),
            color: [1.0; 4],
            filter: Filter {
                mask: 1,
                ignored: None,
                from_inside: true,
            },
            damage: None,
            payload: Payload::default(),
            spared_team: None,
            quarry: None,
        };
        (0..90).find_map(|_| {
            let hit = shot.advance(&mut discs, dt);
            discs.0.iter_mut().for_each(|it| it.0 += it.1 * dt);
            Some(hit?.body.0)
        })
    }

    #[test]
    fn a_shared_velocity_changes_no_hit_and_no_miss() {
        for shared in [Vec3::ZERO, Vec3::X * 200.0, Vec3::new(-90.0, 40.0, 450.0)] {
            for (range, delay) in [(2.0, 0.0), (51.0, 0.004), (53.0, 0.0), (54.5, 0.015)] {
                let disc = |x| Discs(vec![(Vec3::new(x, 0.0, -range), shared)]);
                assert_eq!(struck(shared, delay, disc(0.4)), Some(0));
                assert_eq!(struck(shared, delay, disc(0.6)), None);
                assert_eq!(struck(shared, delay, disc(-0.6)), None);
            }
        }
    }

    #[test]
    fn what_is_met_first_stops_the_shot_whichever_moves() {
        let drift = Vec3::X * 150.0;
        let still = |range: f32| (Vec3::new(range / 2.0, 0.0, -range), Vec3::ZERO);
        let escort = (Vec3::NEG_Z * 53.0, drift);
        assert_eq!(
            struck(drift, 0.0, Discs(vec![still(52.0), escort])),
            Some(0)
        );
        assert_eq!(
            struck(drift, 0.0, Discs(vec![still(54.0), escort])),
            Some(1)
        );
    }
}
