//! Flight assist relative to a reference, such as a carrier.
//!
//! The law flies as ever, on the ship's motion less the reference's. That alone would creep, so a
//! ship that is left alone is also moored to its spot and its attitude in the reference's axes.

use glam::{Mat3, Quat, Vec3};

use super::{ThrusterInput, ThrusterStep};
use crate::body::BodySnapshot;
use crate::frame::{MovingFrame, turn_from};
use crate::property::*;
use crate::ship::{Id, World};
use crate::station::HELD;

/// A ship that is left alone is moored once it is slower than this, in m/s and in rad/s.
const SETTLED: (f32, f32) = (0.5, 0.05);

/// Nearer than this to its mooring, in m and in rad, a ship is left in peace so that it can sleep.
const SLACK: (f32, f32) = (1e-3, 1e-4);

/// A move of more than this, in m and in rad, that no velocity explains is a teleport.
const LEAP: (f32, f32) = (0.02, 0.01);

/// A reference may move by this many seconds of its travel at once, as in a slow frame.
const LONGEST_FRAME: f32 = 0.05;

/// A ship that stops more slowly than in this many seconds is moored short of where it would.
const LONGEST_LAG: f32 = 2.0;

record! {
    /// What a drive keeps about its reference. Places and attitudes are in the reference's axes.
    pub struct Mooring {
        /// The reference as last seen. It is boxed, since most drives have none.
        frame: Option<Box<MovingFrame>> = None, HELD.named("reference_motion");
        /// Its velocity at the ship, in world axes and m/s.
        rest_velocity: Vec3 = Vec3::ZERO, HELD;
        /// Its spin, in world axes and rad/s.
        rest_spin: Vec3 = Vec3::ZERO, HELD;
        /// The ship is held to its spot.
        moored: bool = false, HELD;
        /// Where its centre of mass was in the last step, in m.
        place: Vec3 = Vec3::ZERO, HELD;
        /// Where that is to be.
        spot: Vec3 = Vec3::ZERO, HELD;
        /// What the last step took for a teleport, in m.
        leap: Vec3 = Vec3::ZERO, HELD;
        /// The ship is held to its facing.
        aligned: bool = false, HELD;
        /// Its attitude in the last step, as axis × angle in rad.
        attitude: Vec3 = Vec3::ZERO, HELD;
        /// What that is to be.
        facing: Vec3 = Vec3::ZERO, HELD;
    }
}

/// The motion that counts as none, with the way back to the mooring. Vectors are in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rest {
    /// In m/s.
    pub velocity: Vec3,
    /// In rad/s.
    pub spin: Vec3,
    /// The spin on top of that which leads back to the ship's facing.
    pub aligning: Vec3,
    /// What keeps pace with both, in m/s² and rad/s².
    pub acceleration: (Vec3, Vec3),
}

/// How briskly a ship can close a gap of place or attitude.
#[derive(Clone, Copy)]
pub(super) struct Agility {
    /// What it can brake with, in m/s² or rad/s².
    pub braking: f32,
    /// By how many seconds its velocity or spin trails the wanted one.
    pub lag: f32,
    /// The most that it may use, in m/s or rad/s.
    pub fastest: f32,
}

impl Agility {
    /// The velocity that closes `gap` without overshoot, on half of the braking.
    fn closing(&self, gap: Vec3, slack: f32) -> Vec3 {
        let size = gap.length();
        if size <= slack {
            return Vec3::ZERO;
        }
        let knee = 2.0 * self.braking * self.lag;
        let reach = self.braking * size;
        let speed = reach / ((reach + knee * knee).sqrt() + knee);
        gap * (speed.max(0.0).min(self.fastest) / size)
    }
}

/// The ship as its mooring is to see it: without what a cargo has done, which is made good apart.
pub(super) struct Moored {
    pub body: BodySnapshot,
    pub axes: Mat3,
    pub input: ThrusterInput,
    pub moving: Agility,
    pub turning: Agility,
}

impl Mooring {
    /// Looks at `reference`, a step of `dt` later, and returns whether there is one.
    pub(super) fn look(&mut self, reference: Option<Id>, world: &mut impl World, dt: f32) -> bool {
        let frame = reference.and_then(|node| match self.frame.as_deref_mut() {
            Some(frame) => {
                frame.node = node;
                frame.follow(world, dt)
            }
            None => MovingFrame::start(node, world),
        });
        match frame {
            Some(frame) => **self.frame.get_or_insert_default() = frame,
            None => *self = Self::default(),
        }
        frame.is_some()
    }

