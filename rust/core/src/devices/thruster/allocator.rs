//! From wanted accelerations to throttles.
//!
//! Thrusters, gyros and requests are all columns of one problem, whose sum must be zero. A request
//! points against what it asks for and earns a reward, so it grows until it is met or the thrusters
//! are spent. Only its size can give way, which is how its direction is kept.

use std::array::from_fn;

use glam::Vec3;

use super::nearest::Cant;
use super::solver::{Column, SLACK, Six, Solver, dot};
use super::{Envelope, Propulsion};

/// The price at which a thruster lights. The gyros are at their limit by half of it.
const IGNITION: f64 = 1e-3;

/// A push that leaves more than this share of itself on other axes is no authority.
const STRAIGHT: f64 = 0.005;

/// Each of four requests, and what is left of it on three axes.
const MOST_REQUESTS: usize = 16;

/// A linear and an angular acceleration, in the axes of a [`Propulsion`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Acceleration {
    /// In m/s².
    pub linear: Vec3,
    /// In rad/s².
    pub angular: Vec3,
}

impl Acceleration {
    /// Moving without turning.
    pub fn linear(linear: Vec3) -> Self {
        let angular = Vec3::ZERO;
        Self { linear, angular }
    }

    /// Turning without moving.
    pub fn angular(angular: Vec3) -> Self {
        let linear = Vec3::ZERO;
        Self { linear, angular }
    }

    pub(super) fn to_array(self) -> [f32; 6] {
        let Self { linear, angular } = self;
        [
            linear.x, linear.y, linear.z, angular.x, angular.y, angular.z,
        ]
    }

    pub(super) fn from_array([x, y, z, pitch, yaw, roll]: [f32; 6]) -> Self {
        Self {
            linear: Vec3::new(x, y, z),
            angular: Vec3::new(pitch, yaw, roll),
        }
    }
}

/// Which request gives way when two need the same thrusters. The number is the request's reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Going where the pilot asks.
    Travel = 300,
    /// Staying on course.
    Course = 1_000,
    /// Not falling.
    Weight = 5_000,
    /// Not tumbling.
    Attitude = 30_000,
}

/// Finds throttles for one ship. It keeps only starting points, on which no result depends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Allocator {
    /// The thrusters, the three gyros, then the requests.
    pub(super) solver: Solver,
    thruster_count: usize,
    /// From m/s² and rad/s² to the solver's unit, which is about the strongest thruster.
    scale: Six,
    /// More than all thrusters and gyros can give together, in the solver's unit.
    pub(super) ceiling: f64,
    envelope: Envelope,
    pub(super) cant: Cant,
    pub(super) prices: Six,
    /// Where the last search that was nearest to each half-axis ended.
    reach_prices: [Six; 12],
}

impl Allocator {
    /// An allocator for `ship`.
    pub fn new(ship: &Propulsion) -> Self {
        let mut allocator = Self::default();
        allocator.load(ship);
        allocator
    }

    /// Takes in a ship that has changed, and measures its envelope.
    pub fn load(&mut self, ship: &Propulsion) {
        self.mount(ship);
        self.envelope = self.survey();
    }

    /// Makes the columns of the thrusters and the gyros.
    pub(super) fn mount(&mut self, ship: &Propulsion) {
        let radius = ship.radius();
        let inward = ship.axes.transpose().as_dmat3();
        let turning = inward * ship.body.inverse_inertia.as_dmat3() * radius;
        let columns = &mut self.solver.columns;
        columns.clear();
        columns.extend(ship.thrusters.iter().map(|thruster| {
            let wrench = thruster.wrench();
            let a = inward * wrench.force.as_dvec3() / f64::from(ship.body.mass);
            let b = turning * wrench.torque.as_dvec3();
            let (direction, high) = split([a.x, a.y, a.z, b.x, b.y, b.z]).unwrap_or_default();
            Column {
                direction,
                cost: IGNITION,
                high,
                ..Column::default()
            }
        }));

        let gyro = f64::from(ship.gyro_acceleration) * radius;
        // Gyros are so stiff that much more than ten units of them would swamp the slack.
        let unit = columns
            .iter()
            .fold((0.1 * gyro).max(1e-30), |unit, column| {
                unit.max(column.high)
            });
        for column in columns.iter_mut() {
            column.high /= unit;
            column.gain = column.high;
        }
        let mobility = (turning * inward.transpose()).diagonal();
        columns.extend((0..3).map(|axis| {
            let locked = mobility[axis] <= 1e-9 * mobility.max_element();
            let high = if locked { 0.0 } else { gyro / unit };
            Column {
                direction: from_fn(|i| f64::from(i == 3 + axis)),
                gain: high / (0.5 * IGNITION),
                low: -high,
                high,
                ..Column::default()
            }
        }));

        self.ceiling = 2.0 * columns.iter().map(|column| column.high).sum::<f64>();
        self.thruster_count = ship.thrusters.len();
        self.scale = from_fn(|i| if i < 3 { 1.0 } else { radius } / unit);
        self.solver.reserve(MOST_REQUESTS);
    }

    /// What the ship can do on each half-axis.
    pub fn envelope(&self) -> Envelope {
        self.envelope
    }

