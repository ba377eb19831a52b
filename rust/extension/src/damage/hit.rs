//! The ways in which game code damages and repairs a ship. Each ends by sending its signals.

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::damage::{LARGEST, Target, Wound};

use super::change::Change;
use super::section::Section;
use super::shapes;
use crate::later;
use crate::replica;
use crate::rig::Rig;

impl Section {
    /// A user's number, or `None` once the log has said why it is refused.
    pub(super) fn accept(&self, name: &str, value: f64) -> Option<f64> {
        let value: f64 = match self {
            Self::Part(part) => part.accept(name, value),
            Self::Hull(ship) => ship.accept(name, value),
        }?;
        Some(value.clamp(0.0, LARGEST))
    }

    /// The amount of a hit or a repair, if it is to have any effect on this peer.
    pub(super) fn admit(&self, amount: f64) -> Option<f64> {
        self.accept("amount", amount)
            .filter(|&amount| amount > 0.0 && self.is_local())
    }

    /// Deals a hit from outside.
    pub fn apply_damage(self, amount: f64, source: Variant) {
        let Some(amount) = self.accept("amount", amount).filter(|&it| it > 0.0) else {
            return;
        };
        if !self.is_local() {
            return replica::ignore_hit(self.link(), amount, source);
        }
        let hull = self.hull();
        let amount = hull.as_ref().map_or(amount, |ship| ship.absorb(amount));
        commit(source, |change| match hull {
            _ if !self.is_destroyed() => change.strike(self, amount),
            Some(ship) => change.strike(Self::Hull(ship), amount),
            None => change.add_wound(Wound {
                target: self,
                lost: 0.0,
                forwarded: amount,
            }),
        });
    }

    /// Takes damage that has already met the shield and been shared.
    pub(super) fn take_forwarded(self, amount: f64, source: Variant) {
        if let Some(amount) = self.admit(amount) {
            let wound = Wound {
                lost: self.lose(amount),
                target: self,
                forwarded: 0.0,
            };
            commit(source, |change| change.add_wound(wound));
        }
    }

    pub(super) fn repair(self, amount: f64) {
        if let Some(amount) = self.admit(amount) {
            let health = (self.health() + amount).min(self.vitals(|vitals| vitals.health.max));
            commit(Variant::nil(), |change| change.set_health(&self, health));
        }
    }

    pub(super) fn destroy(self) {
        if self.is_local() {
            commit(Variant::nil(), |change| change.set_health(&self, 0.0));
        }
    }

    /// Sets the `health` property. Any peer may, so that a `MultiplayerSynchronizer` can.
    pub(super) fn write_health(self, health: f64) {
        if let Some(health) = self.accept("health", health)
            && !Engine::singleton().is_editor_hint()
        {
            commit(Variant::nil(), |change| change.set_health(&self, health));
        }
    }
}

/// Makes a change in play and sends its signals.
pub(super) fn commit(source: Variant, make: impl FnOnce(&mut Change)) {
    let mut change = Change::new(source);
    make(&mut change);
    change.finish();
    later::flush();
}

/// The part or hull that owns a shape of a physics query's collider. It queues work in `later`.
pub fn section_at(collider: InstanceId, shape_index: i64) -> Option<Section> {
    let rig = Rig::find(collider)?;
    let part = shapes::part_at(&rig, shape_index);
    part.map(Section::Part)
        .or_else(|| rig.crew.structure.hull().map(Section::Hull))
}

/// Deals a hit to the owner of a collider's shape, and returns whether it has one.
///
/// It runs users' code, so within a tick it belongs in [`later::run`].
pub fn apply_hit(collider: InstanceId, shape_index: i64, amount: f64, source: Variant) -> bool {
    let section = section_at(collider, shape_index);
    later::flush();
    section
        .map(|section| section.apply_damage(amount, source))
        .is_some()
}
