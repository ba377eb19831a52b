//! ModularShip: the hull, and the systems that serve the whole ship.

mod node;

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::damage::{Armour, ImpactSettings, LARGEST, Systems};

pub use node::ModularShip;

use super::change::Change;
use super::section::{Section, Vitals};
use super::{PartRef, effect, fleet, settle};
use crate::later;
use crate::member::{Member, Role};
use crate::rig::{Rig, Roster, Tick};

/// A ModularShip's data.
pub struct Ship {
    pub vitals: Vitals,
    pub systems: Systems,
    pub impact: ImpactSettings,
    /// In kg. 0 leaves the body's mass alone.
    pub hull_mass: f64,
    pub team: i64,
    /// What `shield_changed` last said.
    announced_shield: f64,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            vitals: Vitals::new(Armour::hull()),
            systems: Systems::default(),
            impact: ImpactSettings::default(),
            hull_mass: 0.0,
            team: 0,
            announced_shield: 0.0,
        }
    }
}

impl Role for Ship {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.structure.ships
    }

    fn clamp(&mut self) {
        self.vitals.clamp();
        self.systems.clamp();
        self.impact.clamp();
        self.hull_mass = self.hull_mass.clamp(0.0, LARGEST);
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        let section = Section::Hull(Rc::clone(member));
        let Some(rig) = member.link.rig() else {
            section.announce_health();
            return member.announce_shield();
        };
        member.role.borrow_mut().systems.spill();
        match property {
            "hull_mass" | "collision_damage" => settle::request(&rig),
            "max_health" | "initial_health" => {
                let mut change = Change::new(Variant::nil());
                change.reconsider(section);
                change.finish();
            }
            _ => {}
        }
        govern(&rig);
        member.announce_shield();
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        {
            let ship = &mut *member.role.borrow_mut();
            ship.vitals.health.pool.spill(ship.vitals.health.max);
            ship.systems.spill();
        }
        fleet::enlist(member);
        govern(rig);
        if !member.is_spare() && member.role.borrow().vitals.health.level() == 0.0 {
            rig.crew.everyone.wreck_all();
        }
        settle::welcome(&member.link, rig);
    }

    fn left(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        fleet::discharge(member);
        govern(rig);
        settle::reshape(rig);
    }
}

impl Member<Ship> {
    /// Whether another ModularShip stands for the hull of its body.
    pub(super) fn is_spare(self: &Rc<Self>) -> bool {
        let hull = self.link.rig().and_then(|rig| rig.crew.structure.hull());
        hull.is_some_and(|hull| !Rc::ptr_eq(&hull, self))
    }

    /// Puts the shield in the way of a hit, and returns what gets through.
    pub(super) fn absorb(self: &Rc<Self>, amount: f64) -> f64 {
        if self.role.borrow().vitals.down {
            return amount;
        }
        let through = self.role.borrow_mut().systems.absorb(amount);
        self.link.wake();
        through
    }

    /// Queues `shield_changed` if it is due. It gives the shield as of its turn.
    pub fn announce_shield(self: &Rc<Self>) {
        let ship = self.role.borrow();
        if ship.announced_shield == ship.systems.shield_left() {
            return;
        }
        let member = Rc::clone(self);
        later::run(move || {
            let shield = member.role.borrow().systems.shield_left();
            let said = std::mem::replace(&mut member.role.borrow_mut().announced_shield, shield);
            if let Some(mut node) = member.link.node().filter(|_| said != shield) {
                node.emit_signal("shield_changed", &[shield.to_variant()]);
            }
        });
    }

    /// Queues `part_destroyed` and the part's messages.
    pub(super) fn report_loss(self: &Rc<Self>, part: &PartRef) {
        let (hull, lost) = (Section::Hull(Rc::clone(self)), Rc::clone(part));
        hull.queue(move |hull| {
            if let Some((mut ship, part)) = hull.link().node().zip(lost.link.node()) {
                ship.emit_signal("part_destroyed", &[part.to_variant()]);
            }
        });
        for message in effect::messages(part) {
            hull.queue(move |hull| {
                if let Some(mut ship) = hull.link().node() {
                    ship.emit_signal("announced", &[message.to_variant()]);
                }
            });
        }
    }
}

/// Tells the rig what the hull's state means for the other nodes.
fn govern(rig: &Rc<Rig>) {
    let (mut systems, mut destroyed) = (Systems::default(), false);
    if let Some(hull) = rig.crew.structure.ships.all().first() {
        let ship = hull.role.borrow();
        (systems, destroyed) = (ship.systems, ship.vitals.health.level() == 0.0);
    }
    if rig.power.replace(systems.drive_power()) != systems.drive_power() {
        rig.wake();
    }
    rig.fire_rate
        .set(systems.state.power.factors().weapons as f32);
    rig.crew.everyone.set_ship_destroyed(destroyed);
}

/// Recharges the shield and runs the boost.
pub fn step(tick: &mut Tick) {
    let Some(ship) = tick.rig.crew.structure.hull() else {
        return;
    };
    let before = ship.role.borrow().systems.state;
    {
        let systems = &mut ship.role.borrow_mut().systems;
        if tick.acts(&ship.link) {
            systems.step(tick.dt.into());
        } else if tick.is_local(&ship.link) {
            systems.state.boosted = false;
        }
    }
    if ship.role.borrow().systems.state != before {
        tick.watching = true;
        govern(tick.rig);
        ship.announce_shield();
    }
}
