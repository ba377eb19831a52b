//! ShipPart: a piece of a ship with its own health.

mod node;

use std::rc::Rc;

use godot::classes::{Engine, Shape3D};
use godot::prelude::*;
use pintle_core::damage::{Armour, DestroyMode, PartSettings};

pub use node::ShipPart;

use super::change::Change;
use super::effect::Effects;
use super::section::{Section, Vitals};
use super::settle;
use crate::member::{Member, Role, exposed_enum};
use crate::rig::{Rig, Roster};

exposed_enum!(DestroyMode {
    Hide = DESTROY_HIDE,
    Keep = DESTROY_KEEP,
    Detach = DESTROY_DETACH,
});

/// A ShipPart's data.
pub struct Part {
    pub vitals: Vitals,
    pub settings: PartSettings,
    pub shape: Option<Gd<Shape3D>>,
    pub effects: Effects,
    /// Destroyed, and neither seen nor solid any more.
    pub gone: bool,
    /// The visual nodes that are named after it.
    pub models: Vec<InstanceId>,
    /// A survey of its present body has found it.
    pub surveyed: bool,
    /// The ModularShip that is connected to `damage_forwarded`.
    listener: Option<InstanceId>,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            vitals: Vitals::new(Armour::default()),
            settings: PartSettings::default(),
            shape: None,
            effects: Effects::default(),
            gone: false,
            models: Vec::new(),
            surveyed: false,
            listener: None,
        }
    }
}

impl Role for Part {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.structure.parts
    }

    fn clamp(&mut self) {
        self.vitals.clamp();
        self.settings.clamp();
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        let section = Section::Part(Rc::clone(member));
        match (property, member.link.rig()) {
            ("shape", Some(rig)) => settle::reshape(&rig),
            ("mass", Some(rig)) => settle::request(&rig),
            ("max_health" | "initial_health" | "effects", Some(_)) => {
                let mut change = Change::new(Variant::nil());
                change.reconsider(section);
                change.finish();
            }
            ("destroy_mode", None) if Engine::singleton().is_editor_hint() => {
                if let Some(mut node) = member.link.node() {
                    node.notify_property_list_changed();
                }
            }
            ("max_health" | "initial_health", None) => section.announce_health(),
            _ => {}
        }
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        let part = &mut *member.role.borrow_mut();
        part.vitals.health.pool.spill(part.vitals.health.max);
        if part.vitals.health.level() == 0.0 {
            member.link.wrecked.set(true);
        }
        settle::welcome(&member.link, rig);
    }

    fn left(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        let part = &mut *member.role.borrow_mut();
        part.surveyed = false;
        part.models.clear();
        settle::reshape(rig);
    }
}

impl Member<Part> {
    pub fn is_gone(&self) -> bool {
        self.role.borrow().gone
    }

    pub fn is_on(&self, rig: &Rc<Rig>) -> bool {
        self.link.rig().is_some_and(|own| Rc::ptr_eq(&own, rig))
    }

    /// Whether its health has, or has had, any bearing on other nodes.
    pub(super) fn needs_following(&self) -> bool {
        let part = self.role.borrow();
        part.vitals.health.harm() > 0.0 || part.effects.are_pending()
    }

    /// Connects `damage_forwarded` to the ModularShip that it now belongs to, and to no other.
    pub(super) fn wire(&self) {
        let rig = self.link.rig();
        let ship = rig.and_then(|rig| rig.crew.structure.hull()?.link.id());
        let former = std::mem::replace(&mut self.role.borrow_mut().listener, ship);
        let Some(mut node) = self.link.node().filter(|_| former != ship) else {
            return;
        };
        let receiver = |ship: Option<InstanceId>| {
            let ship = Gd::<Object>::try_from_instance_id(ship?).ok()?;
            Some(ship.callable("apply_forwarded_damage"))
        };
        if let Some(old) = receiver(former).filter(|it| node.is_connected("damage_forwarded", it)) {
            node.disconnect("damage_forwarded", &old);
        }
        if let Some(new) = receiver(ship).filter(|it| !node.is_connected("damage_forwarded", it)) {
            node.connect("damage_forwarded", &new);
        }
    }
}
