//! The path of one shot.

use glam::Vec3;

use super::{Surface, WeaponSettings};
use crate::body::Pose;
use crate::devices::turret::Motion;

/// The fastest that a surface is expected to run into a shot, in m/s. It is Jolt's speed limit.
const FASTEST_SURFACE: f32 = 500.0;

/// A projectile or a beam, from the muzzle until its last glow has faded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub(super) origin: Vec3,
    pub(super) direction: Vec3,
    /// The muzzle's own velocity.
    pub(super) drift: Vec3,
    pub(super) speed: f32,
    pub(super) size: f32,
    /// Along the barrel, in m. An impact shortens it.
    pub(super) reach: f32,
    /// The seconds since it left, which are negative until it has.
    pub(super) age: f32,
    /// How far its clock is ahead of the shapes that rays meet, in s.
    head_start: f32,
    flying: bool,
    /// The point that was struck, as of the shot's leaving.
    pub(super) impact: Option<Motion>,
    pub(super) surface: Surface,
}

/// A shot's ages at the start and the end of one step, in s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    start: f32,
    end: f32,
}

/// The path that a shot covers in one step, as some frame sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Far enough back to find a surface that has moved past the shot since the last step.
    pub behind: Vec3,
    /// Where the shot is.
    pub from: Vec3,
    /// Where it will be.
    pub to: Vec3,
}

impl Sweep {
    /// How far along it a point lies: 0 at `from` and 1 at `to`.
    pub fn share(&self, point: Vec3) -> f32 {
        let path = self.to - self.from;
        (point - self.from).dot(path) / path.length_squared()
    }
}

impl Flight {
    /// A shot that leaves `delay` seconds into the step, from a muzzle that moves at `drift`.
    pub fn new(
        settings: &WeaponSettings,
        muzzle: Vec3,
        direction: Vec3,
        drift: Vec3,
        delay: f32,
    ) -> Self {
        let delay = if settings.projectile_speed > 0.0 {
            delay
        } else {
            0.0
        };
        Self {
            origin: muzzle + drift * delay,
            direction,
            drift,
            speed: settings.projectile_speed,
            size: settings.shot_size,
            reach: settings.max_range,
            age: -delay,
            head_start: 0.0,
            flying: true,
            impact: None,
            surface: Surface::default(),
        }
    }

    /// The same from a muzzle that is `head_start` seconds ahead of the shapes that rays meet.
    pub fn ahead_by(self, head_start: f32) -> Self {
        Self { head_start, ..self }
    }

    /// Moves on by a step, and returns the stretch covered unless the flight was over.
    pub fn advance(&mut self, dt: f32) -> Option<Stretch> {
        let (start, end, was_flying) = (self.age, self.age + dt, self.flying);
        (self.age, self.flying) = (end, was_flying && end < self.duration());
        was_flying.then_some(Stretch { start, end })
    }

    /// The path of a stretch among bodies that move at `frame`, where they stood at its start.
    pub fn sweep(&self, stretch: Stretch, frame: Vec3) -> Option<Sweep> {
        let Stretch { start, end } = stretch;
        let seen_at = |age: f32| self.point_at(age) - frame * (age - start + self.head_start);
        let from = seen_at(start.max(0.0));
        let to = match self.is_beam() {
            true => from + self.direction * self.reach,
            false => seen_at(end.min(self.duration())),
        };
        let look_back = match start > 0.0 {
            true => (self.velocity() - frame).normalize_or_zero() * FASTEST_SURFACE * (end - start),
            false => Vec3::ZERO,
        };
        (to - from).length_squared().is_normal().then_some(Sweep {
            behind: from - look_back,
            from,
            to,
        })
    }

    /// Ends the flight at a share of a stretch's sweep, on a point that moves at `velocity`.
    pub fn strike(&mut self, stretch: Stretch, share: f32, position: Vec3, velocity: Vec3) {
        let (start, end) = (stretch.start.max(0.0), stretch.end.min(self.duration()));
        let distance = match self.is_beam() {
            true => self.reach * share,
            false => self.speed * (start + (end - start) * share),
        };
        self.reach = distance.max(0.0).min(self.reach);
        let impact = Motion { position, velocity }.after(-stretch.start);
        (self.flying, self.impact) = (false, Some(impact));
    }

    /// Follows its world being moved.
    pub fn carry(&mut self, by: &Pose) {
        self.origin = by.point(self.origin);
        (self.direction, self.drift) = (by.rotation * self.direction, by.rotation * self.drift);
        self.surface.normal = by.rotation * self.surface.normal;
        self.impact = self.impact.map(|it| Motion {
            position: by.point(it.position),
            velocity: by.rotation * it.velocity,
        });
    }

    /// Where it leaves, in m.
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// A unit vector along its way out of the barrel.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// The muzzle's own velocity, in m/s.
    pub fn drift(&self) -> Vec3 {
        self.drift
    }

