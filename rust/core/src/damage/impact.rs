//! Telling impacts from resting and sliding.

use glam::Vec3;

use super::LARGEST;
use crate::property::*;

/// A touch that comes slower than this is a body settling under its weight, in m/s.
const SETTLING_SPEED: f32 = 1.0;
/// How long a touch outlasts its last report, in s. The engines drop contacts for a step or two.
const MEMORY: f32 = 0.1;
/// The cosine of the angle within which two normals are of the same surface.
const SAME_SURFACE: f32 = 0.7;

record! {
    /// How collisions turn into damage.
    #[derive(Copy)]
    pub struct ImpactSettings {
        /// The damage to the part struck, per m/s of closing speed above
        /// [member collision_damage_threshold].
        damage: f64 = 0.0,
            SETTING.named("collision_damage").group("Health").subgroup("Collisions", "collision_")
                .within(0.0, LARGEST).templated().slider(0.0, 100.0, 0.01).unit("per m/s");
        /// The closing speed up to which a collision does no damage, in m/s.
        threshold: f64 = 3.0,
            SETTING.named("collision_damage_threshold").group("Health")
                .subgroup("Collisions", "collision_").within(0.0, LARGEST).templated()
                .slider(0.0, 50.0, 0.1).unit("m/s");
    }
}

/// The share of an impact's damage that a ship of mass `own` takes from a body of mass `other`, or
/// from a fixed one. It goes by the ship's change of speed, beside that from a body of its own mass.
pub fn mass_share(own: f64, other: Option<f64>) -> f64 {
    other.map_or(1.0, |other| (2.0 * other / (own + other)).min(1.0))
}

/// One point at which the ship touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Identifies the other body.
    pub collider: u64,
    /// Identifies the part, or the hull.
    pub part: u64,
    /// Toward the ship.
    pub normal: Vec3,
    /// Of the other body relative to the ship, at that point and before the engine's response.
    pub velocity: Vec3,
}

impl Contact {
    fn closing_speed(&self) -> f32 {
        self.velocity.dot(self.normal)
    }

    fn joins(&self, other: &Self) -> bool {
        (self.collider, self.part) == (other.collider, other.part)
    }
}

/// The touches that have already had their impact, and the seconds since each was reported.
#[derive(Clone, Debug, Default)]
pub struct Impacts(Vec<(Contact, f32)>);

impl Impacts {
    /// The damage from one step's contacts, each amount with the index of the contact that did it.
    ///
    /// Only a new touch is an impact. Parts that strike the same body together share one.
    pub fn step(
        &mut self,
        settings: &ImpactSettings,
        contacts: &[Contact],
        dt: f32,
    ) -> Vec<(usize, f64)> {
        let continues = |known: &Contact, contact: &Contact| {
            known.joins(contact) && known.normal.dot(contact.normal) > SAME_SURFACE
        };
        let mut struck: Vec<(usize, &Contact)> = Vec::new();
        for (index, contact) in contacts.iter().enumerate() {
            let speed = contact.closing_speed();
            let hard = speed > SETTLING_SPEED.max(settings.threshold as f32);
            if !hard || self.0.iter().any(|(known, _)| continues(known, contact)) {
                continue;
            }
            match struck.iter_mut().find(|(_, other)| other.joins(contact)) {
                Some(slot) if slot.1.closing_speed() < speed => *slot = (index, contact),
                Some(_) => {}
                None => struck.push((index, contact)),
            }
        }

        // Jolt reports contacts in an order that differs from run to run.
        struck.sort_by_key(|(_, contact)| (contact.collider, contact.part));

        self.0.retain_mut(|(known, age)| {
            *age += dt;
            *age < MEMORY && !contacts.iter().any(|contact| continues(known, contact))
        });
        self.0
            .extend(contacts.iter().map(|&contact| (contact, 0.0)));

        let damage = |&(index, contact): &(usize, &Contact)| {
            let sharers = struck
                .iter()
                .filter(|(_, other)| other.collider == contact.collider);
            let excess = f64::from(contact.closing_speed()) - settings.threshold;
            (index, excess * settings.damage / sharers.count() as f64)
        };
        struck.iter().map(damage).collect()
    }
}
