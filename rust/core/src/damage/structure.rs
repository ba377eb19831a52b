//! How a ship's hull and parts are attached, what they weigh and where they are.

use glam::Vec3;

use super::{Armour, Health, Impacts, MassSum, Solid};
use crate::devices::hull::Hull;
use crate::devices::part::{DestroyMode, Part};
use crate::ship::{Fitted, Id, Ship};

/// What the debris of massless parts weighs, in kg.
pub(super) const TOKEN_MASS: f64 = 1.0;

/// What damage needs to know of a ship beyond its devices.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    /// The shapes that are no part's, in the body's space. The host finds them.
    pub solids: Vec<Solid>,
    /// The part that it is made of, if it is a piece. The host finds that too.
    pub keel: Option<Id>,
    /// What the ship has been touching.
    pub impacts: Impacts,
    /// Counts the times that the ship has been put back to another moment.
    pub era: u32,
    /// The parts that have left the ship, and have yet to become debris.
    pub(super) leaving: Vec<Id>,
}

impl Structure {
    /// Drops what is still to come of earlier hits.
    pub fn enter_era(&mut self, era: u32) {
        (self.era, self.impacts) = (era, Impacts::default());
        self.leaving.clear();
    }
}

/// What is directly attached to a part or a hull, in the tree's order.
#[derive(Default)]
pub(super) struct Attached {
    pub parts: Vec<Id>,
    /// The other devices, which share its fate.
    pub devices: Vec<Id>,
}

/// Parts that fly off together.
#[derive(Debug, Default)]
pub struct Fragment {
    /// The part that was detached, and then those that it takes along.
    pub parts: Vec<Id>,
    /// In the ship's space.
    pub solids: Vec<Solid>,
    /// In the ship's space.
    pub mass: MassSum,
}

impl Fragment {
    /// The direction in which it is pushed off a ship whose centre of mass is `center`.
    pub fn way_from(&self, center: Vec3) -> Vec3 {
        super::parting::way(center, self.mass.center())
    }
}

impl Fitted<Part> {
    /// Its shapes, or a point if it has none.
    pub fn extent(&self) -> impl Iterator<Item = Solid> + Clone {
        let point = Solid::point(self.fitting.mount.origin);
        let stand_in = self.solids.is_empty().then_some(point);
        self.solids.iter().copied().chain(stand_in)
    }
}

impl Ship {
    /// Whether it has, or has had, a hull or a part.
    pub fn is_modular(&self) -> bool {
        self.devices.hulls.is_used() || self.devices.parts.is_used()
    }

    /// The health of a part or a hull.
    pub fn health(&self, id: Id) -> Option<&Health> {
        let part = self.get::<Part>(id).map(|part| &part.health);
        part.or_else(|| Some(&self.get::<Hull>(id)?.health))
    }

    pub(super) fn health_mut(&mut self, id: Id) -> Option<&mut Health> {
        match self.get::<Part>(id) {
            Some(_) => Some(&mut self.get_mut::<Part>(id)?.health),
            None => Some(&mut self.get_mut::<Hull>(id)?.health),
        }
    }

    /// Has a part or a hull forget what exceeds its maxima.
    pub(crate) fn spill(&mut self, id: Id) {
        let lasting = !self.provisional;
        if let Some(health) = self.health_mut(id).filter(|_| lasting) {
            health.pool.spill(health.max);
        }
        if let Some(hull) = self.get_mut::<Hull>(id).filter(|_| lasting) {
            hull.systems.spill();
        }
    }

    /// Whether `id` is a part or a hull with no health.
    pub fn is_down(&self, id: Id) -> bool {
        self.health(id).is_some_and(|health| health.level() == 0.0)
    }

    /// A hull has nowhere to forward damage to.
    pub(super) fn armour(&self, id: Id) -> Armour {
        let of_hull = || Armour {
            sharing: self.get::<Hull>(id).map_or(0.0, |hull| hull.sharing),
            absorption: 1.0,
            forward_overkill: false,
        };
        self.get::<Part>(id).map_or_else(of_hull, |it| it.armour)
    }

    /// The hull that a part belongs to. A hull is its own.
    pub fn hull_of(&self, id: Id) -> Option<Id> {
        Some(self.get::<Hull>(id).or(self.hull())?.fitting.id)
    }

