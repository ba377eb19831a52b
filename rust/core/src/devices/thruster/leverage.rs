//! What a ship that hangs on its thrust has for tilting.
//!
//! Rotors turn a ship only while they lift it, so its envelope shows no turning at all. They may also
//! yaw it or push it aside as they do so, with nothing to cancel that. Here that is allowed, at a
//! price that is paid only where there is no other way.

use std::array::from_fn;

use glam::Vec3;

use super::solver::{Column, Six};
use super::{Acceleration, Allocator, HalfAxis, Priority};

/// The price of a push aside or a yaw that nobody asked for: above a thruster's, below a request's.
const STRAY: f64 = 100.0;

/// The price of more lift than was asked for. Only the attitude pays as much.
const SURPLUS: f64 = 2000.0;

/// Less than this many rad/s² is no authority.
const TRACE: f32 = 1e-3;

/// A ship's lift, and its pitch and roll at each share of that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Leverage {
    /// The direction of the lift, in the drive's axes.
    pub axis: Vec3,
    /// The most of it, in m/s².
    pub lift: f32,
    /// The weakest pitch or roll at no lift, at half and at all of it, in rad/s².
    turning: [f32; 3],
}

impl Leverage {
    /// Whether the ship can both lift and tilt.
    pub fn can_tilt(&self) -> bool {
        self.turning[1] > 0.0
    }

    /// The pitch or roll that is to be had beside `lift` m/s², in rad/s². There may be more.
    pub fn turning_at(&self, lift: f32) -> f32 {
        let [idle, half, full] = self.turning;
        let share = (2.0 * lift / self.lift - 1.0).clamp(-1.0, 1.0);
        half + (if share < 0.0 { idle } else { full } - half) * share.abs()
    }

    /// The most lift beside a pitch or roll of `turning` rad/s², in m/s².
    pub fn lift_at(&self, turning: f32) -> f32 {
        let [_, half, full] = self.turning;
        match turning > full {
            true => self.lift * (1.0 - 0.5 * ((turning - full) / (half - full).max(0.0)).min(1.0)),
            false => self.lift,
        }
    }
}

impl Allocator {
    /// Measures the ship's leverage. It overwrites the throttles.
    pub(super) fn leverage(&mut self) -> Leverage {
        let axis = self.possible(HalfAxis::Up.unit()).linear;
        let Some(axis) = axis.try_normalize() else {
            return Leverage::default();
        };
        let lift = self.search(Acceleration::linear(axis)).0;
        let axes = [Vec3::X, Vec3::Z].map(|way| {
            [0.0, 0.5, 0.999].map(|share| {
                let [this, that] =
                    [way, -way].map(|way| self.most_turning(axis * lift * share, way));
                this.min(that)
            })
        });
        // An axis that is locked does not slow the other.
        let free = axes.iter().filter(|it| it[1] > 0.0 && lift > 0.0);
        let weakest = |at: usize| free.clone().map(|it| it[at]).reduce(f32::min);
        Leverage {
            axis,
            lift,
            turning: from_fn(|at| weakest(at).unwrap_or_default()),
        }
    }

    /// The most angular acceleration about `way` beside `lift`, in rad/s².
    pub(super) fn most_turning(&mut self, lift: Vec3, way: Vec3) -> f32 {
        self.allow_strays();
        self.ask(Acceleration::linear(lift), Priority::Attitude);
        if let Some((direction, _)) = self.measure(Acceleration::angular(way)) {
            self.request(direction, 10.0 * self.ceiling, Priority::Travel);
        }
        self.solver.solve(&mut Six::default());
        let most = self.given().angular.dot(way);
        if most > TRACE { most } else { 0.0 }
    }

    /// Sets the throttles for a `lift` along the unit vector `axis`, a push `aside` and a `turn`. The
    /// pitch and the roll come first, then the lift, the yaw and the push.
    pub(super) fn allocate_hanging(&mut self, (axis, lift): (Vec3, f32), aside: Vec3, turn: Vec3) {
        self.allow_strays();
        self.allow(Acceleration::linear(axis), SURPLUS);
        self.ask(Acceleration::linear(axis * lift), Priority::Weight);
        self.ask(Acceleration::angular(turn * Vec3::Y), Priority::Course);
        for level in [Vec3::X, Vec3::Z] {
            self.ask(Acceleration::angular(turn * level), Priority::Attitude);
            self.ask(Acceleration::linear(aside * level), Priority::Travel);
        }
        self.solver.solve(&mut self.prices);
    }

    /// Starts a list of requests.
    fn allow_strays(&mut self) {
        use HalfAxis::*;
        self.clear_requests();
        for way in [Right, Left, Back, Forward, YawLeft, YawRight] {
            self.allow(way.unit(), STRAY);
        }
    }

    /// Lets the thrusters give any amount of `way`, at a price.
    fn allow(&mut self, way: Acceleration, cost: f64) {
        if let Some((direction, _)) = self.measure(way) {
            self.solver.columns.push(Column {
                direction: direction.map(|component| -component),
                cost,
                gain: self.ceiling / cost,
                high: self.ceiling,
                ..Column::default()
            });
        }
    }
}
