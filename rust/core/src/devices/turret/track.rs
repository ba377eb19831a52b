//! Following a target's motion.

use super::Motion;
use crate::ship::{Id, World};

/// A target as last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    /// The target.
    pub target: Id,
    pub(super) body: Option<Id>,
    pub(super) team: Option<i64>,
    pub(super) motion: Motion,
    /// False until the velocity of something other than a rigid body has been seen over a step.
    pub(super) measured: bool,
}

impl Track {
    pub(super) fn start(target: Id, world: &mut impl World) -> Option<Self> {
        let seen = world.sight(target)?;
        Some(Self {
            target,
            body: seen.body,
            team: seen.team,
            motion: Motion {
                position: seen.position,
                velocity: seen.velocity.unwrap_or_default(),
            },
            measured: seen.velocity.is_some(),
        })
    }

    /// Looks again, a step later. Comparing places works for whatever moves the target.
    pub(super) fn follow(self, world: &mut impl World, dt: f32) -> Option<Self> {
        let mut track = Self::start(self.target, world)?;
        if !std::mem::replace(&mut track.measured, true) {
            track.motion.velocity = (track.motion.position - self.motion.position) / dt;
        }
        Some(track)
    }

    /// Whether a ray that met this collider has met the target.
    pub(super) fn is(&self, collider: Id, world: &mut impl World) -> bool {
        collider == self.target || Some(collider) == self.body || world.holds(self.target, collider)
    }
}