    /// What a part is attached to.
    pub(super) fn parent(&self, id: Id) -> Option<Id> {
        self.get::<Part>(id).filter(|part| !part.separating)?;
        let part = self.holders(id).find(|&it| self.get::<Part>(it).is_some());
        part.or_else(|| self.hull_of(id))
    }

    pub(super) fn attached(&self, id: Id) -> Attached {
        let is_hull = self.hull().is_some_and(|hull| hull.fitting.id == id);
        let mut attached = Attached::default();
        let mut pending = self.held(Some(id).filter(|_| !is_hull)).to_vec();
        while let Some(next) = pending.pop() {
            if let Some(part) = self.get::<Part>(next) {
                attached.parts.extend((!part.separating).then_some(next));
            } else {
                attached.devices.push(next);
                pending.extend(self.held(Some(next)));
            }
        }
        for list in [&mut attached.parts, &mut attached.devices] {
            list.reverse();
            list.sort_by_cached_key(|&it| self.device(it).map(|it| it.fitting().rank));
        }
        attached
    }

    fn remaining(&self) -> impl Iterator<Item = &Fitted<Part>> {
        self.devices.parts.all().iter().filter(|part| !part.gone)
    }

    /// The mass of the hull, and of the parts and propellant still aboard, if the hull states its own.
    pub fn mass(&self) -> Option<MassSum> {
        let mut sum = self.dry_mass()?;
        sum.add_tanks(self.tanks_aboard());
        Some(sum)
    }

    /// The same without the propellant.
    pub fn dry_mass(&self) -> Option<MassSum> {
        let own = self.hull().map(|it| it.mass).filter(|&mass| mass > 0.0)?;
        let mut sum = MassSum::default();
        sum.add_hull(own, self.structure.solids.iter().copied());
        for part in self.remaining() {
            sum.add(part.mass, part.extent());
        }
        Some(sum)
    }

    /// The radius of a ball about the body's origin that holds the whole ship, in m.
    pub fn reach(&self) -> f32 {
        let parts = self.devices.parts.all().iter().flat_map(|it| &it.solids);
        let reaches = parts
            .chain(&self.structure.solids)
            .map(|it| it.reach(Vec3::ZERO));
        reaches.fold(0.0, f32::max)
    }

    /// Whether any shape or part lies within `radius` of `center`, both in the body's space.
    pub fn is_within(&self, center: Vec3, radius: f32) -> bool {
        let parts = self.remaining().flat_map(|it| it.extent());
        (parts.chain(self.structure.solids.iter().copied())).any(|it| it.distance(center) < radius)
    }

    /// The centre of the remaining shape that is nearest the body's origin, if it has parts.
    pub fn innermost(&self) -> Option<Vec3> {
        self.devices.parts.all().first()?;
        let parts = self.remaining().flat_map(|part| &part.solids);
        let centers = self.structure.solids.iter().chain(parts).map(Solid::center);
        let nearest = centers.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        Some(nearest.unwrap_or_default())
    }

    /// Groups the parts that have just left: each one that detaches takes along those attached to
    /// it that do not detach themselves.
    pub fn take_fragments(&mut self) -> Vec<Fragment> {
        let mut leaving = std::mem::take(&mut self.structure.leaving);
        let mut left = fnv::FnvHashSet::default();
        leaving.retain(|&id| self.get::<Part>(id).is_some_and(|it| it.gone) && left.insert(id));
        let detaches =
            |id| (self.get::<Part>(id)).is_some_and(|it| it.destroy_mode == DestroyMode::Detach);
        let assemble = |root| {
            let (mut fragment, mut pending, mut weight) = (Fragment::default(), vec![root], 0.0);
            while let Some(part) = pending.pop().and_then(|id| self.get::<Part>(id)) {
                weight += part.mass;
                fragment.mass.add(part.mass, part.extent());
                fragment
                    .mass
                    .add_tanks(self.tanks_of(Some(part.fitting.id)));
                fragment.solids.extend(part.extent());
                fragment.parts.push(part.fitting.id);
                let children = self.attached(part.fitting.id).parts.into_iter();
                pending.extend(children.filter(|&it| !detaches(it) && left.contains(&it)));
            }
            if weight == 0.0 {
                fragment
                    .mass
                    .add(TOKEN_MASS, fragment.solids.iter().copied());
            }
            fragment
        };
        let fragments = leaving
            .iter()
            .copied()
            .filter(|&it| detaches(it))
            .map(assemble);
        fragments.filter(|it| it.mass.is_finite()).collect()
    }
}
