//! One shot: sweeping its path, and what follows when it hits.

use godot::classes::PhysicsDirectSpaceState3D;
use godot::prelude::*;
use pintle_core::weapon::{Flight, Sweep, was_overrun};

use super::ray::{Contact, Filter, Ray, velocity_at};
use super::victim;
use crate::later;
use crate::vectors::vector3;

/// A shot carries all that it needs, so that it can outlive its weapon and its ship.
pub struct Shot {
    pub flight: Flight,
    pub color: Color,
    pub filter: Filter,
    pub weapon: InstanceId,
    /// The body that fired it.
    pub source: InstanceId,
    /// `None` on a replica, where a shot is only for show.
    pub damage: Option<f32>,
    /// The team whose ships stop it unharmed.
    pub spared_team: Option<i64>,
}

impl Shot {
    /// Flies for a step.
    pub fn advance(&mut self, ray: &mut Ray, space: &mut Gd<PhysicsDirectSpaceState3D>, dt: f32) {
        let Some(Sweep { behind, from, to }) = self.flight.advance(dt) else {
            return;
        };
        let Some(first) = ray.cast(space, self.filter, behind, to) else {
            return;
        };
        let counts = behind == from || (first.point - from).dot(to - from) >= 0.0 || {
            let travel = velocity_at(first.rid, first.point) * dt;
            was_overrun(from, first.point, first.normal, travel)
        };
        let contact = match counts {
            true => Some(first),
            false => ray.cast(space, self.filter, from, to),
        };
        if let Some(contact) = contact {
            self.strike(contact);
        }
    }

    fn strike(&mut self, contact: Contact) {
        self.flight.strike(contact.point);
        let (Some(damage), Some(collider)) = (self.damage, contact.collider) else {
            return;
        };
        if self.spared_team.is_some() && victim::team_of(collider) == self.spared_team {
            return;
        }
        victim::hurt(collider, contact.shape, damage, self.source);
        let weapon = self.weapon;
        later::run(move || {
            // A handler of the damage may have freed the collider.
            let collider = Gd::<Object>::try_from_instance_id(collider).ok();
            if let Ok(mut weapon) = Gd::<Object>::try_from_instance_id(weapon) {
                weapon.emit_signal("hit", vslice![collider, vector3(contact.point)]);
            }
        });
    }
}
