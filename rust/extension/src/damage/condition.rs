//! Reading a ship's whole state of damage, and putting a ship into a given one.

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::damage::SystemsState;

use super::change::Change;
use super::section::{Section, walk};
use super::{effect, settle};
use crate::later;
use crate::member::Role;
use crate::rig::Rig;

/// All that changes in play about one part or hull.
#[derive(Clone, Copy, PartialEq)]
pub struct Condition {
    pub health: f64,
    /// A destroyed part that is neither seen nor solid, as against a wreck that is.
    pub gone: bool,
    /// A hull's shield, boost and power. `None` leaves them as they are.
    pub systems: Option<SystemsState>,
}

/// The hulls and parts on a body, each before those that are attached to it.
pub fn sections(rig: &Rig) -> Vec<Section> {
    let mut sections = Vec::new();
    if let Some(body) = rig.body() {
        walk(&body.clone().upcast(), |node| {
            sections.extend(Section::of(node));
            true
        });
    }
    sections.sort_by_key(|section| matches!(section, Section::Part(_)));
    sections
}

impl Section {
    pub fn condition(&self) -> Condition {
        let (gone, systems) = match self {
            Self::Part(part) => (part.is_gone(), None),
            Self::Hull(ship) => (false, Some(ship.role.borrow().systems.state)),
        };
        Condition {
            health: self.health(),
            gone,
            systems,
        }
    }
}

/// Puts sections, given in the order of [`sections`], into their conditions, on any peer. Every
/// number must be finite. The caller ends with [`later::flush`], which completes the work.
///
/// Effects, shapes, mass and the signals that a HUD follows all catch up. With `show`, a part that
/// is lost also throws its debris and emits `destroyed`.
pub fn impose(rig: &Rc<Rig>, conditions: Vec<(Section, Condition)>, show: bool) {
    // Effects may be holding a maximum down, so levels are set again once those have caught up.
    // That is queued first, to come before any signal.
    let (same_rig, again) = (Rc::clone(rig), conditions.clone());
    later::run(move || {
        effect::write_pending();
        set(&same_rig, &again, show);
        later::flush();
    });
    set(rig, &conditions, show);
}

fn set(rig: &Rc<Rig>, conditions: &[(Section, Condition)], show: bool) {
    let mut change = Change::new(Variant::nil());
    (change.show, change.triggers) = (show, false);
    for (section, wanted) in conditions {
        let down = section.vitals(|vitals| vitals.down);
        if section.health() != wanted.health || down != (wanted.health <= 0.0) {
            change.set_health(section, wanted.health);
        }
        if let Section::Part(part) = section
            && section.is_destroyed()
            && part.is_gone() != wanted.gone
        {
            part.role.borrow_mut().gone = wanted.gone;
            change.touch(section.clone());
            settle::request(rig);
        }
    }
    change.finish();
    effect::accept_totals(rig);
    for (section, wanted) in conditions {
        if let (Section::Hull(ship), Some(state)) = (section, wanted.systems)
            && ship.role.borrow().systems.state != state
        {
            ship.role.borrow_mut().systems.state = state;
            ship.role.borrow_mut().clamp();
            Role::changed(ship, "systems");
            rig.wake();
        }
    }
}
