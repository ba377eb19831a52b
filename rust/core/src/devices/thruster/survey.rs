//! When a ship that burns its tanks has its envelope measured again.

use glam::{Mat3, Vec3};

use super::Propulsion;
use crate::body::BodySnapshot;
use crate::devices::force::PlacedForce;
use crate::property::*;
use crate::station::HELD;

const FIGURE: Property = HELD.within(-1e30, 1e30);

record! {
    /// The body of a [`Surveyed`] ship, in its own axes. With that, a restored or predicted ship has the
    /// envelope that the original flies by. It is all zero for a ship with no tanks.
    #[derive(Copy)]
    pub struct Weighing {
        /// In kg.
        mass: f32 = 0.0, FIGURE.named("surveyed_mass");
        /// Of the mass, in m.
        center: Vec3 = Vec3::ZERO, FIGURE.named("surveyed_center");
        /// The diagonal of the inverse inertia, in 1/(kg·m²).
        inverse_inertia: Vec3 = Vec3::ZERO, FIGURE.named("surveyed_inverse_inertia");
        /// The rest of that: YZ, ZX and XY.
        inverse_products: Vec3 = Vec3::ZERO, FIGURE.named("surveyed_inverse_products");
    }
}

impl Weighing {
    pub(super) fn is_news_to(&self, surveyed: &Surveyed) -> bool {
        self.mass > 0.0 && *self != surveyed.weighing()
    }

    /// A `body` with these figures.
    pub(super) fn of(&self, body: BodySnapshot) -> BodySnapshot {
        let ([xx, yy, zz], [yz, zx, xy]) =
            (self.inverse_inertia.into(), self.inverse_products.into());
        BodySnapshot {
            mass: self.mass,
            center_of_mass: self.center,
            inverse_inertia: Mat3::from_cols_array(&[xx, xy, zx, xy, yy, yz, zx, yz, zz]),
            ..body
        }
    }
}

/// A ship as it was when its envelope was measured. That takes a dozen searches, which is too much
/// for every step of a ship that burns its tanks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Surveyed(Propulsion);

impl Surveyed {
    /// The share by which a ship may differ and keep its envelope.
    const DRIFT: f32 = 0.002;

    pub fn take(&mut self, ship: &Propulsion) {
        let known = &mut self.0;
        known.thrusters.clone_from(&ship.thrusters);
        (known.gyro_acceleration, known.axes) = (ship.gyro_acceleration, ship.axes);
        known.body = ship.body;
    }

    pub fn ship(&self) -> &Propulsion {
        &self.0
    }

    pub fn weighing(&self) -> Weighing {
        let (body, inertia) = (&self.0.body, self.0.body.inverse_inertia);
        Weighing {
            mass: body.mass,
            center: body.center_of_mass,
            inverse_inertia: inertia.diagonal(),
            inverse_products: Vec3::new(inertia.y_axis.z, inertia.z_axis.x, inertia.x_axis.y),
        }
    }

    pub fn is_like(&self, ship: &Propulsion) -> bool {
        let (known, reach) = (&self.0, Self::DRIFT * ship.radius() as f32);
        let (former, inertia) = (known.body.inverse_inertia, ship.body.inverse_inertia);
        let stays = |(a, b): (&PlacedForce, &PlacedForce)| {
            (a.force, a.torque) == (b.force, b.torque) && a.lever.abs_diff_eq(b.lever, reach)
        };
        (known.body.mass - ship.body.mass).abs() <= Self::DRIFT * ship.body.mass
            && (former.diagonal() / inertia.diagonal() - 1.0)
                .abs()
                .max_element()
                <= Self::DRIFT
            && (known.gyro_acceleration, known.axes) == (ship.gyro_acceleration, ship.axes)
            && known.thrusters.len() == ship.thrusters.len()
            && known.thrusters.iter().zip(&ship.thrusters).all(stays)
    }
}
