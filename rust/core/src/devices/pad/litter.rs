//! Looking through light bodies for the ground that they lie on.
//!
//! Litter bears a pad, but its motion says nothing about where the craft should go.

use glam::Vec3;

use super::Pad;
use crate::ship::{Ground, World};

/// Ground that a push moves this many times as much as it moves the craft is litter, not a deck.
const FLIMSY: f32 = 4.0;

/// A pad looks through at most this many pieces, each down to [`DEPTH`] m beneath its top.
const LAYERS: usize = 8;
const DEPTH: f32 = 10.0;

/// A ray that begins this many m inside a piece does not meet it.
const INSIDE: f32 = 0.002;

/// Litter may have sunk this many m into the ground.
const SUNK: f32 = 0.1;

/// Whether `ground` is litter to a craft of `mass` kg.
pub(super) fn is_litter(ground: &Ground, mass: f32) -> bool {
    ground.contact.give * mass >= FLIMSY
}

impl Pad {
    /// The ground that `litter` lies on, for a pad with this `axis`. In mid-air there is none.
    pub(super) fn bed(
        &self,
        litter: &Ground,
        axis: Vec3,
        mass: f32,
        world: &mut impl World,
    ) -> Option<Ground> {
        let mut cast = |from, path| world.ground((from, path), self.collision_mask, None);
        let mut below = |above: &Ground| cast(above.point - axis * INSIDE, -axis * DEPTH);
        let mut layers = std::iter::successors(below(litter), below).take(LAYERS);
        let mut bed = layers.find(|it| !is_litter(it, mass))?;
        let (depth, gap) = (bed.point.distance(litter.point), self.settings.hover_height);
        bed.contact.distance = litter.contact.distance + depth;
        (depth <= gap || cast(bed.point - axis * SUNK, axis * (SUNK + gap)).is_some())
            .then_some(bed)
    }
}
