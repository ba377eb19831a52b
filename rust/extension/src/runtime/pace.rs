//! When a rig ticks, and stopping while the body sleeps.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::body::Wrench;
use pintle_core::ship::Id;

use super::clock::PintleClock;
use super::pause::{Pulses, is_merely_paused, is_paused};
use super::{Context, Guarded, Rig};
use crate::engine::{Body, Pulse, Standing, find, id_of, unchecked};

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Dormant,
    Waking,
    /// The body is in the tree. Leaving it ends this stage.
    Ticking,
}

#[derive(Default)]
pub(super) struct Pace {
    stage: Cell<Stage>,
    pub on_clock: Cell<bool>,
    /// The frame of the last tick.
    frame: Cell<Option<u64>>,
    /// The last frame in which the ship was stepped, if that may still wait for the engine's step.
    acted: Cell<Option<u64>>,
    /// That of the body's world, while the body is in it.
    pub pulse: Guarded<Option<Rc<Pulse>>>,
    /// The length of that tick, in s.
    dt: Cell<f32>,
    /// The last frame in which the tick was repeated.
    repeated: Cell<Option<u64>>,
    /// The last push, and its frame.
    pushed: Cell<Option<(u64, Wrench)>>,
    /// The body's parent.
    parent: Cell<Option<Id>>,
    /// The member that reports the body's moves while the rig is dormant.
    sentry: Cell<Option<Id>>,
}

impl Rig {
    /// Makes sure that the rig ticks, from the present physics frame if there is one.
    ///
    /// The start is deferred so that a ship which is entering the tree is whole by then.
    pub fn wake(self: &Rc<Self>, cx: &Context) {
        if self.pace.stage.get() == Stage::Dormant && self.body().is_some() {
            self.pace.stage.set(Stage::Waking);
            let mut waking = cx.runtime.waking.get_mut(cx);
            waking.insert(self.id, Rc::clone(self));
            cx.defer(Self::resume_oldest);
        }
    }

    /// Jolt tells of waking bodies in an order that differs from run to run.
    fn resume_oldest(cx: &mut Context) {
        let oldest = cx.runtime.waking.get_mut(cx).pop_first();
        if let Some((_, rig)) = oldest
            && rig.pace.stage.get() == Stage::Waking
            && rig.resume(cx).is_none()
        {
            rig.stop();
        }
    }

    /// Whether the clock ticks the rig. Leaving the tree ends that.
    pub fn is_ticking(&self) -> bool {
        self.pace.stage.get() == Stage::Ticking
    }

    /// The length of the last tick, in s.
    pub fn dt(&self) -> f32 {
        self.pace.dt.get()
    }

    /// Whether this peer simulates the body in the present tick.
    pub fn has_authority(&self, cx: &Context) -> bool {
        let (frame, parent) = (self.pace.frame.get().unwrap_or(0), self.pace.parent.get());
        self.attached.as_ref().is_some_and(|body| {
            let known = cx
                .runtime
                .standing
                .get()
                .filter(|it| (it.0, it.1) == (frame, parent));
            let standing = known.map_or_else(|| Standing::of(&body.node), |it| it.2);
            cx.runtime.standing.set(Some((frame, parent, standing)));
            standing.simulates(&body.node) || self.predicted.get()
        })
    }

    fn resume(self: &Rc<Self>, cx: &mut Context) -> Option<()> {
        let clock = PintleClock::of(cx, &self.body()?.node.get_tree())?;
        let parent = self.body()?.node.get_parent();
        if let Some(mut sentry) = self.pace.sentry.take().and_then(find::<Node3D>) {
            sentry.set_notify_transform(false);
        }
        self.find_pulse(cx);
        if self
            .pace
            .pushed
            .get()
            .is_none_or(|(_, push)| push.is_zero())
        {
            self.pace.acted.set(None);
        }
        self.pace.stage.set(Stage::Ticking);
        self.pace.parent.set(parent.as_ref().map(id_of));
        if !self.pace.on_clock.replace(true) {
            cx.runtime.awake.get_mut(cx).push(Rc::clone(self));
            cx.runtime.unsorted.set(true);
        }
        // The clock has had its turn by the time that deferred calls run.
        let engine = Engine::singleton();
        if engine.is_in_physics_frame() && clock.can_process() {
            let dt = clock.get_physics_process_delta_time() as f32;
            self.tick(cx, engine.get_physics_frames(), dt);
        }
        Some(())
    }

