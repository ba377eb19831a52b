//! When a rig ticks, and stopping while the body sleeps.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use pintle_core::body::Wrench;

use super::clock::PintleClock;
use super::{Rig, unchecked};
use crate::later;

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
    on_clock: Cell<bool>,
    last_frame: Cell<Option<u64>>,
    /// The last frame in which the tick was repeated.
    repeated: Cell<Option<u64>>,
    /// The last push, and its frame.
    pub pushed: Cell<Option<(u64, Wrench)>>,
    /// The body's parent.
    pub parent: Cell<Option<InstanceId>>,
}

impl Rig {
    /// Makes sure that the rig ticks, from the present physics frame if there is one.
    ///
    /// The start is deferred so that a ship which is entering the tree is whole by then.
    pub fn wake(self: &Rc<Self>) {
        if self.pace.stage.get() != Stage::Dormant || !self.body.is_instance_valid() {
            return;
        }
        self.pace.stage.set(Stage::Waking);
        let rig = Rc::downgrade(self);
        self.body.clone().run_deferred_gd(move |_| {
            if let Some(rig) = rig
                .upgrade()
                .filter(|rig| rig.pace.stage.get() == Stage::Waking)
            {
                rig.resume();
            }
        });
    }

    /// Whether the clock ticks the rig. Leaving the tree ends that.
    pub fn is_ticking(&self) -> bool {
        self.pace.stage.get() == Stage::Ticking
    }

    fn resume(self: &Rc<Self>) {
        // Adding the clock can run a user's code, so the body is looked at again afterwards.
        let clock = self
            .body()
            .and_then(|body| PintleClock::of(&body.get_tree()));
        let Some(mut clock) =
            clock.filter(|clock| clock.is_instance_valid() && self.body().is_some())
        else {
            return self.stop();
        };
        self.hook();
        self.relieve_sentry();
        self.pace.stage.set(Stage::Ticking);
        self.pace
            .parent
            .set(self.body.get_parent().map(|parent| parent.instance_id()));
        if !self.pace.on_clock.replace(true) {
            clock.bind_mut().add(Rc::clone(self));
        }
        // The clock has had its turn by the time that deferred calls run.
        let engine = Engine::singleton();
        if engine.is_in_physics_frame() && clock.can_process() {
            self.tick(
                engine.get_physics_frames(),
                clock.get_physics_process_delta_time(),
            );
        }
    }

    pub(super) fn tick(self: &Rc<Self>, frame: u64, delta: f64) {
        // At `time_scale` 0 forces would pile up, to be released all at once.
        if !self.is_ticking()
            || self.pace.last_frame.replace(Some(frame)) == Some(frame)
            || delta < 1e-9
        {
            return;
        }
        let needed = match unchecked::can_process(&self.body) {
            Some(true) => self.step(frame, delta as f32) || !self.post_sentry(),
            // A member with a `process_mode` of its own is not told when the body's changes.
            Some(false) => true,
            None => false,
        };
        if !needed {
            self.stop();
        }
        later::flush();
    }

    /// Notes what the present tick has applied.
    pub(super) fn note_push(&self, wrench: Wrench) {
        let frame = self.pace.last_frame.get();
        self.pace.pushed.set(frame.map(|frame| (frame, wrench)));
    }

    /// Lets the next `wake` repeat this frame's tick, whose push has been taken back. It does so
    /// once in a frame, since the same handler may run again.
    pub(super) fn tick_again(&self) {
        self.note_push(Wrench::ZERO);
        let frame = self.pace.last_frame.get();
        if frame.is_some() && self.pace.repeated.replace(frame) != frame {
            self.pace.last_frame.set(None);
            self.stop();
        }
    }

    /// Stops ticking until the next `wake`.
    pub(super) fn stop(&self) {
        self.pace.stage.set(Stage::Dormant);
    }

    /// Tells the clock whether to keep this rig, and notes the answer.
    pub(super) fn stays_on_clock(&self) -> bool {
        self.pace.on_clock.set(self.is_ticking());
        self.is_ticking()
    }
}
