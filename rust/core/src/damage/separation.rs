//! Which parts are about to leave a ship alive, and what they take along.

use glam::Vec3;

use super::structure::TOKEN_MASS;
use super::{MassSum, Solid};
use crate::devices::hull::Hull;
use crate::devices::part::{DestroyMode, Part};
use crate::devices::seat::{Command, Seat};
use crate::ship::{Id, Ship};

/// The `hull_mass` of a piece, as a share of its parts' mass. At 0 they would not count.
const HULL_SHARE: f64 = 1e-7;

/// How far apart two shapes must be for the engines to see no contact, in m.
const CLEARANCE: f32 = 0.1;

impl Ship {
    /// Whether `id` is a part that leaves with the next step.
    pub fn is_separating(&self, id: Id) -> bool {
        self.get::<Part>(id).is_some_and(|part| part.separating)
    }

    /// Has a part leave at this speed, or with `None` stay.
    pub fn set_separation(&mut self, id: Id, speed: Option<f32>) {
        if let Some(part) = self.get_mut::<Part>(id) {
            (part.separating, part.separation_speed) = (speed.is_some(), speed.unwrap_or(0.0));
        }
    }

    /// The parts that leave with the next step, in the tree's order, each with its speed.
    pub fn separations(&self) -> Vec<(Id, f32)> {
        let parts = self.rack::<Part>().all().iter();
        let mut leaving: Vec<_> = parts.filter(|part| part.separating).collect();
        leaving.sort_by_key(|part| part.fitting.rank);
        let with_speed = leaving
            .iter()
            .map(|it| (it.fitting.id, it.separation_speed));
        with_speed.collect()
    }

    /// Whether the hull lies beneath a part, which therefore cannot leave.
    pub fn holds_hull(&self, id: Id) -> bool {
        (self.hull()).is_some_and(|hull| self.holders(hull.fitting.id).any(|it| it == id))
    }

    /// Lets go of the living parts attached to one that has just been destroyed, if it severs.
    pub(super) fn sever(&mut self, id: Id) {
        if (self.get::<Part>(id)).is_some_and(|it| it.destroy_mode == DestroyMode::Sever) {
            for part in self.attached(id).parts {
                if !self.is_down(part) && !self.holds_hull(part) {
                    self.set_separation(part, Some(0.0));
                }
            }
        }
    }

    /// A device and all beneath it.
    pub fn branch(&self, id: Id) -> Vec<Id> {
        let (mut all, mut next) = (vec![id], 0);
        while let Some(&holder) = all.get(next) {
            all.extend(self.held(Some(holder)));
            next += 1;
        }
        all
    }

    /// The `hull_mass` of the piece that a part would make, and its body's mass if that is 0.
    /// `own` is the mass of this ship's body.
    pub fn piece_masses(&self, id: Id, own: f32) -> (f64, f32) {
        let branch = self.branch(id);
        // A pilot may hear that a part's holder is lost before hearing that the part lives on.
        let revives = self.get::<Part>(id).is_some_and(|it| it.gone);
        let parts = branch.iter().filter_map(|&it| self.get::<Part>(it));
        let parts = parts.filter(|it| revives || !it.gone);
        let mass: f64 = parts.clone().map(|it| it.mass).sum();
        let bulk = |it: &Solid| it.volume().max(0.0);
        let share = parts.flat_map(|it| &it.solids).map(bulk).sum::<f32>()
            / self.solids().map(bulk).sum::<f32>();
        let weighed = self.rack::<Hull>().all().iter().any(|it| it.mass > 0.0);
        match own * share {
            by_volume if !weighed && by_volume > 0.0 => {
                (mass * HULL_SHARE, by_volume.max(MassSum::LIGHTEST as f32))
            }
            _ => (mass * HULL_SHARE, TOKEN_MASS as f32),
        }
    }

    /// The shapes that are still aboard.
    pub fn solids(&self) -> impl Iterator<Item = &Solid> + Clone {
        let parts = self.rack::<Part>().all().iter().filter(|part| !part.gone);
        (self.structure.solids.iter()).chain(parts.flat_map(|part| &part.solids))
    }

    /// Whether it could touch `other`. `there` carries a point from its body's space into the
    /// other's, and `back` the other way.
    pub fn could_touch(
        &self,
        other: &Self,
        there: impl Fn(Vec3) -> Vec3,
        back: impl Fn(Vec3) -> Vec3,
    ) -> bool {
        let radius = |solid: &Solid| solid.reach(solid.center()) + CLEARANCE;
        let reach = other.reach();
        self.solids().any(|own| {
            let (center, own_radius) = (there(own.center()), radius(own));
            center.length() < own_radius + reach
                && other.solids().any(|it| {
                    it.distance(center) < own_radius && own.distance(back(it.center())) < radius(it)
                })
        })
    }

    /// Whether a pilot or an autopilot is writing the devices' inputs.
    pub fn is_steered(&self) -> bool {
        self.pilot(true).is_some() || self.is_on_autopilot()
    }

    /// Centres the controls, which whoever held them can no longer reach.
    pub fn centre_controls(&mut self) {
        for rack in self.devices.racks_mut() {
            rack.obey(&Command::default());
        }
    }

    /// How strong a claim it has to be the player's: 2 with someone seated, 1 with an empty seat.
    pub fn seating(&self) -> u8 {
        let seats = self.rack::<Seat>().all().iter();
        seats.map(|it| 1 + u8::from(it.occupied)).max().unwrap_or(0)
    }
}