    /// The largest multiple of `wanted` that the ship can give with nothing else left over, and
    /// whether that is truly in its direction. It overwrites the throttles.
    pub(super) fn search(&mut self, wanted: Acceleration) -> (f32, bool) {
        let Some((direction, size)) = self.measure(wanted) else {
            return (0.0, false);
        };
        self.clear_requests();
        self.request(direction, self.ceiling, Priority::Travel);
        let nearest = (0..6)
            .max_by(|&a, &b| direction[a].abs().total_cmp(&direction[b].abs()))
            .map_or(0, |axis| 2 * axis + usize::from(direction[axis] < 0.0));
        let prices = &mut self.reach_prices[nearest];
        self.solver.solve(prices);

        let price = dot(prices, &direction);
        let granted = self.solver.columns.last().map_or(0.0, Column::amount);
        let given = granted - SLACK * price;
        let astray = SLACK * (dot(prices, prices) - price * price).max(0.0).sqrt();
        if given > SLACK * price && astray < STRAIGHT * given {
            // Just out of reach, it is the slack that sets the limit, and not the thrusters.
            let exact = astray * astray < 0.1 * SLACK * price * given;
            ((given / size).min(f32::MAX.into()) as f32, exact)
        } else {
            (0.0, false)
        }
    }

    /// Sets the throttles that give as much of each request as can be had, in its own direction.
    ///
    /// What is not [possible](Self::possible) becomes a request of its own on each axis. It then holds
    /// up nothing, yet is met where the others make room: a lander sinks by holding less of its weight.
    ///
    /// It returns the solver's steps.
    pub fn allocate(&mut self, requests: &[(Acceleration, Priority)]) -> usize {
        self.allocate_beside(&[], requests)
    }

    /// The same for up to four `requests`, beside some that are to be taken `as_they_are`.
    pub(super) fn allocate_beside(
        &mut self,
        as_they_are: &[(Acceleration, Priority)],
        requests: &[(Acceleration, Priority)],
    ) -> usize {
        let possible: [_; 4] = from_fn(|i| requests.get(i).map(|it| self.possible(it.0)));
        self.clear_requests();
        for &(wanted, priority) in as_they_are {
            self.ask(wanted, priority);
        }
        for (&(wanted, priority), possible) in requests.iter().zip(possible.into_iter().flatten()) {
            self.ask(possible, priority);
            if possible != wanted {
                let (all, kept) = (wanted.to_array(), possible.to_array());
                for axis in (0..6).filter(|&axis| all[axis] != kept[axis]) {
                    let alone = from_fn(|i| if i == axis { all[i] - kept[i] } else { 0.0 });
                    self.ask(Acceleration::from_array(alone), priority);
                }
            }
        }
        if self.solver.columns.len() == self.thruster_count + 3 {
            self.prices = Six::default();
        }
        self.solver.solve(&mut self.prices)
    }

    /// Each thruster's throttle, from 0 to 1, as last allocated.
    pub fn throttles(&self) -> impl Iterator<Item = f32> {
        let thrusters = self.solver.columns.iter().take(self.thruster_count);
        thrusters.map(|column| match column.amount() {
            amount if amount > 0.0 => (amount / column.high) as f32,
            _ => 0.0,
        })
    }

    /// The share of the first request of this `priority` that was not met, as last allocated.
    pub(super) fn unmet(&self, priority: Priority) -> f32 {
        let cost = -f64::from(priority as u32);
        let mut requests = self.solver.columns.iter().skip(self.thruster_count + 3);
        let request = requests.find(|column| column.cost == cost);
        request.map_or(0.0, |it| (1.0 - it.amount() / it.high) as f32)
    }

    /// What the gyros give, in rad/s², as last allocated.
    pub fn gyro(&self) -> Vec3 {
        Vec3::from_array(from_fn(|axis| {
            let gyro = self.solver.columns.get(self.thruster_count + axis);
            gyro.map_or(0.0, |gyro| (gyro.amount() / self.scale[3]) as f32)
        }))
    }

    /// What the thrusters and the gyros give together, as last allocated.
    pub(super) fn given(&self) -> Acceleration {
        let columns = self.solver.columns.iter().take(self.thruster_count + 3);
        Acceleration::from_array(from_fn(|i| {
            let sum: f64 = columns
                .clone()
                .map(|it| it.amount() * it.direction[i])
                .sum();
            (sum / self.scale[i]) as f32
        }))
    }

    pub(super) fn clear_requests(&mut self) {
        self.solver.columns.truncate(self.thruster_count + 3);
    }

    /// A direction and a size in the solver's unit.
    pub(super) fn measure(&self, wanted: Acceleration) -> Option<(Six, f64)> {
        let components = wanted.to_array();
        split(from_fn(|i| f64::from(components[i]) * self.scale[i]))
    }

    pub(super) fn ask(&mut self, wanted: Acceleration, priority: Priority) {
        if let Some((direction, size)) = self.measure(wanted) {
            // Requests may cancel one another, so the cut lies far above what thrusters can give.
            self.request(direction, size.min(100.0 * self.ceiling), priority);
        }
    }

    /// The request is met in full while its price is under half of its reward.
    pub(super) fn request(&mut self, direction: Six, size: f64, priority: Priority) {
        let reward = f64::from(priority as u32);
        self.solver.columns.push(Column {
            direction: direction.map(|component| -component),
            cost: -reward,
            gain: 2.0 * size / reward,
            high: size,
            ..Column::default()
        });
    }
}

/// A vector's direction and length, unless it is zero or not finite.
fn split(vector: Six) -> Option<(Six, f64)> {
    let length = dot(&vector, &vector).sqrt();
    length
        .is_normal()
        .then(|| (vector.map(|component| component / length), length))
}
