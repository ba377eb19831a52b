//! Damage from running into things.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::PhysicsServer3D;
use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::prelude::*;
use pintle_core::damage::{Contact, ImpactSettings, mass_share};
use pintle_core::ship::Id;

use super::commit::queue_in_era;
use super::{Upkeep, collide};
use crate::engine::{ToCore, find};
use crate::runtime::{Context, Guarded, Rig};

/// The room for contacts, at first and at most. The engines report up to four for each pair of
/// shapes that touch. Those beyond the room are lost, and on Jolt not the same ones in each run.
const FIRST_ROOM: i32 = 128;
const MOST_ROOM: i32 = 1024;

#[derive(Default)]
pub struct Collisions {
    /// This step's contacts. The list is kept for its capacity.
    contacts: Guarded<Vec<Contact>>,
    listening: Cell<bool>,
    /// The most that one step has had.
    most_contacts: Cell<i32>,
}

/// The hull, its settings and whether it runs, if collisions do damage.
fn settings(cx: &Context, rig: &Rig) -> Option<(Id, ImpactSettings, bool)> {
    let ship = rig.ship.get(cx);
    let hull = ship.hull().filter(|hull| hull.impact.damage > 0.0)?;
    Some((hull.fitting.id, hull.impact, hull.runs()))
}

/// In kg, if a collision can move the body.
fn mass_of(body: Rid) -> Option<f64> {
    let server = PhysicsServer3D::singleton();
    let loose = matches!(
        server.body_get_mode(body),
        BodyMode::RIGID | BodyMode::RIGID_LINEAR
    );
    loose.then(|| {
        server
            .body_get_param(body, BodyParameter::MASS)
            .try_to()
            .ok()
    })?
}

impl Collisions {
    /// Has the engine report contacts while they do damage. The node keeps its own
    /// `max_contacts_reported`, so the user and copies never see the change.
    pub fn listen(&self, cx: &Context, rig: &Rig) {
        let wanted = settings(cx, rig).is_some();
        if (self.listening.replace(wanted) || wanted)
            && let Some(rigid) = rig.rigid()
        {
            let room = (2 * self.most_contacts.get()).clamp(FIRST_ROOM, MOST_ROOM);
            let count = rigid
                .get_max_contacts_reported()
                .max(if wanted { room } else { 0 });
            let mut server = PhysicsServer3D::singleton();
            if server.body_get_max_contacts_reported(rigid.get_rid()) != count {
                server.body_set_max_contacts_reported(rigid.get_rid(), count);
            }
        }
    }

    /// Queues the damage of the last step's impacts.
    pub fn deal(&self, cx: &Context, rig: &Rc<Rig>, upkeep: &Upkeep, dt: f32) -> Option<()> {
        let (hull, settings, runs) = settings(cx, rig)?;
        self.listen(cx, rig);
        let rigid = rig
            .rigid()
            .filter(|_| runs && !rig.probe.get(cx).restored)?;
        let state = PhysicsServer3D::singleton().body_get_direct_state(rigid.get_rid());
        let (state, mut contacts) = (
            state.filter(|it| !it.is_sleeping())?,
            self.contacts.get_mut(cx),
        );
        contacts.clear();
        contacts.extend((0..state.get_contact_count()).map(|index| {
            let part = upkeep.part_at(cx, rig, state.get_contact_local_shape(index).into());
            let velocity = state.get_contact_collider_velocity_at_position(index)
                - state.get_contact_local_velocity_at_position(index);
            Contact {
                collider: state.get_contact_collider_id(index),
                part: part.unwrap_or(hull).0.get(),
                normal: state.get_contact_local_normal(index).to_core(),
                velocity: velocity.to_core(),
            }
        }));
        let impacts = rig
            .ship
            .get_mut(cx)
            .structure
            .impacts
            .step(&settings, &contacts, dt);
        for (index, amount) in impacts {
            let id = |number: u64| number.try_into().ok().map(Id);
            let (contact, at) = (contacts.get(index)?, index as i32);
            let (section, collider) = (rig.member(cx, id(contact.part)?)?, id(contact.collider));
            // A body that has been freed since the step has no mass to ask for.
            let alive = collider.is_none_or(|it| find::<Object>(it).is_some());
            let other = alive
                .then(|| mass_of(state.get_contact_collider(at)))
                .flatten();
            let amount = amount * mass_share(rigid.get_mass().into(), other);
            queue_in_era(cx, rig, move |cx| {
                collide(cx, &section, amount, collider, false);
            });
        }
        // Making room may empty the engine's list, so that waits until it has been read.
        if state.get_contact_count() > self.most_contacts.get() {
            self.most_contacts.set(state.get_contact_count());
            self.listen(cx, rig);
        }
        Some(())
    }
}
