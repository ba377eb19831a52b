//! Any change of health, with all that follows from it on the ship.

use std::mem::replace;

use glam::Vec3;

use super::{Solid, Wound, blast_share};
use crate::devices::hull::Hull;
use crate::devices::part::{DestroyMode, Part};
use crate::ship::{Event, Id, Ship};

/// What a [`Change`] has done, each list in the order of its signals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The parts and hulls whose health may have changed.
    pub touched: Vec<Id>,
    /// What the hits did. What a part forwards is for the host to pass to [`Change::take_forwarded`].
    pub wounds: Vec<Wound>,
    /// The hull whose shield they met, and how much that took.
    pub shielded: Option<(Id, f64)>,
    /// Those that have been destroyed.
    pub fallen: Vec<Id>,
    /// Those that live again.
    pub revived: Vec<Id>,
    /// Shapes and mass have to follow.
    pub reshaped: bool,
    /// Destruction is to be seen and heard.
    pub shown: bool,
}

/// The state of damage that a save or another peer gives for a part or a hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// Whose it is.
    pub id: Id,
    /// What is left.
    pub health: f64,
    /// A destroyed part is off the ship, as against a wreck that stays.
    pub gone: bool,
}

impl Condition {
    /// Whether the property called `name` is part of a condition, and so changes only by a [`Change`].
    pub fn holds(name: &str) -> bool {
        matches!(name, "health" | "gone")
    }
}

/// Changes of health that take effect together.
#[must_use]
pub struct Change<'a> {
    ship: &'a mut Ship,
    /// The parts and hulls that a part's effects take down with it.
    victims: &'a dyn Fn(Id) -> Vec<Id>,
    report: Report,
    /// The devices that have been wrecked or restored, each with what holds it.
    held: Vec<(Id, Id)>,
}

impl<'a> Change<'a> {
    /// A change in play.
    pub fn new(ship: &'a mut Ship, victims: &'a dyn Fn(Id) -> Vec<Id>) -> Self {
        let report = Report {
            shown: true,
            ..Report::default()
        };
        Self {
            ship,
            victims,
            report,
            held: Vec::new(),
        }
    }

    /// Deals a hit of a `kind` from outside. One on a destroyed part is a hit on the hull.
    pub fn hit(&mut self, target: Id, amount: f64, kind: &str) {
        let amount = self.ship.resist(target, amount, kind);
        if amount <= 0.0 {
            return;
        }
        let hull = self.ship.hull_of(target);
        let amount = hull.map_or(amount, |hull| self.absorb(hull, amount));
        let wounds = match hull {
            _ if !self.ship.is_down(target) => self.ship.spread(target, amount),
            Some(hull) => self.ship.spread(hull, amount),
            None => vec![Wound {
                target,
                lost: 0.0,
                forwarded: amount,
            }],
        };
        self.report.wounds.extend(wounds);
    }

    /// Takes damage that has already met the shield and been shared.
    pub fn take_forwarded(&mut self, target: Id, amount: f64) {
        let lost = (self.ship.health_mut(target)).map_or(0.0, |it| it.lose(amount));
        self.report.wounds.push(Wound {
            target,
            lost,
            forwarded: 0.0,
        });
    }