    /// Whether its path depends on the frame that it is seen from.
    pub fn takes_time(&self) -> bool {
        !self.is_beam() || self.head_start > 0.0
    }

    /// Whether it is in flight, and has covered less than this share of its range.
    pub fn is_within(&self, share: f32) -> bool {
        self.flying && self.age < self.duration() * share
    }

    fn is_beam(&self) -> bool {
        self.speed <= 0.0
    }

    /// Where the shot is, while it flies.
    pub fn position(&self) -> Option<Vec3> {
        self.flying.then(|| self.point_at(self.age))
    }

    fn velocity(&self) -> Vec3 {
        self.drift + self.direction * self.speed
    }

    fn point_at(&self, age: f32) -> Vec3 {
        self.origin + self.velocity() * age
    }

    pub(super) fn duration(&self) -> f32 {
        if self.speed > 0.0 {
            self.reach / self.speed
        } else {
            0.0
        }
    }
}

/// Whether a surface now behind a shot was in front of it before it moved by `travel`.
///
/// Bodies jump from one step to the next, so a thin one can pass a shot between two sweeps.
pub fn was_overrun(shot: Vec3, point: Vec3, normal: Vec3, travel: Vec3) -> bool {
    // The slack covers a body that has slowed or turned within the step.
    normal != Vec3::ZERO && normal.dot(point - shot) <= normal.dot(travel) * 1.25 + 0.01
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fire(projectile_speed: f32, drift: Vec3, delay: f32) -> Flight {
        let settings = WeaponSettings {
            projectile_speed,
            max_range: 100.0,
            ..WeaponSettings::default()
        };
        Flight::new(&settings, Vec3::ZERO, Vec3::X, drift, delay)
    }

    fn sweep(shot: &mut Flight, dt: f32) -> Option<Sweep> {
        let stretch = shot.advance(dt)?;
        shot.sweep(stretch, Vec3::ZERO)
    }

    #[test]
    fn sweeps_join_up_and_end_at_the_range() {
        let mut shot = fire(50.0, Vec3::Y * 10.0, 0.1);
        let mut reached = Vec3::Y;
        while let Some(sweep) = sweep(&mut shot, 0.25) {
            assert!(sweep.from.abs_diff_eq(reached, 1e-4));
            reached = sweep.to;
        }
        assert!(reached.abs_diff_eq(Vec3::new(100.0, 21.0, 0.0), 1e-3));
    }

    #[test]
    fn a_beam_covers_its_range_once() {
        let mut beam = fire(0.0, Vec3::Y, 0.005);
        let sweep = sweep(&mut beam, 0.01).unwrap();
        assert_eq!((sweep.behind, sweep.to), (Vec3::ZERO, Vec3::X * 100.0));
        assert_eq!(beam.advance(0.01), None);
    }

    #[test]
    fn nothing_is_drawn_beyond_an_impact_and_all_fades() {
        for speed in [0.0, 50.0] {
            let mut shot = fire(speed, Vec3::ZERO, 0.0);
            let stretch = Stretch {
                start: 0.0,
                end: 2.0,
            };
            shot.strike(stretch, 0.1, Vec3::X * 10.0, Vec3::ZERO);
            let mut drawn = 0;
            while !shot.has_faded(0.0) {
                assert_eq!(shot.advance(0.01), None);
                let flash = shot.flash(0.0).map(|it| it.center);
                for center in shot
                    .streak(0.0)
                    .map(|it| it.center)
                    .into_iter()
                    .chain(flash)
                {
                    assert!(center.x <= 10.0);
                    drawn += 1;
                }
            }
            assert!(drawn > 20);
            assert_eq!((shot.streak(0.0), shot.flash(0.0)), (None, None));
        }
    }

    #[test]
    fn only_a_surface_that_crossed_the_shot_has_overrun_it() {
        let wall = |travel| was_overrun(Vec3::ZERO, Vec3::NEG_X, Vec3::NEG_X, travel);
        assert!(wall(Vec3::NEG_X * 1.5));
        assert!(!wall(Vec3::NEG_X * 0.5));
        assert!(!wall(Vec3::Y * 5.0));
    }

    #[test]
    fn overrunning_is_judged_the_same_far_from_the_origin() {
        let shot = Vec3::X * 100.0;
        let wall =
            |travel: f32| was_overrun(shot, shot - Vec3::X, Vec3::NEG_X, Vec3::NEG_X * travel);
        assert!(wall(1.0) && !wall(0.5));
    }

    #[test]
    fn a_sweep_looks_back_by_a_step_of_the_fastest_surface() {
        let mut shot = fire(50.0, Vec3::ZERO, 0.0);
        shot.advance(0.1);
        let sweep = sweep(&mut shot, 0.1).unwrap();
        assert!(sweep.behind.abs_diff_eq(Vec3::X * (5.0 - 50.0), 1e-3));
        assert!(shot.position().unwrap().abs_diff_eq(Vec3::X * 10.0, 1e-3));
    }
}
