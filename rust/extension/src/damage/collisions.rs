//! Damage from running into things.

use std::rc::Rc;

use godot::classes::PhysicsServer3D;
use godot::prelude::*;
use pintle_core::damage::{Contact, ImpactSettings, Impacts};

use super::section::Section;
use super::shapes;
use crate::later;
use crate::rig::Rig;
use crate::vectors::ToCore;

/// The engines report up to four for each pair of shapes that touch.
const CONTACTS: i32 = 32;

#[derive(Default)]
pub struct Collisions {
    impacts: Impacts,
    /// This step's contacts and what each is on. They are kept for their capacity.
    contacts: Vec<Contact>,
    sections: Vec<Section>,
    listening: bool,
}

impl Collisions {
    /// Forgets what the ship has been touching.
    pub fn forget(&mut self) {
        self.impacts = Impacts::default();
    }
}

fn settings(rig: &Rig) -> Option<ImpactSettings> {
    let settings = rig.crew.structure.ships.all().first()?.role.borrow().impact;
    (settings.damage > 0.0).then_some(settings)
}

/// Has the engine report contacts while they do damage. The node keeps its own
/// `max_contacts_reported`, so the user and copies never see the change.
pub fn listen(rig: &Rig) {
    let wanted = settings(rig).is_some();
    let listening = &mut rig.crew.structure.collisions.borrow_mut().listening;
    if let Some(rigid) = rig.rigid()
        && (std::mem::replace(listening, wanted) || wanted)
    {
        let least = if wanted { CONTACTS } else { 0 };
        let count = rigid.get_max_contacts_reported().max(least);
        let mut server = PhysicsServer3D::singleton();
        if server.body_get_max_contacts_reported(rigid.get_rid()) != count {
            server.body_set_max_contacts_reported(rigid.get_rid(), count);
        }
    }
}

/// Deals the damage of the last step's impacts. It runs users' code.
pub fn deal(rig: &Rc<Rig>, dt: f32) {
    let Some(settings) = settings(rig) else {
        return;
    };
    listen(rig);
    let structure = &rig.crew.structure;
    let state = rig
        .rigid()
        .and_then(|rigid| PhysicsServer3D::singleton().body_get_direct_state(rigid.get_rid()));
    let Some((state, ship)) = state.zip(structure.hull()) else {
        return;
    };
    if state.is_sleeping() || !ship.link.runs() || rig.probe.borrow().restored {
        return;
    }
    let mut collisions = structure.collisions.borrow_mut();
    let Collisions {
        impacts,
        contacts,
        sections,
        ..
    } = &mut *collisions;
    for index in 0..state.get_contact_count() {
        let part = shapes::part_at(rig, state.get_contact_local_shape(index).into());
        let section = part.map_or_else(|| Section::Hull(Rc::clone(&ship)), Section::Part);
        let velocity = state.get_contact_collider_velocity_at_position(index)
            - state.get_contact_local_velocity_at_position(index);
        contacts.push(Contact {
            collider: state.get_contact_collider_id(index),
            part: section.link().id().map_or(0, |id| id.to_i64() as u64),
            normal: state.get_contact_local_normal(index).to_core(),
            velocity: velocity.to_core(),
        });
        sections.push(section);
    }
    for (index, amount) in impacts.step(&settings, contacts, dt) {
        if let Some((contact, section)) = contacts.get(index).zip(sections.get(index)) {
            let collider = InstanceId::try_from_i64(contact.collider as i64);
            section.queue(move |section| {
                let source = collider.and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
                section.apply_damage(amount, source.to_variant());
            });
        }
    }
    contacts.clear();
    sections.clear();
    drop(collisions);
    later::flush();
}