    /// Hits the hull of `section` and each living part once, by the distance from `center` to its nearest shape.
    /// The shield and the hull each take only the worst of those hits, however many parts there are.
    /// `center` and `radius` are in the body's space.
    pub fn blast(&mut self, section: Id, (center, radius): (Vec3, f64), amount: f64, kind: &str) {
        let hull = self.ship.hull_of(section);
        let felt = |solids: &mut dyn Iterator<Item = Solid>| {
            let nearest = solids
                .map(|it| it.distance(center))
                .fold(f32::INFINITY, f32::min);
            amount * blast_share(nearest.into(), radius)
        };
        let own = hull.map(|it| (it, felt(&mut self.ship.structure.solids.iter().copied())));
        let parts = self.ship.rack::<Part>().all().iter();
        let parts = parts.map(|part| (part.fitting.id, felt(&mut part.extent())));
        let hits = own.into_iter().chain(parts);
        let hits: Vec<_> = hits
            .map(|(id, it)| (id, self.ship.resist(id, it, kind)))
            .filter(|&(id, it)| it > 0.0 && !self.ship.is_down(id))
            .collect();
        let Some(strongest) = hits.iter().map(|hit| hit.1).reduce(f64::max) else {
            return;
        };
        // The shield meets each hit as if it were the only one, and pays for the strongest.
        let spent = hull.map_or(0.0, |hull| strongest - self.absorb(hull, strongest));
        let shielded = hull.and_then(|it| self.ship.get::<Hull>(it));
        let absorption = shielded.map_or(0.0, |it| it.systems.shield.absorption);
        let mut owed = 0.0;
        for (id, amount) in hits {
            let through = amount - spent.min(amount * absorption);
            let mut wounds = self.ship.spread(id, through);
            let direct: f64 = wounds
                .iter()
                .filter(|it| Some(it.target) == hull)
                .map(|it| it.lost)
                .sum();
            let forwarded: f64 = wounds.iter().map(|it| it.forwarded).sum();
            // Only what exceeds the worst hit so far goes on to the hull.
            let excess = (direct + forwarded - owed).clamp(0.0, forwarded);
            for wound in wounds.iter_mut().filter(|it| it.forwarded > 0.0) {
                wound.forwarded *= excess / forwarded;
            }
            owed += direct + excess;
            self.report.wounds.extend(wounds);
        }
    }

    /// Gives back health, up to the maximum.
    pub fn repair(&mut self, id: Id, amount: f64) {
        if let Some(health) = self.ship.health(id) {
            self.set_health(id, (health.level() + amount).min(health.max));
        }
    }

    /// Sets health outright. Nothing is revived while it is attached to something destroyed.
    pub fn set_health(&mut self, id: Id, level: f64) {
        if level <= 0.0 {
            return self.fell(id);
        }
        if self.ship.is_down(id) {
            if self.ship.parent(id).is_some_and(|it| self.ship.is_down(it)) {
                return;
            }
            self.revive(id);
        }
        if let Some(health) = self.ship.health_mut(id) {
            health.pool.set(level);
        }
        self.touch(id);
    }

    /// Has the effects and `health_changed` of a part or hull catch up with its health.
    pub fn touch(&mut self, id: Id) {
        self.report.touched.push(id);
    }

    /// Follows a change of settings, which may have left a part or hull with no health to start with.
    pub fn reconsider(&mut self, id: Id) {
        if self.ship.is_down(id) {
            self.report.shown = false;
            self.fell(id);
        }
        self.touch(id);
    }

    /// Follows devices coming and going: what lies beneath something destroyed is so too, quietly,
    /// and what no longer does works again.
    pub fn reconcile(&mut self, events: &mut Vec<Event>) {
        self.report.shown = false;
        let destroyed = self.ship.is_destroyed();
        let roots = self.ship.held(None).iter().rev();
        let mut pending: Vec<_> = roots.map(|&id| (id, destroyed)).collect();
        while let Some((id, beneath_wreck)) = pending.pop() {
            let wrecked = (beneath_wreck && !self.ship.is_separating(id)) || self.ship.is_down(id);
            if wrecked && self.ship.health(id).is_some() {
                self.fell(id);
            }
            self.ship.set_wrecked(id, wrecked, events);
            let held = self.ship.held(Some(id)).iter().rev();
            pending.extend(held.map(|&id| (id, wrecked)));
        }
    }

    /// Puts parts and hulls into their conditions, each after what holds it. Effects destroy
    /// nothing, since the conditions tell of that too.
    pub fn impose(&mut self, conditions: &[Condition], shown: bool) {
        (self.report.shown, self.victims) = (shown, &|_| Vec::new());
        for &Condition { id, health, gone } in conditions {
            let differs = |it: &super::Health| it.level() != health || it.down != (health <= 0.0);
            if self.ship.health(id).is_some_and(differs) {
                self.set_health(id, health);
            }
            if let Some(part) = self.ship.get_mut::<Part>(id).filter(|_| health <= 0.0)
                && replace(&mut part.gone, gone) != gone
            {
                self.report.reshaped = true;
                self.touch(id);
            }
        }
    }

