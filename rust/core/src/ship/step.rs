//! The order in which a ship's devices act.

use super::{Moment, Outcome, Ship, Tick, Workspace, World};
use crate::devices::dock::Role;
use crate::devices::{
    autopilot, force, gear, hover, hull, pad, rocket, seat, tank, thruster, turret, weapon,
};
use crate::power::DrivePower;
use crate::{staging, station};

impl Ship {
    /// Moves every device on by one step. It depends on nothing but the ship and its arguments.
    pub fn step(&mut self, at: Moment, world: &mut impl World, space: &mut Workspace) -> Outcome {
        self.pushes.clear();
        let tick = &mut Tick {
            at,
            power: DrivePower::default(),
            events: &mut space.events,
            supports: &mut space.supports,
            outcome: Outcome::default(),
            pushes: std::mem::take(&mut self.pushes),
            carried: self.devices.docks.shared == Role::Carried,
            weightless: false,
            undamped: false,
            has_tanks: false,
            exhaust: Default::default(),
        };
        tank::prepare(self, tick);
        let stages = staging::is_asked(self, tick);
        autopilot::claim(self, tick);
        seat::step(self, tick);
        hull::step(self, tick);
        force::step(self, tick);
        pad::sense(self, tick, world);
        thruster::prepare(self, tick, world);
        seat::aim(self, tick);
        autopilot::step(self, tick, world);
        hover::step(self, tick, world);
        pad::carry(self, tick);
        rocket::step(self, tick);
        thruster::step(self, tick, world);
        tank::finish(self, tick);
        gear::step(self, tick);
        hover::expect(self, tick);
        station::expect(self, tick);
        autopilot::expect(self, tick);
        turret::step(self, tick, world);
        weapon::step(self, tick, world);
        turret::swivel(self, tick);
        staging::step(self, tick, stages);
        self.pushes = std::mem::take(&mut tick.pushes);
        tick.outcome
    }
}
