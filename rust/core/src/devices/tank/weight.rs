//! What propellant does to a body's mass, centre of mass and inertia.

use glam::Vec3;

use super::Tank;
use crate::damage::MassSum;
use crate::ship::{Fitted, Ship};

/// The steps in which propellant moves the centre of mass, in m. Jolt rebuilds all of a body's
/// shapes for each move.
const CENTER_STEP: f32 = 1.0 / 2048.0;

/// The low bits that are rounded off an inertia, which leaves it within 0.025%.
const INERTIA_BITS: u32 = 12;

/// A body's mass properties as its node states them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassFigures {
    /// In kg.
    pub mass: f32,
    /// In kg·m². A component of 0 is left to the shapes.
    pub inertia: Vec3,
    /// In m. `None` is left to the shapes.
    pub center: Option<Vec3>,
}

impl MassSum {
    /// Adds the propellant in `tanks`, each at its node.
    #[inline]
    pub fn add_tanks<'a>(&mut self, tanks: impl IntoIterator<Item = &'a Fitted<Tank>>) {
        for tank in tanks {
            self.add_point(tank.amount(), tank.fitting.mount.origin);
        }
    }
}

impl Ship {
    /// The ship without its propellant: hull and parts if the hull states its mass, else the body's
    /// `own` figures, with its shapes standing in for those that it leaves open.
    pub fn unladen(&self, own: &MassFigures) -> MassSum {
        self.dry_mass().unwrap_or_else(|| {
            let parts = self.devices.parts.all().iter().filter(|it| !it.gone);
            let solids = (self.structure.solids.iter()).chain(parts.flat_map(|it| &it.solids));
            let mut shapes = MassSum::default();
            shapes.add_hull(own.mass.into(), solids.copied());
            let stated = own.inertia.cmpgt(Vec3::ZERO);
            MassSum::of(
                own.mass,
                own.center.unwrap_or(shapes.center()),
                Vec3::select(stated, own.inertia, shapes.inertia()),
            )
        })
    }

    /// What the body is to have now, on top of `dry`, unless that is beyond the engines' numbers.
    #[inline]
    pub fn laden(&mut self, dry: &MassSum) -> Option<MassFigures> {
        self.plumb();
        let mut sum = *dry;
        sum.add_tanks((self.devices.tanks.all().iter()).filter(|it| it.feed.is_some()));
        let (start, inertia) = (dry.center(), sum.inertia());
        let center = start + ((sum.center() - start) / CENTER_STEP).round() * CENTER_STEP;
        let round = |it: f32| {
            f32::from_bits(
                (it.to_bits() + (1 << (INERTIA_BITS - 1))) >> INERTIA_BITS << INERTIA_BITS,
            )
        };
        (center.is_finite() && (2.0 * inertia).is_finite()).then(|| MassFigures {
            mass: sum.mass(),
            inertia: inertia.map(round),
            center: Some(center),
        })
    }
}
