//! What an order has to plan with, and what it comes up with.

use glam::Vec3;

use super::device::{Autopilot, Phase, Voyage};
use crate::body::BodySnapshot;
use crate::drive::{Attitude, Drive, Need, Wanted};
use crate::frame::MovingFrame;
use crate::ship::{Id, World};

/// Why an order cannot be carried out, as the `failed` signal gives it.
pub(super) type Failure = &'static str;

/// Of a target that cannot be found apart from the ship: one that was freed, or has left its world.
pub(super) const GONE: Failure = "the target is gone, or is on the ship itself";

/// A ship that gets no nearer for this many seconds, and a few of its own lags, has no way through.
const PATIENCE: f32 = 20.0;

/// One ship in one step.
pub(super) struct Flight<'a, W> {
    pub pilot: &'a mut Autopilot,
    pub drive: &'a mut dyn Drive,
    pub body: &'a BodySnapshot,
    pub world: &'a mut W,
    pub dt: f32,
    /// It looks around in this step, so rays are due.
    pub looking: bool,
}

/// The stretch ahead, for avoidance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leg {
    /// From the ship to its end, in m.
    pub gap: Vec3,
    /// Of its end, in m/s.
    pub velocity: Vec3,
    /// A body that is not to be avoided.
    pub spared: Option<Id>,
    /// What does not move counts too.
    pub scenery: bool,
    /// The ship flies on from its end, and so needs as much room there as anywhere.
    pub passing: bool,
}

/// What an order asks for in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    /// None leaves the ship standing on the ground.
    pub wanted: Option<Wanted>,
    /// None where the order keeps clear by itself.
    pub leg: Option<Leg>,
    pub arrived: bool,
    /// Nothing will change unless the ship is moved.
    pub at_rest: bool,
}

impl<W: World> Flight<'_, W> {
    /// The most speed along `way`, in m/s.
    pub fn top_speed(&self, way: Vec3) -> f32 {
        match self.pilot.max_speed {
            0.0 => self.drive.top_speed(way),
            most => self.drive.top_speed(way).min(most),
        }
    }

    /// From the centre of mass to the furthest corner, in m.
    pub fn radius(&self) -> f32 {
        self.pilot.lookout.outline().radius(self.body)
    }

    /// `vector` without what a ship that keeps to the ground cannot do about it.
    pub fn reachable(&self, vector: Vec3) -> Vec3 {
        (self.drive.ground()).map_or(vector, |normal| vector.reject_from_normalized(normal))
    }

    /// The target's frame in this step, if there is a target.
    pub fn frame(&mut self) -> Result<Option<MovingFrame>, Failure> {
        let Some(target) = self.pilot.target else {
            return Ok(None);
        };
        let frame = &mut self.pilot.voyage.frame;
        *frame = match frame.as_mut() {
            Some(known) => {
                known.node = target;
                known.follow(self.world, self.dt)
            }
            None => MovingFrame::start(target, self.world),
        };
        frame.map(Some).ok_or(GONE)
    }

    /// The nose that the user has asked for, or else `otherwise`.
    pub fn attitude(&self, otherwise: Attitude) -> Attitude {
        match self.pilot.facing.as_dvec3().try_normalize() {
            Some(nose) => Attitude {
                nose: nose.as_vec3(),
                need: Need::Asked,
                ..Attitude::default()
            },
            None => otherwise,
        }
    }

    /// Whether a ship that is `distance` m from its goal, and `speed` m/s off its motion, is there.
    /// One that has arrived may stray twice as far.
    pub fn is_there(&self, distance: f32, speed: f32) -> bool {
        let near = self.pilot.arrival_distance;
        match self.pilot.arrived {
            true => distance < 2.0 * near,
            false => distance < near && speed < near.max(0.2),
        }
    }

    /// Fails once the ship has long come no nearer to a goal that is at `gap`.
    pub fn expect_headway(&mut self, gap: Vec3) -> Result<(), Failure> {
        let ((way, distance), pilot) = (gap.normalize_and_length(), &mut *self.pilot);
        let voyage = &mut pilot.voyage;
        let stride = (0.02 * distance).min(0.5);
        if pilot.arrived || voyage.phase == Phase::Settled {
            (voyage.nearest, voyage.stalled) = (Voyage::default().nearest, 0.0);
        } else if distance < voyage.nearest - stride {
            (voyage.nearest, voyage.stalled) = (distance, 0.0);
        } else {
            voyage.stalled += self.dt;
        }
        if voyage.stalled < PATIENCE {
            return Ok(());
        }
        // A ship that was flying away has first to come back.
        let (lost, drive) = ((distance - voyage.nearest).max(0.0), &*self.drive);
        let back = 3.0 * (2.0 * lost / drive.push(way).max(0.01)).sqrt() + 8.0 * drive.lag(way);
        let stalled = voyage.stalled;
        match stalled > PATIENCE + back + 2.0 * lost / self.top_speed(way).max(0.1) {
            true => Err("the ship finds no way to its destination"),
            false => Ok(()),
        }
    }
}
