//! What all drives have in common: each tells what it can do, and takes a wanted motion.
//!
//! A [`Drive`] turns that into the inputs that a pilot would give, by running its own law backward.
//! Vectors are in world axes, and a `way` is a unit vector.

mod feel;
mod hover;
mod reach;
mod rocket;
mod thruster;
mod turning;
mod vectoring;

use glam::{Mat3, Vec3};

use crate::body::BodySnapshot;
use crate::devices::pad::Footing;
use crate::power::DrivePower;
use crate::ship::{Ship, Tick};

pub use feel::Feel;
pub use reach::Survey;

/// The share of a ship's braking that a plan counts on. The rest is for turning, and for errors.
pub(crate) const MARGIN: f32 = 0.93;

/// A ship that is to keep still is left to its drive once it is slower than this, in m/s.
const STILL: f32 = 0.02;

/// How a ship is to point. A zero vector leaves that much to the drive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attitude {
    /// For the nose.
    pub nose: Vec3,
    /// For the top.
    pub up: Vec3,
    /// How fast both turn, in rad/s.
    pub spin: Vec3,
    /// How much the nose matters.
    pub need: Need,
}

/// What gives way when a ship cannot both point and move as wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Need {
    /// The nose only follows the course, and the ship stays level under gravity.
    #[default]
    Looks,
    /// The nose points wherever that does not cost the course.
    Asked,
    /// The course gives way.
    Aimed,
}

/// The motion that a drive is to give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wanted {
    /// In m/s.
    pub velocity: Vec3,
    /// How that changes, in m/s².
    pub acceleration: Vec3,
    /// How the ship is to point.
    pub attitude: Attitude,
    /// The ship is never to stop, so one with a single engine may lie over and thrust all the while.
    pub chase: Option<Chase>,
    /// The way over the level and the way down are planned apart, so neither gives way to the other.
    pub by_axes: bool,
}

/// What a ship that has a single engine needs in order to hit something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chase {
    /// The way to it.
    pub line: Vec3,
    /// The acceleration across that, in m/s².
    pub sidestep: Vec3,
    /// The seconds that are left.
    pub time: f32,
}

/// The ship in this step, as every drive needs to know it.
#[derive(Clone, Copy)]
struct Situation<'a> {
    pub body: &'a BodySnapshot,
    pub dt: f32,
    power: DrivePower,
    /// The ground beneath its pads.
    footing: Option<Footing>,
    /// The share of a push that it gets.
    efficiency: f32,
    /// What pushes it besides gravity and the drive, in m/s².
    bias: Vec3,
}

impl Situation<'_> {
    /// The push that gives an `acceleration`, from a drive that holds the weight by itself.
    fn push_for(&self, acceleration: Vec3) -> Vec3 {
        (acceleration - self.bias) / self.efficiency
    }

    /// The least lag that steps of this length allow, if `lag` is shorter.
    fn steady(&self, lag: f32) -> f32 {
        lag.max(2.5 * self.dt)
    }
}

/// One ship's drive, for one step.
pub(crate) trait Drive {
    /// Why it cannot take its ship anywhere, if so.
    fn flaw(&self) -> Option<&'static str>;

    /// The direction of its nose, and of its top when the ship stands.
    fn bearing(&self) -> (Vec3, Vec3);

    /// The most speed along `way`, in m/s, on top of [`Self::rest`].
    fn top_speed(&self, way: Vec3) -> f32;

    /// The acceleration along `way` that it can count on, in m/s².
    fn push(&self, way: Vec3) -> f32;

    /// The same for stopping a ship that travels along `way`, nose first if it `turns`.
    fn braking(&self, way: Vec3, _turns: bool) -> f32 {
        self.push(-way)
    }

    /// The share of that which is left while it keeps up with a goal that moves at `flow` m/s.
    fn side_braking(&self, _way: Vec3, _flow: Vec3) -> f32 {
        1.0
    }

    /// The seconds in which it closes a small gap in speed along `way`, to 1/e.
    fn lag(&self, way: Vec3) -> f32;

    /// The same across its course.
    fn side_lag(&self, way: Vec3) -> f32 {
        self.lag(way)
    }

    /// The fastest that it can turn its course, in rad/s.
    fn turn_rate(&self) -> f32 {
        f32::INFINITY
    }

    /// The most acceleration toward the inside of a bend, along `way`, in m/s².
    fn cornering(&self, way: Vec3) -> f32 {
        self.push(way)
    }

