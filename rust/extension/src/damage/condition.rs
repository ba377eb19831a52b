//! Reading a ship's whole state of damage, and putting a ship into a given one.

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::damage::SystemsState;

use super::change::Change;
use super::section::{Section, walk};
use super::{effect, mass, settle, survey};
use crate::later;
use crate::member::Role;
use crate::rig::Rig;
use crate::vectors::ToCore;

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

    /// Queues what follows from a hit. It is dropped if [`break_with_past`] comes first.
    pub(super) fn queue(&self, work: impl FnOnce(Self) + 'static) {
        let era = |section: &Self| Some(section.link().rig()?.crew.structure.era.get());
        let (section, then) = (self.clone(), era(self));
        later::run(move || {
            if era(&section)
                .zip(then)
                .is_none_or(|(now, then)| now == then)
            {
                work(section);
            }
        });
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
            && wanted.health <= 0.0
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

/// Drops what is still to come of earlier hits: forwarded damage, signals and debris.
pub fn break_with_past(rig: &Rig) {
    enter_era(rig, era(rig).wrapping_add(1));
}

/// How often the ship has broken with its past.
pub fn era(rig: &Rig) -> u32 {
    rig.crew.structure.era.get()
}

/// Breaks with the past as another peer has, whose [`era`] this is.
pub fn enter_era(rig: &Rig, era: u32) {
    let structure = &rig.crew.structure;
    structure.era.set(era);
    structure.leaving.take();
    structure.collisions.borrow_mut().forget();
}

/// Sets the body's mass now, ahead of its shapes, and returns its centre if that is the ship's
/// doing. It can run a user's code, and queues more.
pub fn reweigh(rig: &Rc<Rig>) -> Option<Vec3> {
    survey::refresh(rig);
    mass::weigh(rig);
    let rigid = rig.rigid().filter(|_| rig.crew.structure.weighed.get())?;
    Some(rigid.get_center_of_mass().to_core())
}
