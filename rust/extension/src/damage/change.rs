//! Any change of health, with all that follows from it.

use std::mem::replace;
use std::rc::Rc;

use godot::prelude::*;
use pintle_core::damage::{DestroyMode, Wound, spread};

use super::section::Section;
use super::{PartRef, effect, settle};
use crate::later;

/// Changes of health that take effect together. No user code runs until [`later::flush`].
#[must_use]
pub struct Change {
    /// Destruction throws debris, and emits `destroyed`, `part_destroyed` and `announced`.
    pub show: bool,
    /// A destroyed part's effects destroy the parts that they name.
    pub triggers: bool,
    source: Variant,
    touched: Vec<Section>,
    wounds: Vec<Wound<Section>>,
    fallen: Vec<Section>,
    revived: Vec<Section>,
    /// The nodes that have been wrecked or restored, each with the section that holds it.
    held: Vec<(Section, InstanceId)>,
}

impl Change {
    /// A change in play, which the signals put down to `source`.
    pub fn new(source: Variant) -> Self {
        Self {
            show: true,
            triggers: true,
            source,
            touched: Vec::new(),
            wounds: Vec::new(),
            fallen: Vec::new(),
            revived: Vec::new(),
            held: Vec::new(),
        }
    }

    /// Deals a hit that has passed the shield.
    pub fn strike(&mut self, section: Section, amount: f64) {
        self.wounds.extend(spread(section, amount));
    }

    /// Adds a wound that is not to be divided further.
    pub fn add_wound(&mut self, wound: Wound<Section>) {
        self.wounds.push(wound);
    }

    /// Sets health outright. Nothing is revived while it is attached to something destroyed.
    pub fn set_health(&mut self, section: &Section, health: f64) {
        if health <= 0.0 {
            return self.fell(section.clone());
        }
        if section.is_destroyed() {
            if section.parent().is_some_and(|parent| parent.is_destroyed()) {
                return;
            }
            self.revive(section);
        }
        section.vitals(|vitals| vitals.health.pool.set(health));
        self.touch(section.clone());
    }

    /// Has a section's effects and `health_changed` catch up with its health.
    pub fn touch(&mut self, section: Section) {
        self.touched.push(section);
    }

    /// Follows a change of settings, which may have left a section with no health to start with.
    pub fn reconsider(&mut self, section: Section) {
        if section.is_destroyed() {
            self.show = false;
            self.fell(section.clone());
        }
        self.touch(section);
    }

    /// Carries out what follows, and queues the signals.
    pub fn finish(mut self) {
        let wounds = std::mem::take(&mut self.wounds);
        for wound in wounds.iter().filter(|wound| wound.lost > 0.0) {
            self.touched.push(wound.target.clone());
            if wound.target.is_destroyed() {
                self.fell(wound.target.clone());
            }
        }
        later::run(effect::write_pending);
        for section in &self.touched {
            if let Some(rig) = section.link().rig() {
                section.vitals(|vitals| vitals.health.pool.spill(vitals.health.max));
                rig.wake();
            }
            if let Section::Part(part) = section {
                effect::follow(part);
            }
        }
        self.mark_wrecks();
        self.announce(&wounds);
    }

    fn revive(&mut self, section: &Section) {
        section.vitals(|vitals| vitals.down = false);
        if let Section::Part(part) = section {
            part.role.borrow_mut().gone = false;
        }
        self.gather(section);
        self.revived.push(section.clone());
    }

    /// Destroys a section and all that is attached to it.
    fn fell(&mut self, section: Section) {
        let mut pending = vec![(section, false)];
        while let Some((section, carried_off)) = pending.pop() {
            let falls = section.vitals(|vitals| {
                vitals.health.pool.set(0.0);
                !replace(&mut vitals.down, true)
            });
            let leaves = match &section {
                Section::Part(part) => self.take_off(part, falls, carried_off),
                Section::Hull(_) => false,
            };
            if !falls && !leaves {
                continue;
            }
            if falls {
                if let (Section::Part(part), true) = (&section, self.triggers) {
                    pending.extend(effect::victims(part).into_iter().map(|it| (it, false)));
                }
                self.fallen.push(section.clone());
            }
            let children = self.gather(&section).into_iter().rev();
            pending.extend(children.map(|child| (Section::Part(child), leaves)));
            self.touched.push(section);
        }
    }

    /// Takes a destroyed part off the ship if that is due, and returns whether it did.
    fn take_off(&self, part: &PartRef, falls: bool, carried_off: bool) -> bool {
        let role = &mut *part.role.borrow_mut();
        let due = carried_off || (falls && role.settings.destroy_mode != DestroyMode::Keep);
        let leaves = due && !replace(&mut role.gone, true);
        if let Some(rig) = part.link.rig().filter(|_| leaves && self.show) {
            let leaving = &rig.crew.structure.leaving;
            leaving.borrow_mut().push(Rc::clone(part));
        }
        leaves
    }

    /// Notes the nodes that share a section's fate, and returns the parts attached to it.
    fn gather(&mut self, section: &Section) -> Vec<PartRef> {
        self.held
            .extend(section.link().id().map(|id| (section.clone(), id)));
        section.children(|node| self.held.push((section.clone(), node.instance_id())))
    }

    fn mark_wrecks(&self) {
        for (section, node) in &self.held {
            if let Some(rig) = section.link().rig() {
                rig.crew.everyone.set_wrecked(*node, section.is_destroyed());
                settle::request(&rig);
            }
        }
    }

    fn announce(&self, wounds: &[Wound<Section>]) {
        for wound in wounds.iter().filter(|wound| wound.lost > 0.0) {
            self.emit(&wound.target, "damaged", Some(wound.lost));
        }
        self.touched.iter().for_each(Section::announce_health);
        if let Some(ship) = wounds.first().and_then(|wound| wound.target.hull()) {
            ship.announce_shield();
        }
        for wound in wounds.iter().filter(|wound| wound.forwarded > 0.0) {
            if let Section::Part(part) = &wound.target {
                part.wire();
                self.emit(&wound.target, "damage_forwarded", Some(wound.forwarded));
            }
        }
        for section in &self.revived {
            section.link().emit("repaired", []);
        }
        for section in self.fallen.iter().filter(|_| self.show) {
            self.emit(section, "destroyed", None);
            if let (Section::Part(part), Some(ship)) = (section, section.hull()) {
                ship.report_loss(part);
            }
        }
    }

    /// Queues a signal whose last argument is the source, which is null if it has been freed by then.
    fn emit(&self, section: &Section, signal: &'static str, amount: Option<f64>) {
        let source = self.source.clone();
        section.queue(move |section| {
            let freed =
                source.get_type() == VariantType::OBJECT && source.try_to::<Gd<Object>>().is_err();
            let source = if freed { Variant::nil() } else { source };
            if let Some(mut node) = section.link().node() {
                match amount {
                    Some(amount) => node.emit_signal(signal, &[amount.to_variant(), source]),
                    None => node.emit_signal(signal, &[source]),
                };
            }
        });
    }
}
