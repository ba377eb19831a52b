//! How a ship and its pieces move once they have parted.
//!
//! Each goes on as it moved while they were one, at `v + ω × r`, plus its push and the recoil from
//! all the pushes. The engines' inertia is diagonal, so the whole lacked the products of inertia
//! that its pieces' places have. A small change of the spin that they share makes up for that.

use glam::{DMat3, DVec3, Vec3};

use super::MassSum;

/// The most that a piece or debris is pushed off at, in m/s.
pub const FASTEST_PUSH: f64 = 1e4;

/// A body's mass, in the axes of the ship that it is or was part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    /// In kg.
    pub mass: f32,
    /// The centre of mass, in m.
    pub center: Vec3,
    /// About the axes through that, in kg·m².
    pub inertia: Vec3,
}

impl From<MassSum> for Weight {
    fn from(sum: MassSum) -> Self {
        Self {
            mass: sum.mass(),
            center: sum.center(),
            inertia: sum.inertia(),
        }
    }
}

/// One piece that leaves.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    /// Its own.
    pub weight: Weight,
    /// What it is pushed off: 0 is the ship, and 1 the first piece, which comes before it.
    pub from: usize,
    /// Relative to that, in m/s.
    pub speed: f32,
}

/// A ship that comes apart. Vectors are in its axes.
#[derive(Clone, Debug)]
pub struct Parting {
    /// The ship before.
    pub whole: Weight,
    /// Its spin, in rad/s.
    pub spin: Vec3,
    /// The ship after.
    pub rest: Weight,
    /// What leaves it.
    pub pieces: Vec<Departure>,
    /// A push can move the ship.
    pub recoils: bool,
    /// The ship can turn, and its inertia and its pieces' are known.
    pub turns: bool,
}

/// The direction of a push from one centre of mass to another. Where they coincide it is astern.
pub(super) fn way(from: Vec3, to: Vec3) -> Vec3 {
    match from.distance(to) > 1e-4 {
        true => (to - from).normalize_or(Vec3::Z),
        false => Vec3::Z,
    }
}

impl Parting {
    /// The spin of all, and what each centre of mass gains over the whole's velocity, the ship's first.
    pub fn motions(&self) -> (Vec3, Vec<Vec3>) {
        let mut bodies = vec![(self.rest, DVec3::ZERO)];
        for piece in &self.pieces {
            let (source, push) = bodies.get(piece.from).copied().unwrap_or(bodies[0]);
            let own = way(source.center, piece.weight.center) * piece.speed;
            bodies.push((piece.weight, push + own.as_dvec3()));
        }
        if self.recoils {
            let mass: f64 = bodies.iter().map(|it| f64::from(it.0.mass)).sum();
            let impulse: DVec3 = bodies.iter().map(|it| it.1 * f64::from(it.0.mass)).sum();
            bodies.iter_mut().for_each(|it| it.1 -= impulse / mass);
        }
        let spin = match self.turns {
            true => self.shared_spin(&bodies),
            false => self.spin.as_dvec3(),
        };
        let gain = |(weight, push): &(Weight, DVec3)| spin.cross(self.lever(weight)) + *push;
        let gains = bodies.iter().map(|it| gain(it).as_vec3());
        (spin.as_vec3(), gains.collect())
    }

    fn lever(&self, weight: &Weight) -> DVec3 {
        (weight.center - self.whole.center).as_dvec3()
    }

    /// The spin at which `bodies`, with their pushes, have the whole's angular momentum.
    fn shared_spin(&self, bodies: &[(Weight, DVec3)]) -> DVec3 {
        let (mut inertia, mut of_pushes) = (DMat3::ZERO, DVec3::ZERO);
        for (weight, push) in bodies {
            let (mass, lever) = (f64::from(weight.mass), self.lever(weight));
            let products = DMat3::from_cols(lever * lever.x, lever * lever.y, lever * lever.z);
            inertia += DMat3::from_diagonal(weight.inertia.as_dvec3())
                + (DMat3::IDENTITY * lever.length_squared() - products) * mass;
            of_pushes += lever.cross(*push) * mass;
        }
        let (spin, inverse) = (self.spin.as_dvec3(), inertia.inverse());
        let owed = inverse * (self.whole.inertia.as_dvec3() * spin) - spin;
        // A thin ship that lies askew in its axes would be set whirling about its length.
        let shared = spin + owed.clamp_length_max(spin.length()) - inverse * of_pushes;
        if shared.is_finite() { shared } else { spin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::{assert_close, assert_near};
    use crate::damage::Solid;

    /// Boxes of these masses, places and sizes. The first stays, and the others leave at `speed`.
    fn parting(boxes: &[(f64, Vec3, Vec3)], spin: Vec3, speed: f32) -> Parting {
        let weigh = |boxes: &[(f64, Vec3, Vec3)]| {
            let mut sum = MassSum::default();
            for &(mass, center, size) in boxes {
                sum.add(mass, [Solid::cuboid(center, size)]);
            }
            Weight::from(sum)
        };
        let leave = |it| Departure {
            weight: weigh(it),
            from: 0,
            speed,
        };
        Parting {
            whole: weigh(boxes),
            spin,
            rest: weigh(&boxes[..1]),
            pieces: boxes[1..].chunks(1).map(leave).collect(),
            recoils: true,
            turns: true,
        }
    }

    #[test]
    fn a_push_is_shared_by_the_inverse_of_mass() {
        let boxes = [(3.0, Vec3::ZERO, Vec3::ONE), (1.0, Vec3::X, Vec3::ONE)];
        let (spin, gains) = parting(&boxes, Vec3::ZERO, 4.0).motions();
        assert_close(spin, Vec3::ZERO);
        assert_close(gains[0], [-1.0, 0.0, 0.0]);
        assert_close(gains[1], [3.0, 0.0, 0.0]);
    }

    #[test]
    fn both_momenta_are_kept_whatever_the_layout() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vector = || Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        for _ in 0..200 {
            let boxes = [9.0, 1.0, 2.0, 3.0].map(|it| (it, 2.0 * vector(), vector().abs() + 4.0));
            let parting = parting(&boxes, 3.0 * vector(), 5.0);
            let (spin, gains) = parting.motions();
            let weights = parting.pieces.iter().map(|it| it.weight);
            let (mut linear, mut angular) = (Vec3::ZERO, Vec3::ZERO);
            for (weight, gain) in [parting.rest].into_iter().chain(weights).zip(gains) {
                linear += gain * weight.mass;
                angular += weight.inertia * spin + weight.center.cross(gain) * weight.mass;
            }
            assert_near(linear.length(), 0.0, 1e-4);
            assert_near(
                angular.distance(parting.whole.inertia * parting.spin),
                0.0,
                1e-3,
            );
        }
    }

    #[test]
    fn a_thin_ship_that_lies_askew_is_not_set_whirling() {
        let end = Vec3::new(3.0, 3.0, 0.0);
        let boxes = [(1.0, -end, Vec3::ONE), (1.0, end, Vec3::ONE)];
        let (spin, _) = parting(&boxes, Vec3::X, 0.0).motions();
        assert_near(spin.distance(Vec3::X), 1.0, 1e-5);
    }
}
