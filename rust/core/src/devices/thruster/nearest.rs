//! The nearest thing to a request that a ship can do.
//!
//! What thrusters can give, with nothing left over, is a cone, and the nearest thing is the
//! request's projection onto it. Most ships' cones are made of whole half-axes. There, projecting
//! is dropping the components that have no authority, and takes no search.

use std::array::from_fn;

use glam::Vec3;

use super::solver::{Column, Six};
use super::{Acceleration, Allocator, Envelope, HalfAxis};

/// The cosine of the widest angle by which a request is bent: 22.5°, halfway to a diagonal.
pub(super) const NEAR: f32 = 0.9238;

/// A projection's size in the solver's unit, which is too small to use a thruster up.
const SAMPLE: f64 = 1e-3;

/// The price of missing all of it. It is far above a thruster's, and far below that of the slack.
const MISS: f64 = 30.0;

/// A shorter projection of a half-axis is rounding.
const TRACE: f32 = 0.01;

/// Moving or turning.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    Linear,
    Angular,
}

impl Motion {
    fn of(self, vector: Vec3) -> Acceleration {
        match self {
            Self::Linear => Acceleration::linear(vector),
            Self::Angular => Acceleration::angular(vector),
        }
    }

    fn part(self, acceleration: Acceleration) -> Vec3 {
        match self {
            Self::Linear => acceleration.linear,
            Self::Angular => acceleration.angular,
        }
    }
}

/// How a ship's thrusters lie to its axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cant {
    /// What is flown for each half-axis: itself, its projection, or nothing.
    stand_ins: [Vec3; 12],
    /// Whether some thrust, and some torque, can be had only between the half-axes.
    skewed: [bool; 2],
}

impl Cant {
    /// The sum of what is flown for each component of `wanted`.
    fn stand_in(&self, motion: Motion, wanted: Vec3) -> Vec3 {
        let each = wanted.to_array().into_iter().enumerate();
        each.map(|(axis, size)| {
            self.stand_ins[6 * motion as usize + 2 * axis + usize::from(size < 0.0)] * size.abs()
        })
        .sum()
    }
}

impl Allocator {
    /// Finds what is flown for each half-axis, and returns how much of that the ship has.
    pub(super) fn survey(&mut self) -> Envelope {
        self.cant = Cant::default();
        Envelope(HalfAxis::ALL.map(|half_axis| {
            let (index, unit) = (half_axis as usize, half_axis.unit());
            let motion = [Motion::Linear, Motion::Angular][index / 6];
            let (mut way, (mut most, exact)) = (motion.part(unit), self.search(unit));
            if !exact {
                way = self.project(motion, way);
                self.cant.skewed[index / 6] |= way.length() > TRACE;
                most = self.reach_near(motion, motion.part(unit), way);
            }
            self.cant.stand_ins[index] = way * f32::from(most > 0.0);
            most
        }))
    }

    /// The largest multiple of `wanted` that the ship can give. Where that is out of reach, it
    /// counts what the nearest direction within 22.5° gives along it.
    ///
    /// It overwrites the throttles.
    pub fn reach(&mut self, wanted: Acceleration) -> f32 {
        let (most, exact) = self.search(wanted);
        let motion = match (wanted.linear == Vec3::ZERO, wanted.angular == Vec3::ZERO) {
            (false, true) if !exact => Motion::Linear,
            (true, false) if !exact => Motion::Angular,
            _ => return most,
        };
        let nearest = self.project(motion, motion.part(wanted));
        self.reach_near(motion, motion.part(wanted), nearest)
    }

    fn reach_near(&mut self, motion: Motion, wanted: Vec3, nearest: Vec3) -> f32 {
        let cosine = wanted.normalize_or_zero().dot(nearest.normalize_or_zero());
        if cosine < NEAR {
            return 0.0;
        }
        let (most, _) = self.search(motion.of(nearest.normalize_or_zero()));
        (most * cosine / wanted.length()).min(f32::MAX)
    }

    /// What is flown for `wanted`: itself, or the nearest within 22.5°, or else what is flown for
    /// each of its components. It may overwrite the throttles.
    #[inline]
    pub fn possible(&mut self, wanted: Acceleration) -> Acceleration {
        if self.cant.skewed == [false; 2] {
            return self.envelope().keep_possible(wanted);
        }
        Acceleration {
            linear: self.nearest(Motion::Linear, wanted.linear, NEAR),
            angular: self.nearest(Motion::Angular, wanted.angular, NEAR),
        }
    }

