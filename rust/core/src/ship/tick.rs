//! One step in progress: the snapshot going in, and the sum coming out.

use glam::Vec3;

use super::{Device, Event, Fitted, Fitting, Id};
use crate::body::{BodySnapshot, Wrench};
use crate::devices::force::PlacedForce;
use crate::devices::pad::Support;
use crate::power::DrivePower;

/// The body at the start of a step.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// Its place, motion and mass.
    pub body: &'a BodySnapshot,
    /// The step's length, in s.
    pub dt: f32,
    /// Forces move it.
    pub dynamic: bool,
    /// This peer simulates it.
    pub authority: bool,
    /// The engine has stepped it, and so has reported its gravity and inertia.
    pub stepped: bool,
}

impl<'a> Moment<'a> {
    /// A body in flight on this peer.
    pub fn flying(body: &'a BodySnapshot, dt: f32) -> Self {
        Self {
            body,
            dt,
            dynamic: true,
            authority: true,
            stepped: true,
        }
    }
}

/// What a step asks of the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// To apply for the length of the step.
    pub wrench: Wrench,
    /// The part of the force whose torque depends on the centre of mass.
    pub off_center: Vec3,
    /// The body is to feel no gravity, so that it can sleep.
    pub parked: bool,
    /// A drive holds up cargo, which must not fall asleep and lose its weight.
    pub laden: bool,
    /// A device has something to poll or count, even while the body sleeps.
    pub watching: bool,
}

/// The lists that a step fills. Ships step one at a time, so all can share one.
#[derive(Debug, Default)]
pub struct Workspace {
    /// What has happened, for the host to take.
    pub events: Vec<Event>,
    /// One for each pad that pushes in this step.
    pub(crate) supports: Vec<Support>,
}

/// What the engines have taken from the tanks in a step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exhaust {
    /// In kg.
    pub mass: f64,
    /// The part of their push that does not scale with the ship's mass, in N.
    pub force: Vec3,
}

/// What the devices of a ship share during a step.
pub struct Tick<'a> {
    pub(crate) at: Moment<'a>,
    /// The ship's factors on its drives.
    pub(crate) power: DrivePower,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) supports: &'a mut Vec<Support>,
    pub(crate) outcome: Outcome,
    pub(super) pushes: Vec<(Id, PlacedForce)>,
    /// It is docked, and another ship flies it.
    pub(super) carried: bool,
    pub(super) weightless: bool,
    pub(super) undamped: bool,
    /// Its mass may change a little in every step.
    pub(crate) has_tanks: bool,
    pub(crate) exhaust: Exhaust,
}

impl Tick<'_> {
    /// Whether this peer is one on which a device does its work.
    pub(crate) fn is_local<D: Device>(&self, device: &Fitted<D>) -> bool {
        self.at.authority || device.switches().simulate_on_all_peers
    }

    /// Whether a device acts in this step, on this peer.
    pub(crate) fn acts<D: Device>(&self, device: &Fitted<D>) -> bool {
        device.runs() && self.is_local(device)
    }

    /// Whether a device acts, and may fly the body.
    pub(crate) fn simulates<D: Device>(&self, device: &Fitted<D>) -> bool {
        self.at.dynamic && !self.carried && self.acts(device)
    }

    /// Asks for the next step, even if the body sleeps.
    pub(crate) fn watch(&mut self) {
        self.outcome.watching = true;
    }

    /// Adds a force that acts at a point of the body.
    pub(crate) fn add(&mut self, force: &PlacedForce) {
        let off_center = force.force * f32::from(force.lever != Vec3::ZERO);
        self.add_sum(force.wrench(), off_center);
    }

    /// The same for several. `off_center` is the part of their force that acts at points.
    pub(crate) fn add_sum(&mut self, wrench: Wrench, off_center: Vec3) {
        self.outcome.wrench += wrench;
        self.outcome.off_center += off_center;
    }

    /// Adds a device's force, and lists it among the ship's pushes.
    pub(crate) fn push(&mut self, by: &Fitting, force: PlacedForce) {
        self.add(&force);
        self.pushes.push((by.id, force));
    }

    /// The same for a `force` at a point, and a `wrench` beside it. They are listed as one.
    pub(crate) fn push_with(&mut self, by: &Fitting, mut force: PlacedForce, wrench: Wrench) {
        self.add(&force);
        self.outcome.wrench += wrench;
        force.force += wrench.force;
        force.torque += wrench.torque - force.lever.cross(wrench.force);
        self.pushes.push((by.id, force));
    }

    /// Pushes so as to give the body a linear and an angular acceleration.
    pub(crate) fn accelerate(&mut self, by: &Fitting, linear: Vec3, angular: Vec3) {
        self.push(by, self.at.body.wrench_for(linear, angular).into());
    }

    /// The accelerations that cancel the engine's damping. Only the first to ask gets them.
    pub(crate) fn claim_undamping(&mut self) -> (Vec3, Vec3) {
        match std::mem::replace(&mut self.undamped, true) {
            true => (Vec3::ZERO, Vec3::ZERO),
            false => self.at.body.undamping(self.at.dt),
        }
    }

    /// The same, to the last bit of the factor that the engine damps by. Over a long burn at
    /// 240 Hz, its rounding would cost a thousandth of the speed.
    pub(crate) fn claim_exact_undamping(&mut self) -> (Vec3, Vec3) {
        let (body, dt) = (self.at.body, self.at.dt);
        let undo = |damp: f32| (1.0 - (1.0 - damp * dt).max(0.0)) / dt;
        match std::mem::replace(&mut self.undamped, true) {
            true => (Vec3::ZERO, Vec3::ZERO),
            false => (
                body.velocity * undo(body.linear_damp),
                body.spin * undo(body.angular_damp),
            ),
        }
    }

    /// Takes the body's weight away for this step, and returns the acceleration to apply for that.
    ///
    /// A `settled` body is parked: its gravity is switched off instead, so that it can sleep. So is
    /// a new one, whose gravity the engine has yet to report.
    pub(crate) fn lift(&mut self, settled: bool) -> Vec3 {
        if std::mem::replace(&mut self.weightless, true) {
            return Vec3::ZERO;
        }
        self.outcome.parked = settled || !self.at.stepped;
        -self.at.body.gravity * f32::from(!self.outcome.parked)
    }

    /// Whether a device has taken the body's weight away in this step.
    pub(crate) fn is_weightless(&self) -> bool {
        self.weightless
    }

    /// The gravity that nothing has taken away, in m/s².
    pub(crate) fn gravity(&self) -> Vec3 {
        self.at.body.gravity * f32::from(!self.weightless)
    }
}
