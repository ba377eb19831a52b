//! One shot, and sweeping its path.

use super::{Flight, Sweep, was_overrun};
use crate::ship::{Filter, RayHit, World};

/// A shot carries all that it needs, so that it can outlive its weapon and its ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Its path.
    pub flight: Flight,
    /// Red, green, blue and alpha.
    pub color: [f32; 4],
    /// What stops it.
    pub filter: Filter,
    /// `None` on a replica, where a shot is only for show.
    pub damage: Option<f32>,
    /// The team whose ships stop it unharmed.
    pub spared_team: Option<i64>,
}

impl Shot {
    /// Flies for a step, and returns what has stopped it.
    pub fn advance(&mut self, world: &mut impl World, dt: f32) -> Option<RayHit> {
        let Sweep { behind, from, to } = self.flight.advance(dt)?;
        let first = world.cast(self.filter, behind, to)?;
        let counts = behind == from || (first.point - from).dot(to - from) >= 0.0 || {
            let travel = world.velocity_at(first.body, first.point) * dt;
            was_overrun(from, first.point, first.normal, travel)
        };
        let hit = match counts {
            true => first,
            false => world.cast(self.filter, from, to)?,
        };
        self.flight.strike(hit.point);
        Some(hit)
    }
}