    /// The same for one motion, with the cosine of the widest angle.
    pub(super) fn nearest(&mut self, motion: Motion, wanted: Vec3, widest: f32) -> Vec3 {
        if !self.cant.skewed[motion as usize] {
            return motion.part(self.envelope().keep_possible(motion.of(wanted)));
        }
        let stand_in = self.cant.stand_in(motion, wanted);
        if stand_in == wanted || self.search(motion.of(wanted)).1 {
            return wanted;
        }
        Some(self.project(motion, wanted))
            .filter(|nearest| nearest.length() >= widest * wanted.length())
            .unwrap_or(stand_in)
    }

    /// The projection of `wanted` onto what the ship can give with none of the other motion.
    fn project(&mut self, motion: Motion, wanted: Vec3) -> Vec3 {
        let Some((direction, _)) = self.measure(motion.of(wanted)) else {
            return Vec3::ZERO;
        };
        self.clear_requests();
        let (first, columns) = (3 * motion as usize, &mut self.solver.columns);
        let misses = columns.len();
        columns.extend((first..first + 3).map(|axis| Column {
            direction: from_fn(|i| f64::from(i == axis)),
            gain: SAMPLE / MISS,
            low: -2.0 * SAMPLE,
            high: 2.0 * SAMPLE,
            ..Column::default()
        }));
        columns.push(Column {
            direction: direction.map(|component| -component),
            low: SAMPLE,
            high: SAMPLE,
            ..Column::default()
        });
        self.solver.solve(&mut Six::default());
        let given = self.solver.columns.iter().take(misses);
        let along = |axis: usize| {
            let each = given
                .clone()
                .map(|it| it.amount() * it.direction[first + axis]);
            (each.sum::<f64>() / SAMPLE) as f32
        };
        Vec3::from_array(from_fn(along)) * wanted.length()
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat3;

    use super::*;
    use crate::body::simulation::{assert_close, assert_near};
    use crate::devices::force::PlacedForce;
    use crate::devices::thruster::{Priority, Propulsion};

    /// Forward, turned up by `degrees`.
    fn canted(degrees: f32) -> Vec3 {
        Mat3::from_rotation_x(degrees.to_radians()) * Vec3::NEG_Z
    }

    fn lone(force: Vec3, torque: Vec3) -> Allocator {
        let lever = Vec3::ZERO;
        let engine = PlacedForce {
            force,
            torque,
            lever,
        };
        Allocator::new(&Propulsion::new(vec![engine], 1.0, Mat3::IDENTITY))
    }

    #[test]
    fn a_canted_engine_or_rotor_burns_in_full_within_the_cone_and_not_beyond() {
        for degrees in [0.001, 0.01, 0.03, 0.1, 1.0, 15.0, 22.0, 23.0, 60.0] {
            let (push, burn) = (canted(degrees) * 10.0, f32::from(degrees < 22.5));
            for (mut ship, motion) in [
                (lone(push, Vec3::ZERO), Motion::Linear),
                (lone(Vec3::ZERO, push), Motion::Angular),
            ] {
                assert_near(ship.reach(motion.of(Vec3::NEG_Z)), -push.z * burn, 0.01);
                ship.allocate(&[(motion.of(Vec3::NEG_Z * 100.0), Priority::Travel)]);
                assert_near(ship.throttles().sum(), burn, 1e-3);
            }
        }
    }

    #[test]
    fn the_nearest_is_the_projection_and_else_that_of_each_component() {
        let possible = |degrees, wanted| {
            let mut ship = lone(canted(degrees), Vec3::ZERO);
            ship.possible(Acceleration::linear(wanted)).linear
        };
        let cosine = 10_f32.to_radians().cos();
        assert_close(possible(45.0, canted(45.0)), canted(45.0));
        assert_close(possible(45.0, canted(35.0)), canted(45.0) * cosine);
        assert_close(possible(45.0, canted(0.0)), Vec3::ZERO);
        assert_close(
            possible(10.0, Vec3::new(3.0, 0.0, -1.0)),
            canted(10.0) * cosine,
        );
    }

    #[test]
    fn a_ship_whose_thrusters_lie_along_its_axes_needs_no_search() {
        assert_eq!(lone(Vec3::NEG_Z, Vec3::ZERO).cant.skewed, [false; 2]);
    }
}
