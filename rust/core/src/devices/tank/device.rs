//! The tank as part of a ship.

use std::ops::Range;

use super::Plumbing;
use crate::damage::{LARGEST, Pool};
use crate::property::*;
use crate::ship::{Device, Event, Fitted, Id, Rack, Ship, Switches, addresses};

record! {
    /// A PropellantTank.
    pub struct Tank {
        /// Off, no engine can draw on it. Its propellant still has mass.
        enabled: bool = true, CONTROL.templated();
        /// The most that it holds, in kg.
        capacity: f64 = 1000.0,
            SETTING.within(0.0, LARGEST).slider(0.0, 10000.0, 0.001).unit("kg");
        /// What it holds at the start, in kg. Negative is [member capacity].
        initial_amount: f64 = -1.0,
            SETTING.within(-1.0, LARGEST).slider(-1.0, 10000.0, 0.001).unit("kg");
        /// What is left, in kg. Write it to refuel or to dump. It is not saved with the scene.
        pool: Pool = Pool::default(), LIVE.named("amount").total().templated_at_start();
    }
    derived {
        /// Its place in [`Plumbing`], unless it has left the ship with its part.
        feed: Option<usize> = None,
    }
}

impl Device for Tank {
    const CLASS: &str = "PropellantTank";
    type Shared = Plumbing;

    fn switches(&self) -> Switches {
        Switches {
            enabled: self.enabled,
            ..Switches::default()
        }
    }

    fn shown(&self, name: &str) -> Option<Value> {
        (name == "amount").then(|| Value::Double(self.amount()))
    }

    fn affects(ship: &mut Ship, id: Id, name: &str, events: &mut Vec<Event>) {
        spill(ship, id);
        ship.follow_supply(name, events);
    }

    #[inline]
    fn visit_memory(rack: &Rack<Self>, visit: &mut impl FnMut(Range<usize>)) {
        visit(addresses(rack.all()));
        visit(rack.shared.memory());
    }

    fn joined(ship: &mut Ship, id: Id) {
        spill(ship, id);
        ship.plumb();
    }
}

/// Has a tank forget what exceeds its capacity.
fn spill(ship: &mut Ship, id: Id) {
    let lasting = !ship.provisional;
    if let Some(tank) = ship.get_mut::<Tank>(id).filter(|_| lasting) {
        tank.device.pool.spill(tank.device.capacity);
    }
}

impl Tank {
    /// What is left, in kg.
    #[inline]
    pub fn amount(&self) -> f64 {
        match self.pool == Pool::default() && self.initial_amount >= 0.0 {
            true => self.initial_amount.min(self.capacity),
            false => self.pool.level(self.capacity),
        }
    }
}

impl Fitted<Tank> {
    /// What engines can draw, in kg.
    #[inline]
    pub fn usable(&self) -> f64 {
        self.amount() * f64::from(self.is_working())
    }
}