    /// Destroys what the hits have left with no health, and wrecks or restores what is beneath.
    pub fn finish(mut self, events: &mut Vec<Event>) -> Report {
        let wounds = std::mem::take(&mut self.report.wounds);
        for wound in wounds.iter().filter(|wound| wound.lost > 0.0) {
            self.touch(wound.target);
            if self.ship.is_down(wound.target) {
                self.fell(wound.target);
            }
        }
        for &id in &self.report.touched {
            self.ship.spill(id);
        }
        for &(holder, id) in &self.held {
            self.ship.set_wrecked(id, self.ship.is_down(holder), events);
        }
        let reshaped = self.report.reshaped || !self.held.is_empty();
        Report {
            wounds,
            reshaped,
            ..self.report
        }
    }

    /// Puts the shield in the way of a hit, and returns what gets through.
    fn absorb(&mut self, hull: Id, amount: f64) -> f64 {
        let standing = self.ship.get_mut::<Hull>(hull).filter(|it| !it.health.down);
        let Some(standing) = standing else {
            return amount;
        };
        let through = standing.systems.absorb(amount);
        if through < amount {
            standing.shielded += amount - through;
            self.report.shielded.get_or_insert((hull, 0.0)).1 += amount - through;
        }
        through
    }

    fn revive(&mut self, id: Id) {
        if let Some(health) = self.ship.health_mut(id) {
            health.down = false;
        }
        if let Some(part) = self.ship.get_mut::<Part>(id) {
            part.gone = false;
        }
        self.gather(id);
        self.report.revived.push(id);
    }

    /// Destroys a part or hull and all that is attached to it.
    fn fell(&mut self, id: Id) {
        let mut pending = vec![(id, false)];
        while let Some((id, carried_off)) = pending.pop() {
            let falls = self.ship.health_mut(id).is_some_and(|health| {
                health.pool.set(0.0);
                !replace(&mut health.down, true)
            });
            let leaves = self.take_off(id, falls, carried_off);
            if falls {
                self.ship.set_separation(id, None);
                if self.report.shown {
                    self.ship.sever(id);
                }
                pending.extend((self.victims)(id).into_iter().map(|it| (it, false)));
                self.report.fallen.push(id);
            }
            if falls || leaves {
                pending.extend(self.gather(id).into_iter().rev().map(|it| (it, leaves)));
                self.touch(id);
            }
        }
    }

    /// Takes a destroyed part off the ship if that is due, and returns whether it did.
    fn take_off(&mut self, id: Id, falls: bool, carried_off: bool) -> bool {
        let leaves = self.ship.get_mut::<Part>(id).is_some_and(|part| {
            let due = carried_off || (falls && part.destroy_mode != DestroyMode::Keep);
            due && !replace(&mut part.gone, true)
        });
        if leaves && self.report.shown {
            self.ship.structure.leaving.push(id);
        }
        leaves
    }

    /// Marks the devices that share the fate of `id`, and returns the parts attached to it.
    fn gather(&mut self, id: Id) -> Vec<Id> {
        let attached = self.ship.attached(id);
        let sharing = [id].into_iter().chain(attached.devices);
        self.held.extend(sharing.map(|device| (id, device)));
        attached.parts
    }
}

impl Ship {
    /// The state of damage of a part or a hull.
    pub fn condition(&self, id: Id) -> Option<Condition> {
        let gone = self.get::<Part>(id).is_some_and(|part| part.gone);
        let health = self.health(id)?.level();
        Some(Condition { id, health, gone })
    }

    fn set_wrecked(&mut self, id: Id, wrecked: bool, events: &mut Vec<Event>) {
        if (self.device(id)).is_some_and(|it| it.fitting().wrecked != wrecked)
            && let Some(device) = self.device_mut(id)
        {
            device.fitting_mut().wrecked = wrecked;
            self.follow(id, "wrecked", events);
        }
    }
}
