//! All that could be attacked, in a tree of boxes that gives the nearest first.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::Motion;
use crate::ship::Id;

/// One thing that could be attacked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listing {
    /// Itself.
    pub target: Id,
    /// That of its ship.
    pub team: Option<i64>,
    /// Of the point to aim at.
    pub motion: Motion,
}

/// What the listings of a branch have in common.
#[derive(Clone, Copy, Default)]
struct Bounds {
    low: Vec3,
    high: Vec3,
    /// If all are of one.
    team: Option<i64>,
}

/// The bits of a distance, which order as it does, and the span of a branch. An empty span stands
/// for the listing at its start.
type Lead = Reverse<(u32, usize, usize)>;

/// The targets of one world in one step. Every turret shares it.
#[derive(Default)]
pub struct Roster {
    /// A branch is a span, which its middle listing divides into two more.
    listings: Vec<Listing>,
    /// Of each branch, at the place of its middle.
    bounds: Vec<Bounds>,
    /// The mean velocity, and the most that one differs from it, in m/s.
    flow: (Vec3, f32),
    /// Kept from one search to the next.
    leads: Cell<BinaryHeap<Lead>>,
}

impl Roster {
    /// Replaces what is listed.
    pub fn fill(&mut self, listings: impl IntoIterator<Item = Listing>) {
        self.listings.clear();
        let sound = (listings.into_iter())
            .filter(|it| (it.motion.position + it.motion.velocity).is_finite());
        self.listings.extend(sound);
        self.bounds.resize(self.listings.len(), Bounds::default());
        let velocities = || self.listings.iter().map(|it| it.motion.velocity);
        let mean = velocities().sum::<Vec3>() / self.listings.len().max(1) as f32;
        self.flow = (
            mean,
            velocities().fold(0.0, |most, it| it.distance(mean).max(most)),
        );
        divide(&mut self.listings, &mut self.bounds);
    }

    /// A speed that none exceeds as seen at this velocity, in m/s.
    pub(super) fn fastest(&self, seen_at: Vec3) -> f32 {
        self.flow.0.distance(seen_at) + self.flow.1
    }

    /// Offers `take` those within `reach` of a point that are not of `team`, nearest first, until
    /// it gives something. It passes over each ball, a centre and a radius, that `is_blind` to.
    pub(super) fn find<T>(
        &self,
        (from, reach): (Vec3, f32),
        team: i64,
        is_blind: impl Fn(Vec3, f32) -> bool,
        mut take: impl FnMut(&Listing) -> Option<T>,
    ) -> Option<T> {
        let mut leads = self.leads.take();
        let note = |leads: &mut BinaryHeap<Lead>, nearest: Vec3, side, (start, end)| {
            let distance = from.distance(nearest);
            if distance <= reach && side != Some(team) {
                leads.push(Reverse((distance.to_bits(), start, end)));
            }
        };
        let branch = |leads: &mut BinaryHeap<Lead>, start: usize, end: usize| {
            if start < end {
                let Bounds { low, high, team } = self.bounds[start.midpoint(end)];
                note(leads, from.max(low).min(high), team, (start, end));
            }
        };
        leads.clear();
        branch(&mut leads, 0, self.listings.len());
        let mut found = None;
        while found.is_none()
            && let Some(Reverse((_, start, end))) = leads.pop()
        {
            let middle = start.midpoint(end);
            let (it, Bounds { low, high, .. }) = (&self.listings[middle], self.bounds[middle]);
            if start == end {
                found = take(it);
            } else if !is_blind(low.midpoint(high), low.distance(high) / 2.0) {
                note(&mut leads, it.motion.position, it.team, (middle, middle));
                branch(&mut leads, start, middle);
                branch(&mut leads, middle + 1, end);
            }
        }
        self.leads.set(leads);
        found
    }
}

/// Halves a branch along its longest side, and each half in turn.
fn divide(listings: &mut [Listing], bounds: &mut [Bounds]) {
    let each = listings.iter().map(|it| Bounds {
        low: it.motion.position,
        high: it.motion.position,
        team: it.team,
    });
    let Some(whole) = each.reduce(|a, b| Bounds {
        low: a.low.min(b.low),
        high: a.high.max(b.high),
        team: a.team.filter(|_| a.team == b.team),
    }) else {
        return;
    };
    let (axis, middle) = ((whole.high - whole.low).max_position(), listings.len() / 2);
    let (before, _, after) = listings.select_nth_unstable_by(middle, |a, b| {
        a.motion.position[axis].total_cmp(&b.motion.position[axis])
    });
    bounds[middle] = whole;
    divide(before, &mut bounds[..middle]);
    divide(after, &mut bounds[middle + 1..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_offers_what_sorting_them_all_would() {
        let scatter = |n: usize, step: f32| (n as f32 * step).fract() * 1000.0;
        let all: Vec<_> = (1..300)
            .map(|n| Listing {
                target: Id::numbered(n),
                team: [None, Some(0), Some(1)][n % 3],
                motion: Motion {
                    position: Vec3::new(scatter(n, 0.618), scatter(n, 0.414), scatter(n, 0.732)),
                    velocity: Vec3::ZERO,
                },
            })
            .collect();
        let mut roster = Roster::default();
        roster.fill(all.iter().copied());
        for (from, reach) in [(Vec3::splat(400.0), 350.0), (Vec3::NEG_X, f32::INFINITY)] {
            let distance = |it: &Listing| it.motion.position.distance(from);
            let (mut expected, mut offered) = (all.clone(), Vec::new());
            expected.retain(|it| it.team != Some(1) && distance(it) <= reach);
            expected.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            roster.find(
                (from, reach),
                1,
                |_, _| false,
                |it| {
                    offered.push(*it);
                    None::<()>
                },
            );
            assert!(expected.len() > 10);
            assert_eq!(offered, expected);
        }
    }
}