    pub(super) fn tick(self: &Rc<Self>, cx: &mut Context, frame: u64, dt: f32) {
        let Some(body) = self.attached.as_ref().filter(|_| self.is_ticking()) else {
            return;
        };
        // At `time_scale` 0 forces would pile up, to be released all at once.
        if self.pace.frame.replace(Some(frame)) == Some(frame) || dt < 1e-9 {
            return;
        }
        if self.is_ahead(cx, body, frame) {
            return;
        }
        self.pace.dt.set(dt);
        let runs = unchecked::can_process(&body.node).map(|it| it || self.moves_in_pause(cx, body));
        let needed = match runs {
            Some(true) => {
                self.pace.acted.set(Some(frame));
                self.step(cx, body, dt) || !self.post_sentry(cx)
            }
            // A member with a `process_mode` of its own is not told when the body's changes.
            Some(false) => true,
            None => false,
        };
        if !needed {
            self.stop();
        }
        cx.drain();
    }

    fn find_pulse(&self, cx: &Context) {
        let world = self.body().and_then(|body| body.node.get_world_3d());
        self.pace
            .pulse
            .replace(cx, world.map(|it| Pulses::of(cx, it)));
    }

    /// Whether the engine has yet to make the step that the ship last pushed for. While the server
    /// or the space is inactive, more pushes would pile up.
    #[inline]
    fn is_ahead(&self, cx: &Context, body: &Body, frame: u64) -> bool {
        let beat = self
            .pace
            .pulse
            .get(cx)
            .as_ref()
            .map(|it| it.take(frame, is_paused));
        if beat.is_none() || beat > self.pace.acted.get() {
            return false;
        }
        // A viewport can change its world beneath a body.
        self.find_pulse(cx);
        // A replica or a fixed turret has no need of the engine.
        body.dynamic().is_some() || is_paused()
    }

    /// Whether the body is paused, and the engine moves it all the same.
    fn moves_in_pause(&self, cx: &Context, body: &Body) -> bool {
        (self.pace.pulse.get(cx).as_ref()).is_some_and(|it| it.beats_in_pause())
            && is_merely_paused(body.node.clone().upcast())
    }

    /// Has a member wake the rig when the body moves, since `sleeping = false` sends no signal.
    /// Returns whether there is nothing to miss.
    fn post_sentry(&self, cx: &Context) -> bool {
        let members = self.members.get(cx);
        if members.is_empty() || self.rigid().is_none() {
            return true;
        }
        let moves_with_body = |node: &Gd<Node3D>| {
            std::iter::successors(node.get_parent_node_3d(), |it| it.get_parent_node_3d())
                .any(|frame| id_of(&frame) == self.id)
        };
        let mut nodes = members.values().filter_map(|member| member.node());
        let Some(mut sentry) = nodes.find(moves_with_body) else {
            return false;
        };
        // A user who has asked for the notification keeps it.
        if !sentry.is_transform_notification_enabled() {
            sentry.set_notify_transform(true);
            self.pace.sentry.set(Some(id_of(&sentry)));
        }
        true
    }

    /// Records what the present tick has applied.
    pub(super) fn note_push(&self, wrench: Wrench) {
        self.pace
            .pushed
            .set(self.pace.frame.get().map(|frame| (frame, wrench)));
    }

    /// What has been applied for the step to come, if the rig has ticked for it already.
    pub(super) fn pending_push(&self, cx: &Context) -> Option<Wrench> {
        let (engine, (frame, wrench)) = (Engine::singleton(), self.pace.pushed.get()?);
        let pending = (engine.is_in_physics_frame() && frame == engine.get_physics_frames())
            || (self.pace.pulse.get(cx).as_ref()).is_some_and(|it| !it.has_stepped_since(frame));
        pending.then_some(wrench)
    }

    /// Lets the next `wake` repeat this frame's tick, whose push has been taken back. It does so
    /// once in a frame, since the same handler may run again.
    pub(super) fn tick_again(&self) {
        self.note_push(Wrench::ZERO);
        self.pace.acted.set(None);
        let frame = self.pace.frame.get();
        if frame.is_some() && self.pace.repeated.replace(frame) != frame {
            self.pace.frame.set(None);
            self.stop();
        }
    }

    /// Stops ticking until the next `wake`.
    pub(super) fn stop(&self) {
        self.pace.stage.set(Stage::Dormant);
    }
}
