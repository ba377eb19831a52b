//! Choosing a target and following its motion.

use glam::Vec3;

use super::Motion;
use crate::ship::{Id, World};

/// A new target must be nearer than this share of the present one's distance, so that a turret
/// does not swing to and fro between two.
const LOYALTY: f32 = 0.9;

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

/// The enemies of `team`, nearest to `from` first.
pub(super) fn enemies(
    (team, group): (i64, &str),
    from: Vec3,
    present: Option<Track>,
    world: &mut impl World,
) -> Vec<Track> {
    let mut tracks = Vec::new();
    for target in world.targets(team, group) {
        let present = present.filter(|track| track.target == target);
        let track = present.or_else(|| Track::start(target, world));
        if let Some(track) = track.filter(|track| track.team != Some(team)) {
            let favour = present.map_or(1.0, |_| LOYALTY);
            tracks.push((track.motion.position.distance(from) * favour, track));
        }
    }
    tracks.sort_by(|a, b| a.0.total_cmp(&b.0));
    tracks.into_iter().map(|(_, track)| track).collect()
}