    /// What the law is to take for rest in this step. The reference is `new` if this is its first.
    pub(super) fn rest(&mut self, ship: &Moored, new: bool, dt: f32) -> Option<Rest> {
        let (frame, body) = (**self.frame.as_ref()?, &ship.body);
        let center = body.world_center();
        (self.rest_velocity, self.rest_spin) = match frame.is_measured() {
            true => (frame.velocity_at(center), frame.spin),
            false => (body.velocity, body.spin),
        };
        let drift = body.velocity - self.rest_velocity;
        let rest = Rest {
            velocity: self.rest_velocity + self.way_to_spot(&frame, ship, new, dt),
            spin: self.rest_spin,
            aligning: self.way_to_facing(&frame, ship, new, dt),
            acceleration: (
                frame.acceleration_at(center) + 2.0 * frame.spin.cross(drift),
                frame.angular_acceleration(),
            ),
        };
        let sum = rest.velocity + rest.aligning + rest.acceleration.0 + rest.acceleration.1;
        if !(sum + self.spot + self.facing).is_finite() {
            *self = Self::default();
            return None;
        }
        Some(rest)
    }

    fn way_to_spot(&mut self, frame: &MovingFrame, ship: &Moored, new: bool, dt: f32) -> Vec3 {
        let (body, inward) = (&ship.body, frame.pose.rotation.transpose());
        let place = inward * (body.pose.origin - frame.pose.origin + body.center_of_mass);
        let drift = inward * (body.velocity - self.rest_velocity);
        let leap = place - std::mem::replace(&mut self.place, place) - drift * dt;
        let doubted = std::mem::take(&mut self.leap);
        let rounding = 4.0 * f32::EPSILON * body.pose.origin.abs().max_element();
        if ship.input.linear != Vec3::ZERO {
            (self.moored, self.spot) = (false, Vec3::ZERO);
        } else if self.moored {
            let stride = self.rest_velocity.length() * LONGEST_FRAME.max(1.5 * dt);
            let allowed = LEAP.0 + rounding + stride;
            // The first stride of a sudden start looks like a teleport.
            if doubted.length() <= allowed {
                self.spot -= doubted;
            }
            // An impulse changes the velocity a step before it moves the ship.
            if leap.length() > allowed + drift.length() * dt {
                (self.spot, self.leap) = (self.spot + leap, leap);
            }
        } else if new && body.velocity.length() < SETTLED.0 {
            (self.moored, self.spot) = (true, place);
        } else if frame.is_measured() && drift.length() < SETTLED.0 {
            (self.moored, self.spot) = (true, place + drift * ship.moving.lag.min(LONGEST_LAG));
        }
        let gap = (self.spot - place) * f32::from(self.moored);
        frame.pose.rotation * ship.moving.closing(gap, SLACK.0 + rounding)
    }

    fn way_to_facing(&mut self, frame: &MovingFrame, ship: &Moored, new: bool, dt: f32) -> Vec3 {
        // A mirrored node's axes are a rotation once all three are reversed.
        let proper = |axes: Mat3| axes * axes.determinant().signum();
        let outward = proper(frame.pose.rotation);
        let axes = outward.transpose() * proper(ship.axes);
        let from = |turn: Vec3| Mat3::from_quat(Quat::from_scaled_axis(turn));
        let former = std::mem::replace(&mut self.attitude, turn_from(Mat3::IDENTITY, axes));
        let spin = outward.transpose() * (ship.body.spin - self.rest_spin);
        if ship.input.angular != Vec3::ZERO {
            (self.aligned, self.facing) = (false, Vec3::ZERO);
        } else if self.aligned {
            let explained = spin.length() * 2.0 * dt + self.rest_spin.length() * LONGEST_FRAME;
            if turn_from(from(former), axes).length() > LEAP.1 + explained {
                self.facing = self.attitude;
            }
        } else if new && ship.body.spin.length() < SETTLED.1 {
            (self.aligned, self.facing) = (true, self.attitude);
        } else if frame.is_measured() && spin.length() < SETTLED.1 {
            let stopped = from(spin * ship.turning.lag.min(LONGEST_LAG)) * axes;
            (self.aligned, self.facing) = (true, turn_from(Mat3::IDENTITY, stopped));
        }
        let gap = turn_from(axes, from(self.facing)) * f32::from(self.aligned);
        outward * ship.turning.closing(gap, SLACK.1)
    }
}

impl ThrusterStep<'_> {
    /// Takes the motion that counts as none out of `body`, and returns what keeps the body's own as it
    /// is, in m/s² and rad/s².
    pub(super) fn relate(&self, body: &mut BodySnapshot) -> (Vec3, Vec3) {
        let (Some(rest), (linear, angular)) = (self.rest, self.undamping) else {
            return self.undamping;
        };
        body.velocity -= rest.velocity;
        body.spin -= rest.spin;
        (linear + rest.acceleration.0, angular + rest.acceleration.1)
    }
}
