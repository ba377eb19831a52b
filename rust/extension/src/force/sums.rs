//! A body's forces, summed once and kept until one of them changes.

use pintle_core::force::Space;
use pintle_core::force_sum::ForceSum;

use super::Force;
use crate::rig::{Revision, Tick, unchecked};

/// What the forces in one sum have in common.
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    space: Space,
    /// The slot of the named value that they follow.
    slot: Option<usize>,
}

/// The forces that act on a body, except those that a ThrusterDrive adds.
#[derive(Default)]
pub struct Sums {
    /// The roster's revision and this peer's authority when the forces were sorted.
    as_of: Option<(Revision, bool)>,
    sums: Vec<(Kind, ForceSum)>,
    /// The places in the roster of the forces that can move unannounced.
    loose: Vec<usize>,
    /// A force follows a name, which may change while the body sleeps.
    watching: bool,
}

impl Sums {
    /// Adds the forces to the step.
    pub(super) fn apply(&mut self, tick: &mut Tick) {
        let crew = &tick.rig.crew;
        let now = Some((crew.forces.revision(), tick.authority));
        if std::mem::replace(&mut self.as_of, now) != now {
            self.sort(tick);
        }
        tick.watching |= self.watching;
        for (kind, sum) in &self.sums {
            let followed = kind.slot.map_or(1.0, |_| crew.named_values.get(kind.slot));
            let (wrench, off_center) = sum.act(followed, &tick.body);
            tick.add_sum(wrench, off_center);
        }
        let members = crew.forces.all();
        for member in self.loose.iter().filter_map(|&index| members.get(index)) {
            let force = member.role.borrow();
            let output = force.settings.output(force.followed(tick.rig));
            if output != 0.0 {
                tick.add(
                    &force
                        .settings
                        .place(output, &member.link.mount(), &tick.body),
                );
            }
        }
    }

    /// Starts loading the sums.
    pub fn prefetch(&self) {
        unchecked::prefetch(self.sums.as_slice());
    }

    fn sort(&mut self, tick: &Tick) {
        self.sums.clear();
        self.loose.clear();
        self.watching = false;
        for (index, member) in tick.rig.crew.forces.all().iter().enumerate() {
            if !tick.acts(&member.link) {
                continue;
            }
            let force = member.role.borrow();
            let named = !force.scale_value.is_empty();
            self.watching |= named;
            if force.allocated || (named && force.slot.is_none()) {
                continue;
            }
            match member.link.fixed_mount() {
                Some(mount) if ForceSum::takes(&force.settings) => {
                    self.sum_for(&force).add(&force.settings, &mount)
                }
                _ => self.loose.push(index),
            }
        }
    }

    fn sum_for(&mut self, force: &Force) -> &mut ForceSum {
        let kind = Kind {
            space: force.settings.space,
            slot: force.slot,
        };
        let index = self.sums.iter().position(|(other, _)| *other == kind);
        let index = index.unwrap_or_else(|| {
            self.sums.push((kind, ForceSum::new(kind.space)));
            self.sums.len() - 1
        });
        &mut self.sums[index].1
    }
}
