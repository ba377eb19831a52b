//! Following a node whose motion others go by, such as a carrier. Vectors are in world axes.
//!
//! A velocity is that of the step just made, as a body's is. So one that is to keep pace in the next
//! step needs `velocity_at + acceleration_at × dt`.

mod gauge;
mod saving;
#[cfg(test)]
mod tests;

use glam::{Mat3, Quat, Vec3};

use crate::body::Pose;
use crate::ship::{Id, World};
use gauge::Gauge;

/// A turn is gauged as the travel of a point this many m from its axis.
const ARM: f32 = 30.0;

/// The share of a coordinate that rounding can add to a stride.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A node's place and motion, whatever moves it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MovingFrame {
    /// The node.
    pub node: Id,
    /// The body that it is, or is on.
    pub body: Option<Id>,
    /// Where it is. Uneven strides are smoothed out of this, and a jump is not.
    pub pose: Pose,
    /// In rad/s.
    pub spin: Vec3,
    /// Its origin and its axes as last seen.
    seen: (Vec3, Mat3),
    travel: Gauge,
    turn: Gauge,
}

impl MovingFrame {
    /// Takes a first look at a node, if it can be found.
    pub fn start(node: Id, world: &mut impl World) -> Option<Self> {
        let found = world.locate(node)?;
        Some(Self {
            node,
            body: found.body,
            pose: found.pose,
            spin: found.spin.unwrap_or_default(),
            seen: (found.pose.origin, found.pose.rotation),
            travel: Gauge::new(found.velocity),
            turn: Gauge::new(found.spin.map(|spin| spin * ARM)),
        })
    }

    /// Looks again, a step of `dt` later.
    pub fn follow(mut self, world: &mut impl World, dt: f32) -> Option<Self> {
        let found = world.locate(self.node)?;
        let Pose {
            origin,
            basis,
            rotation,
        } = found.pose;
        let (former_origin, former_axes) = std::mem::replace(&mut self.seen, (origin, rotation));
        let rounding = ROUNDING * origin.abs().max_element();
        (self.travel).follow(origin - former_origin, found.velocity, rounding, dt);
        let (turn, spin) = (
            turn_from(former_axes, rotation) * ARM,
            found.spin.map(|spin| spin * ARM),
        );
        self.turn.follow(turn, spin, ROUNDING * ARM, dt);

        let back = Mat3::from_quat(Quat::from_scaled_axis(-self.turn.behind / ARM));
        self.pose = Pose {
            origin: origin - self.travel.behind,
            basis: back * basis,
            rotation: back * rotation,
        };
        (self.body, self.spin) = (found.body, self.turn.velocity() / ARM);
        match (self.travel.velocity() + self.spin).is_finite() {
            true => Some(self),
            false => Self::start(self.node, world),
        }
    }

    /// False until something that the engine does not move has been seen over a step. Its motion
    /// reads as zero until then.
    pub fn is_measured(&self) -> bool {
        self.travel.is_measured()
    }

    /// The velocity of the frame's point that is now at `point`, in m/s.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.travel.velocity() + self.spin.cross(point - self.pose.origin)
    }

    /// The acceleration of that point, in m/s².
    pub fn acceleration_at(&self, point: Vec3) -> Vec3 {
        let lever = point - self.pose.origin;
        self.travel.acceleration()
            + self.angular_acceleration().cross(lever)
            + self.spin.cross(self.spin.cross(lever))
    }

    /// In rad/s².
    pub fn angular_acceleration(&self) -> Vec3 {
        self.turn.acceleration() / ARM
    }
}

/// The shortest turn from one set of axes to another, as axis × angle in radians.
pub(crate) fn turn_from(from: Mat3, to: Mat3) -> Vec3 {
    let turn = Quat::from_mat3(&(to * from.transpose()));
    (if turn.w < 0.0 { -turn } else { turn }).to_scaled_axis()
}