    /// The velocity that it counts as rest, in m/s.
    fn rest(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// The normal of the ground, for a ship that can only move over that.
    fn ground(&self) -> Option<Vec3> {
        None
    }

    /// Whether it can point its nose above and below the level while it keeps its course.
    fn pitches(&self) -> bool;

    /// Whether the ship stands on something with its engine out.
    fn is_standing(&self) -> bool {
        false
    }

    /// Sets every input.
    fn fly(&mut self, wanted: &Wanted);

    /// Sets only the inputs that turn the ship.
    fn point(&mut self, attitude: &Attitude);

    /// Lets the ground take the weight, and returns whether it can.
    fn set_down(&mut self) -> bool {
        false
    }
}

/// The kinds of drive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DriveKind {
    /// A HoverDrive.
    Hover,
    /// A ThrusterDrive.
    Thruster,
    /// The RocketEngines.
    Rocket,
}

/// The inputs that something has taken over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Taken {
    /// Whose they are.
    pub kind: DriveKind,
    /// Not only those that turn the ship.
    pub all: bool,
}

impl Ship {
    /// Runs `work` on the drive that flies the ship, which is the first that is able to, if any is.
    pub(crate) fn with_drive<T>(
        &mut self,
        tick: &Tick,
        (feel, survey): (&Feel, &mut Survey),
        work: impl FnOnce(&mut dyn Drive) -> T,
    ) -> Option<(DriveKind, T)> {
        let (body, devices) = (tick.at.body, &mut self.devices);
        let at = Situation {
            body,
            dt: tick.at.dt,
            power: tick.power,
            footing: devices.pads.shared.stance.footing,
            efficiency: feel.efficiency,
            bias: feel.gust + tick.outcome.wrench.force * (feel.efficiency / body.mass),
        };
        let hover = (devices.hovers).leader(|it| it.is_powered() && tick.simulates(it));
        if let Some(hover) = hover.and_then(|index| devices.hovers.items.get_mut(index)) {
            let mut drive = hover::HoverFlight::new(at, hover);
            return Some((DriveKind::Hover, work(&mut drive)));
        }
        let on_wheels = self.gear.as_ref().is_some_and(|gear| gear.is_standing());
        let rocket = rocket::RocketFlight::new(at, &mut devices.rockets.items, on_wheels, tick);
        let thruster = devices.thrusters.leader(|it| tick.simulates(it));
        let thruster = thruster.and_then(|index| devices.thrusters.items.get_mut(index));
        let thruster = thruster.map(|it| thruster::ThrusterFlight::new(at, it, survey));
        match (thruster, rocket) {
            (Some(mut drive), None) => Some((DriveKind::Thruster, work(&mut drive))),
            (Some(mut drive), _) if drive.flaw().is_none() => {
                Some((DriveKind::Thruster, work(&mut drive)))
            }
            (_, Some(mut drive)) => Some((DriveKind::Rocket, work(&mut drive))),
            (None, None) => None,
        }
    }

    /// Centres the inputs that were `taken`. A rocket's throttle stays where it is.
    pub(crate) fn give_back(&mut self, taken: Taken) {
        let devices = &mut self.devices;
        match taken.kind {
            DriveKind::Hover => {
                (devices.hovers.items.iter_mut()).for_each(|it| hover::release(it, taken.all))
            }
            DriveKind::Thruster => {
                (devices.thrusters.items.iter_mut()).for_each(|it| thruster::release(it, taken.all))
            }
            DriveKind::Rocket => {
                (devices.rockets.items.iter_mut()).for_each(|it| rocket::release(it, taken.all))
            }
        }
    }

    /// Notes what has been taken over `now`, and gives back what is left of the `former`.
    pub(crate) fn hand_over(&mut self, former: Option<Taken>, now: Option<Taken>) {
        if let Some(former) = former.filter(|it| now.is_none_or(|now| now.kind != it.kind)) {
            self.give_back(former);
        }
    }
}

/// The direction of the nose, of a drive that faces −Z.
fn nose_of(axes: Mat3) -> Vec3 {
    -axes.z_axis
}

/// The most speed along `way`, for a ship that does `level` m/s across `up` and `climb` along it.
fn within(way: Vec3, up: Vec3, level: f32, climb: f32) -> f32 {
    let rise = way.dot(up).abs();
    let run = (1.0 - rise * rise).max(0.0).sqrt();
    // A share that is only rounding must not let a limit of zero count.
    let limit = |most: f32, share: f32| if share > 1e-3 { most / share } else { f32::MAX };
    limit(level, run).min(limit(climb, rise))
}
