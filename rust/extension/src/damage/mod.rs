//! ShipPart, PartEffect and ModularShip: ships that are shot apart.
//!
//! Health changes at once, through a [`Change`](change::Change), and so do effects and visibility.
//! Shapes, debris and mass follow together in [`settle`], because the engines refuse changes inside
//! a physics signal and many parts may be lost in one tick.

mod blast;
pub mod change;
mod collisions;
pub mod condition;
mod debris;
mod effect;
pub mod fleet;
pub mod hit;
mod mass;
mod part;
mod patrol;
pub mod plan;
pub mod section;
mod settle;
mod shapes;
mod ship;
mod survey;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use effect::{PartEffect, notes};
pub use mass::Motion;
pub use patrol::patrol;
pub use settle::{prepare, reshape, settle};
pub use ship::step;
#[cfg(feature = "editor")]
pub use {part::ShipPart, shapes::solid, ship::ModularShip};

use crate::member::Member;
use crate::rig::Roster;

type PartRef = Rc<Member<part::Part>>;
type ShipRef = Rc<Member<ship::Ship>>;

/// A rig's hull and parts.
#[derive(Default)]
pub struct Structure {
    pub ships: Roster<ship::Ship>,
    pub parts: Roster<part::Part>,
    layout: Box<RefCell<survey::Layout>>,
    agenda: settle::Agenda,
    beat: patrol::Beat,
    /// The parts that have left the ship since it last settled, and may become debris.
    leaving: RefCell<Vec<PartRef>>,
    /// Debris that may still be close by.
    debris: RefCell<Vec<debris::Neighbour>>,
    watches: effect::Watches,
    collisions: Box<RefCell<collisions::Collisions>>,
    /// The body's mass is the ship's doing.
    weighed: Cell<bool>,
    /// Counts the times that the ship has been put back to another moment.
    era: Cell<u32>,
}

impl Structure {
    /// The ModularShip that stands for the hull. Any further one is on its own.
    pub fn hull(&self) -> Option<ShipRef> {
        self.ships.all().first().cloned()
    }
}
