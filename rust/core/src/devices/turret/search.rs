//! Choosing a target, with a bounded number of rays.

use super::gunner::Gunner;
use super::{Roster, Track};
use crate::ship::World;

/// A new target must be nearer than this share of the present one's distance, so that a turret
/// does not swing to and fro between two.
const LOYALTY: f32 = 0.9;

/// How many of the nearest enemies every search looks at.
const NEAREST: u32 = 4;

/// How many more a search looks at while all are hidden. The next goes on from there.
const FURTHER: u32 = 20;

/// One look around.
pub(super) struct Search {
    pub team: i64,
    /// What the turret is attacking.
    pub present: Option<Track>,
    /// How many enemies beyond the nearest the last searches found hidden.
    pub passed: u32,
    /// It looks only at the nearest, as a whole fleet may be starting in this step.
    pub brief: bool,
}

impl Search {
    /// The nearest enemy that can be attacked, and how many the next search may pass.
    pub fn run(
        self,
        roster: &Roster,
        gunner: &Gunner,
        world: &mut impl World,
    ) -> (Option<Track>, u32) {
        let is_enemy = |track: &Track| track.team != Some(self.team);
        let present = self
            .present
            .filter(|it| is_enemy(it) && gunner.can_attack(it, world));
        let field = gunner.field(roster);
        let reach = present.map_or(field.reach, |it| {
            it.motion.position.distance(gunner.pivot) * LOYALTY
        });
        let resumed = NEAREST.saturating_add(self.passed);
        let last = resumed.saturating_add(if self.brief { 0 } else { FURTHER });
        let mut count = 0;
        let outcome = roster.find(
            (gunner.pivot, reach),
            self.team,
            |center, radius| field.excludes(center, radius),
            |listing| {
                gunner.line_to(listing.motion)?;
                count += 1;
                if count > last {
                    return Some((present, last - NEAREST));
                }
                if count > NEAREST && count <= resumed {
                    return None;
                }
                let track = Track::start(listing.target, world).filter(is_enemy)?;
                gunner.can_attack(&track, world).then_some((Some(track), 0))
            },
        );
        outcome.unwrap_or((present, 0))
    }
}
