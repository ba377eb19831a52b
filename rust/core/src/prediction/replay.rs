//! Flying ticks without the engine.
//!
//! They are flown on a copy of the ship, of which only the [`Memory`] is kept. So no signal is
//! emitted or lost, and no shot is fired again.

use super::history::{Frame, coast};
use super::{History, Input, Memory, Setting};
use crate::body::BodySnapshot;
use crate::replica::Sample;
use crate::ship::{Moment, Ship, Workspace, World};

/// Where ticks are flown.
pub struct Stage<'a, W> {
    /// The ship as it is now.
    pub ship: &'a Ship,
    /// Its body as it is now.
    pub body: &'a BodySnapshot,
    /// Its surroundings as they are now.
    pub world: &'a mut W,
    /// The length of a tick, in s.
    pub dt: f32,
}

impl History {
    /// Flies the ticks that are kept again, from the authority's word for the first. It returns the
    /// ship's flight and motion as they should be now.
    pub fn replay(
        &mut self,
        stage: Stage<impl World>,
        (told, state): (&Sample, &[Setting]),
    ) -> Option<(Memory, Sample)> {
        let first = self.frames.front_mut()?;
        let gap = (
            told.velocity - first.body.velocity,
            told.spin - first.body.spin,
        );
        first.memory.amend(stage.ship, state, gap);
        let mut ship = stage.ship.clone();
        first.memory.recall(&mut ship, &mut Vec::new());
        Some(self.fly(0, ship, told, stage))
    }

    /// Adds a tick with this `input`, and flies it. It returns the same.
    pub fn gain(&mut self, stage: Stage<impl World>, input: Input) -> (Memory, Sample) {
        let jolt = self.frames.back().map(|it| it.jolt).unwrap_or_default();
        self.open(stage.ship, input, stage.body, stage.dt);
        if let Some(frame) = self.frames.back_mut() {
            frame.jolt = jolt.next(stage.body);
        }
        let (ship, now) = (stage.ship.clone(), Sample::of(stage.body));
        self.fly(self.frames.len() - 1, ship, &now, stage)
    }

    fn fly(
        &mut self,
        first: usize,
        mut ship: Ship,
        start: &Sample,
        stage: Stage<impl World>,
    ) -> (Memory, Sample) {
        let (mut body, mut space) = (start.moving(stage.body), Workspace::default());
        let dry = f64::from(stage.body.mass) - propellant(stage.ship);
        let controls = ship.controls();
        let mut wall = self.wall.map(|it| it.0);
        for (index, frame) in self.frames.iter_mut().enumerate().skip(first) {
            if index > first {
                frame.memory.renew_past(&ship);
            }
            frame.surround(&mut body);
            body.mass = (dry + propellant(&ship)).max(1e-3) as f32;
            frame.body = body;
            frame.input.apply_to(&controls, &mut ship);
            let outcome = ship.step(Moment::flying(&body, stage.dt), stage.world, &mut space);
            space.events.clear();
            coast(&mut body, &outcome, stage.dt);
            // The new path may meet a wall in a tick in which the old one did not.
            wall = frame.jolt.scenery().or(wall);
            let bodies = (&frame.body, &body);
            if let Some(moved) = frame.jolt.repeat(bodies, (&self.skin, wall), stage.dt) {
                // Rounding that added up would read as a new inertia, which a drive measures anew.
                body = moved.moving(stage.body);
            }
        }
        let mut memory = (self.frames.back().map(|it| it.memory.clone())).unwrap_or_default();
        memory.renew(&ship);
        (memory, Sample::of(&body))
    }
}

/// In kg.
fn propellant(ship: &Ship) -> f64 {
    ship.tanks_aboard().map(|it| it.amount()).sum()
}

impl Frame {
    /// Gives `body` the gravity and the damping that it felt in this tick.
    fn surround(&self, body: &mut BodySnapshot) {
        let felt = &self.body;
        (body.gravity, body.up, body.up_spin) = (felt.gravity, felt.up, felt.up_spin);
        (body.linear_damp, body.angular_damp) = (felt.linear_damp, felt.angular_damp);
    }
}
