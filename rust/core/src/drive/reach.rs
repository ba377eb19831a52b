//! How hard thrusters can push or turn a ship in any direction, with no search in each step.

use glam::Vec3;

use crate::devices::thruster::{Acceleration, Allocator, Envelope, HalfAxis};

/// A body within all that a ship can do: the hull of its six half-axes and of eight corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reach {
    pub positive: Vec3,
    pub negative: Vec3,
    /// The share of each half-axis that three give together: 1 if each has thrusters of its own.
    corner: f32,
}

impl Reach {
    /// Takes the limits of these six half-axes.
    fn limit(&mut self, envelope: &Envelope, axes: &[HalfAxis]) {
        let half =
            |first: usize| Vec3::from_array([0, 2, 4].map(|at| envelope.get(axes[first + at])));
        (self.positive, self.negative) = (half(0), half(1));
    }

    fn measure_corners(&mut self, allocator: &mut Allocator, kind: fn(Vec3) -> Acceleration) {
        let corners = (0..8).map(|bits| {
            let side = glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0);
            Vec3::select(side, self.positive, -self.negative)
        });
        let shares = corners
            .filter(|&it| it != Vec3::ZERO)
            .map(|it| allocator.reach(kind(it)));
        self.corner = shares.fold(1.0, f32::min).max(1.0 / 3.0);
    }

    /// The limit on each axis, on the side that `way` points to.
    pub fn toward(&self, way: Vec3) -> Vec3 {
        Vec3::select(way.cmplt(Vec3::ZERO), self.negative, self.positive)
    }

    /// The share of the ship's all that `wanted` takes.
    fn load(&self, wanted: Vec3) -> f32 {
        let shares = wanted.abs() / self.toward(wanted).max(Vec3::splat(1e-3));
        let (most, least) = (shares.max_element(), shares.min_element());
        let (middle, corner) = (shares.element_sum() - most - least, self.corner);
        match corner >= 0.5 {
            true => most + middle * (1.0 - corner) / corner,
            false => most + middle + least * (1.0 - 2.0 * corner) / corner,
        }
    }

    /// The most along `way` that is to be had on top of `base`.
    pub fn most(&self, way: Vec3, base: Vec3) -> f32 {
        let room = (self.toward(way) - base * way.signum()).max(Vec3::ZERO);
        let slight = way.abs().cmplt(Vec3::splat(1e-4));
        let most = Vec3::select(slight, Vec3::splat(1e6), room / way.abs()).min_element();
        if self.corner > 0.99 {
            return most;
        }
        // The load is convex, so its chord errs on the safe side.
        let (start, end) = (self.load(base), self.load(base + way * most));
        match end > 1.0 {
            true => most * ((1.0 - start) / (end - start)).max(0.0),
            false => most,
        }
    }
}

/// What has been measured of a thruster ship. Its corners hold until the envelope changes noticeably.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Survey {
    of: Envelope,
    pub(super) linear: Reach,
    pub(super) angular: Reach,
}

impl Survey {
    pub(super) fn renew(&mut self, allocator: &mut Allocator) {
        let (envelope, (moves, turns)) = (allocator.envelope(), HalfAxis::ALL.split_at(6));
        self.linear.limit(&envelope, moves);
        self.angular.limit(&envelope, turns);
        if envelope != self.of && envelope.differs_from(&self.of) {
            self.of = envelope;
            self.linear.measure_corners(allocator, Acceleration::linear);
            self.angular
                .measure_corners(allocator, Acceleration::angular);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::assert_near;

    fn reach(corner: f32) -> Reach {
        Reach {
            positive: Vec3::splat(6.0),
            negative: Vec3::splat(3.0),
            corner,
        }
    }

    #[test]
    fn separate_thrusters_add_up_and_shared_ones_do_not() {
        let diagonal = Vec3::ONE.normalize();
        assert_near(
            reach(1.0).most(diagonal, Vec3::ZERO),
            6.0 * 3_f32.sqrt(),
            1e-4,
        );
        assert_near(
            reach(1.0 / 3.0).most(diagonal, Vec3::ZERO),
            2.0 * 3_f32.sqrt(),
            1e-4,
        );
        assert_near(reach(1.0 / 3.0).most(Vec3::NEG_X, Vec3::ZERO), 3.0, 1e-4);
    }

    #[test]
    fn the_weight_takes_from_a_climb_and_from_what_shares_its_thrusters() {
        let weight = Vec3::Y * 4.0;
        assert_near(reach(1.0).most(Vec3::Y, weight), 2.0, 1e-4);
        assert_near(reach(1.0).most(Vec3::NEG_Y, weight), 7.0, 1e-4);
        assert_near(reach(1.0).most(Vec3::X, weight), 6.0, 1e-4);
        assert_near(reach(1.0 / 3.0).most(Vec3::X, weight), 2.0, 1e-4);
    }
}
