//! One physics step of one body: read it, step its ship, apply the sum.

use std::rc::Rc;

use glam::Vec3;
use pintle_core::body::{BodySnapshot, Wrench};
use pintle_core::ship::{Moment, World};

use super::world::GameWorld;
use super::{Context, Rig};
use crate::engine::{Body, Probe, Rest, Surroundings, is_out_of_reach, unchecked};

impl Rig {
    /// Returns whether the next step is needed too.
    pub(super) fn step(self: &Rc<Self>, cx: &mut Context, body: &Body, dt: f32) -> bool {
        let (mut index, mut watching) = (0, false);
        // Users' code may stop or free the body at each of these.
        while let Some(companion) = self.companion_at(cx, index).filter(|_| self.is_ticking()) {
            watching |= companion.before_step(cx, self, dt);
            cx.drain();
            index += 1;
        }
        if let Some(rigid) = body.rigid.as_ref().filter(|_| self.is_ticking()) {
            // A teleport of the node reaches the server only when its transform is flushed.
            cx.outside(|| unchecked::flush_transform(rigid));
        }
        !self.is_ticking() || self.fly(cx, body, dt) || watching
    }

    fn fly(&self, cx: &Context, body: &Body, dt: f32) -> bool {
        self.place_devices(cx);
        let (probe, sleep) = (&mut *self.probe.get_mut(cx), &mut *self.sleep.get_mut(cx));
        let activity = probe.read(body, sleep.is_parked(), dt);
        let laden = self.laden(cx, &probe.last);
        let at = Moment {
            body: laden.as_ref().unwrap_or(&probe.last),
            dt,
            dynamic: activity.dynamic,
            authority: self.has_authority(cx),
            stepped: probe.has_stepped(),
        };
        let workspace = &mut *cx.runtime.workspace.get_mut(cx);
        let mut world = GameWorld::new(cx, self, body, at.authority);
        let (mut outcome, authority) = (
            self.ship.get_mut(cx).step(at, &mut world, workspace),
            at.authority,
        );
        if self.predicted.get() {
            **self.outcome.get_mut(cx).get_or_insert_default() = outcome;
        }
        if !workspace.events.is_empty() {
            self.dispatch(cx, &mut workspace.events);
        }

        let Some(rigid) = &body.rigid else {
            return outcome.watching;
        };
        if let Some(welded) = self.weld.get(cx).as_ref().filter(|_| at.dynamic) {
            welded.follow(cx, &mut outcome, at.body, dt);
        }
        let rest = sleep.follow(rigid, &outcome, &at, activity.asleep);
        if rest == Rest::Announce {
            let id = self.id;
            cx.queue(move |cx| cx.emit(id, "sleeping_state_changed", &[]));
        }
        if !activity.dynamic {
            // Nothing announces unfreezing.
            return true;
        }
        let owed = Wrench {
            force: probe.last.gravity * -(probe.last.mass * f32::from(rest == Rest::Lift)),
            torque: probe.settle_torque(outcome.off_center),
        };
        let wrench = (laden.as_ref().unwrap_or(&probe.last)).tame(outcome.wrench + owed);
        self.push(cx, body, wrench);
        self.note_push(wrench);
        let roused = sleep.rouse(rigid, !wrench.is_zero(), probe.last.gravity, dt);
        let moving = !activity.asleep || !wrench.is_zero() || roused || rest == Rest::Wait;
        if moving {
            probe.note_step();
        }
        // Nothing announces a change of authority either.
        moving || outcome.watching || !authority
    }

    /// The ship's surroundings, for steps that the engine does not make.
    pub fn world<'a>(&'a self, cx: &'a Context) -> Option<impl World + 'a> {
        Some(GameWorld::new(cx, self, self.body()?, true))
    }

    /// The probe as the next tick will leave it, or as the last did if the engine cannot be asked.
    pub fn foresee(&self, cx: &Context) -> Probe {
        let mut probe = self.probe.get(cx).clone();
        match self.body() {
            Some(body) if is_out_of_reach() || self.pending_push(cx).is_some() => {
                probe.center = probe.center_now(body);
            }
            // The step's length bears only on how fast up turns.
            Some(body) => _ = probe.read(body, self.sleep.get(cx).is_parked(), 1.0),
            None => {}
        }
        probe
    }

    /// Carries the rig across a jump of its body to another moment: the next tick goes by these
    /// figures where the engine's own are of the body's former place.
    pub fn start_over(
        self: &Rc<Self>,
        cx: &Context,
        snapshot: BodySnapshot,
        center: Vec3,
        surroundings: Option<Surroundings>,
    ) {
        let Some(body) = self.body() else {
            return;
        };
        let mass = body.rigid.as_ref().map_or(1.0, |rigid| rigid.get_mass());
        let snapshot = BodySnapshot { mass, ..snapshot };
        self.probe
            .get_mut(cx)
            .start_over(snapshot, center, surroundings);
        // A signal's handler comes after the tick, whose push was meant for the former state.
        if let Some(push) = self.pending_push(cx) {
            let (force, torque) = (-push.force, -push.torque);
            self.push(cx, body, Wrench { force, torque });
            self.tick_again();
        }
        self.edit(cx, |ship, _| {
            ship.gear = None;
            ship.pushes.clear();
        });
    }
}
