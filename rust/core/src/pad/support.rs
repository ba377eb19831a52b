//! One pad and the ground beneath it, for the length of a step.

use glam::Vec3;

use super::{PadMode, PadSettings};
use crate::body::{BodySnapshot, Pose};

/// The most that a pad accelerates loose ground by, in m/s². The full weight of a heavy craft
/// would shoot a pebble through the floor.
const HARDEST_PRESS: f32 = 200.0;

/// How far a pad may lie beneath the ground and still lift its body out, in m.
const DEEPEST: f32 = 0.5;

/// Below this speed along a pad's axis, in m/s, its body may be lying on the ground.
const AGROUND: f32 = 1.0;

/// Where a pad's ray meets the ground. Vectors are in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// From the pad, in m.
    pub distance: f32,
    /// The ground's unit normal.
    pub normal: Vec3,
    /// The ground's velocity at this spot, in m/s.
    pub velocity: Vec3,
    /// The ground's spin, in rad/s.
    pub spin: Vec3,
    /// How much this spot accelerates when pressed, in 1/kg. It is 0 for ground that cannot be pushed.
    pub give: f32,
}

impl Contact {
    /// The force with which a pad that pushes with `push` N presses on the ground.
    pub fn press(&self, push: f32) -> Vec3 {
        -self.normal * push.clamp(0.0, HARDEST_PRESS / self.give)
    }
}

/// A working pad. Vectors are in world axes.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    /// The pad's tuning.
    pub settings: PadSettings,
    /// From the centre of mass to where the pad pushes, in m.
    pub lever: Vec3,
    /// The pad's own +Y.
    pub axis: Vec3,
    /// The ground within [`sight`](Self::sight).
    pub contact: Option<Contact>,
    /// The rate of the sheets' recent hits, as a share of the rate of sending.
    pub flux: f32,
    /// Whether the pad faces the way that the body's pads do as a whole. Otherwise it is a bumper.
    pub carries: bool,
    /// The share of the body's weight that falls to this pad.
    pub share: f32,
    /// The outcome, along the ground's normal, in N. Only its torque counts when it is negative.
    pub push: f32,
    pub(super) spring: super::law::Spring,
}

impl Support {
    /// A pad that stands at `mount` on `body`, and has yet to look for ground.
    #[inline]
    pub fn new(settings: PadSettings, mount: &Pose, body: &BodySnapshot) -> Self {
        Self {
            settings,
            lever: body.lever(mount.origin),
            axis: body.pose.rotation * mount.rotation.y_axis,
            contact: None,
            flux: 0.0,
            carries: true,
            share: 0.0,
            push: 0.0,
            spring: Default::default(),
        }
    }

    /// How far to look for ground, in m: beyond the reach by two steps of falling, so that no
    /// speed carries the pad through it unseen.
    pub fn sight(&self, body: &BodySnapshot, dt: f32) -> f32 {
        self.settings.reach() + 2.0 * dt * (-body.velocity.dot(self.axis)).max(0.0)
    }

    /// How far behind itself a pad that sees no ground looks for it, in m. One on a hull's underside
    /// is in the ground while the hull lies there.
    pub fn hindsight(&self, body: &BodySnapshot) -> Option<f32> {
        (body.velocity.dot(self.axis).abs() < AGROUND)
            .then(|| DEEPEST.min(self.settings.hover_height))
    }

    /// The contact, if it is within reach.
    pub fn ground(&self) -> Option<&Contact> {
        self.contact
            .as_ref()
            .filter(|contact| contact.distance <= self.settings.reach())
    }

    pub(super) fn is_smooth(&self) -> bool {
        self.settings.mode == PadMode::Smooth
    }
}
