//! Telling impacts from resting and sliding.

use glam::Vec3;

use super::LARGEST;

/// A touch that comes slower than this is a body settling under its weight, in m/s.
const SETTLING_SPEED: f32 = 1.0;
/// How long a touch outlasts its last report, in s. The engines drop contacts for a step or two.
const MEMORY: f32 = 0.1;
/// The cosine of the angle within which two normals are of the same surface.
const SAME_SURFACE: f32 = 0.7;

/// How collisions turn into damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImpactSettings {
    /// Per m/s of closing speed above the threshold.
    pub damage: f64,
    /// In m/s.
    pub threshold: f64,
}

impl Default for ImpactSettings {
    fn default() -> Self {
        Self {
            damage: 0.0,
            threshold: 3.0,
        }
    }
}

impl ImpactSettings {
    /// Brings every field into range.
    pub fn clamp(&mut self) {
        self.damage = self.damage.clamp(0.0, LARGEST);
        self.threshold = self.threshold.clamp(0.0, LARGEST);
    }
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
#[derive(Debug, Default)]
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
