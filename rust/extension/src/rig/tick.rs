//! One physics step of one body: the snapshot going in and the sum coming out.

use std::rc::Rc;

use glam::Vec3;
use pintle_core::body::{BodySnapshot, Wrench};
use pintle_core::force::PlacedForce;

use super::authority::is_authority_in;
use super::{Rig, Roster, unchecked};
use crate::member::Link;
use crate::vectors::vector3;

/// The step in progress. No user code runs while it lives.
pub struct Tick<'a> {
    /// The body's rig.
    pub rig: &'a Rc<Rig>,
    /// The step's length, in s.
    pub dt: f32,
    /// The body at the start of the step.
    pub body: BodySnapshot,
    /// The body is rigid and not frozen.
    pub dynamic: bool,
    /// This peer simulates the body.
    pub authority: bool,
    /// Set by a member that has something to poll or count, even while the body sleeps.
    pub watching: bool,
    asleep: bool,
    weight: Weight,
    undamped: bool,
    total: Wrench,
    /// The part of `total.force` whose torque depends on the centre of mass.
    off_center: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Felt,
    Lifted,
    Parked,
}

impl<'a> Tick<'a> {
    /// Reads the body of a rig that is ticking.
    #[inline]
    pub(super) fn begin(rig: &'a Rc<Rig>, frame: u64, dt: f32) -> Self {
        let reading = rig.probe.borrow_mut().read(rig, dt);
        rig.ledger.borrow_mut().clear();
        let authority = is_authority_in(frame, rig.pace.parent.get(), &rig.body);
        Self {
            rig,
            dt,
            body: rig.probe.borrow().last,
            dynamic: reading.dynamic,
            authority,
            watching: false,
            asleep: reading.asleep,
            weight: Weight::Felt,
            undamped: false,
            total: Wrench::ZERO,
            off_center: Vec3::ZERO,
        }
    }

    /// Runs a kind's step, unless the body has never had that kind.
    pub(super) fn run<R>(&mut self, roster: &Roster<R>, step: impl FnOnce(&mut Self)) {
        if roster.is_used() {
            step(self);
        }
    }

    /// Whether this peer is one on which a member does its work.
    pub fn is_local(&self, link: &Link) -> bool {
        self.authority || link.on_all_peers.get()
    }

    /// Whether a member acts in this step, on this peer.
    pub fn acts(&self, link: &Link) -> bool {
        link.runs() && self.is_local(link)
    }

    /// Whether a member acts, and the body can be pushed.
    pub fn simulates(&self, link: &Link) -> bool {
        self.dynamic && self.acts(link)
    }

    /// Adds a force that acts at a point of the body, without listing it in the ledger.
    pub fn add(&mut self, force: &PlacedForce) {
        let off_center = force.force * f32::from(force.lever != Vec3::ZERO);
        self.add_sum(force.wrench(), off_center);
    }

    /// The same for several. `off_center` is the part of their force that acts at points.
    pub fn add_sum(&mut self, wrench: Wrench, off_center: Vec3) {
        self.total += wrench;
        self.off_center += off_center;
    }

    /// Adds a member's force, and lists it for `ForceNode.get_forces`.
    pub fn push(&mut self, link: &Link, force: PlacedForce) {
        self.add(&force);
        self.rig
            .ledger
            .borrow_mut()
            .extend(link.id().map(|id| (id, force)));
    }

    /// Pushes so as to give the body a linear and an angular acceleration.
    pub fn accelerate(&mut self, link: &Link, linear: Vec3, angular: Vec3) {
        self.push(link, self.body.wrench_for(linear, angular).into());
    }

    /// The accelerations that cancel the engine's damping. Only the first to ask gets them.
    pub fn claim_undamping(&mut self) -> (Vec3, Vec3) {
        if std::mem::replace(&mut self.undamped, true) {
            (Vec3::ZERO, Vec3::ZERO)
        } else {
            self.body.undamping(self.dt)
        }
    }

    /// Takes the body's weight away for this step, and returns the acceleration to apply for that.
    ///
    /// A `settled` body is parked: its gravity is switched off instead, so that it can sleep. So is
    /// a new one, whose gravity the engine has yet to report.
    pub fn lift(&mut self, settled: bool) -> Vec3 {
        if self.is_weightless() {
            return Vec3::ZERO;
        }
        if settled || !self.rig.probe.borrow().has_stepped() {
            self.weight = Weight::Parked;
            Vec3::ZERO
        } else {
            self.weight = Weight::Lifted;
            -self.body.gravity
        }
    }

    /// Whether a member has taken the body's weight away in this step.
    pub fn is_weightless(&self) -> bool {
        self.weight != Weight::Felt
    }

    /// Applies the sum, and returns whether the rig needs the next tick.
    pub(super) fn finish(&self) -> bool {
        let Some(rigid) = &self.rig.rigid else {
            return self.watching;
        };
        let mut sleep = self.rig.sleep.borrow_mut();
        sleep.park(rigid, self.weight == Weight::Parked);
        if !self.dynamic {
            // Nothing announces unfreezing.
            return true;
        }
        let mut probe = self.rig.probe.borrow_mut();
        let owed = probe.settle_torque(&self.body, self.off_center);
        let wrench = self.body.tame(
            self.total
                + Wrench {
                    force: Vec3::ZERO,
                    torque: owed,
                },
        );
        unchecked::apply(self.rig.rid, vector3(wrench.force), vector3(wrench.torque));
        self.rig.note_push(wrench);
        let roused = sleep.rouse(rigid, !wrench.is_zero(), self.body.gravity, self.dt);

        let moving = !self.asleep || !wrench.is_zero() || roused;
        if moving {
            probe.note_step();
        }
        // Nothing announces a change of authority either.
        moving || self.watching || !self.authority
    }
}
