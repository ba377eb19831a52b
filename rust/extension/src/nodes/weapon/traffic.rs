//! The shots of one level, and the bound on how many one ship has there.

use fnv::FnvHashMap;
use pintle_core::ship::Id;

use super::airspace::Fired;
use super::listeners::Listeners;
use crate::runtime::Context;

/// A ship with this many shots in the air bundles further ones. Its weapons share as many bundles.
const CROWD: usize = 4096;

#[derive(Default)]
pub struct Traffic {
    /// Each with its number, oldest first.
    shots: Vec<(u64, Fired)>,
    launched: u64,
    /// By body.
    counts: FnvHashMap<Id, usize>,
    /// The number of each weapon's last shot.
    latest: FnvHashMap<Id, u64>,
    pub listeners: Listeners,
}

impl Traffic {
    pub fn is_empty(&self) -> bool {
        self.shots.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Fired> {
        self.shots.iter().map(|it| &it.1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Fired> {
        self.shots.iter_mut().map(|it| &mut it.1)
    }

    fn is_crowded(&self, body: Id) -> bool {
        self.counts.get(&body).is_some_and(|&count| count >= CROWD)
    }

    /// Adds a shot to its weapon's last, if its ship has too many and that one is close ahead.
    /// Returns whether it did.
    pub fn bundle(&mut self, fired: &Fired, weapons: usize) -> bool {
        let latest = (self.latest.get(&fired.weapon)).filter(|_| self.is_crowded(fired.body));
        let index = latest.and_then(|it| self.shots.binary_search_by_key(it, |it| it.0).ok());
        let last = index.and_then(|index| Some(&mut self.shots.get_mut(index)?.1.shot));
        let close = last.filter(|it| it.flight.is_within(weapons as f32 / CROWD as f32));
        close.map(|it| it.absorb(&fired.shot)).is_some()
    }

    /// Keeps a shot. In a crowd, one that has already ended is not kept just to be drawn.
    pub fn push(&mut self, fired: Fired) {
        if fired.shot.flight.position().is_some() || !self.is_crowded(fired.body) {
            self.launched += 1;
            *self.counts.entry(fired.body).or_default() += 1;
            self.latest.insert(fired.weapon, self.launched);
            self.listeners.add_shot(fired.weapon);
            self.shots.push((self.launched, fired));
        }
    }

    /// Drops the shots of which nothing is left to see, even `lag` seconds ago.
    pub fn clear_faded(&mut self, cx: &Context, lag: f32) {
        let faded = (self.shots).extract_if(.., |it| it.1.shot.flight.has_faded(lag));
        for (number, Fired { weapon, body, .. }) in faded {
            self.listeners.remove_shot(cx, weapon);
            if self.latest.get(&weapon) == Some(&number) {
                self.latest.remove(&weapon);
            }
            match self.counts.get_mut(&body) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = self.counts.remove(&body),
            }
        }
    }
}
