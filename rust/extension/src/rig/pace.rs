//! When a rig ticks, and stopping while the body sleeps.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use super::Rig;
use super::clock::PintleClock;
use super::pass::PintlePass;
use crate::later;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Dormant,
    Waking,
    /// The body is in the tree and may process. Its pass ends this stage when either changes.
    Ticking,
}

#[derive(Default)]
pub(super) struct Pace {
    stage: Cell<Stage>,
    on_clock: Cell<bool>,
    /// Counts the calls to `wake`.
    revision: Cell<u32>,
    last_frame: Cell<Option<u64>>,
    pub pass: Cell<Option<InstanceId>>,
    /// The body's parent.
    pub parent: Cell<Option<InstanceId>>,
}

impl Rig {
    /// Notes a change, and makes sure that the rig ticks, from the present physics frame if there is one.
    ///
    /// The start is deferred because a body takes no new child while it enters the tree.
    pub fn wake(self: &Rc<Self>) {
        self.pace.revision.set(self.revision().wrapping_add(1));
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

    /// A number that changes whenever a member does, for caches to compare.
    pub fn revision(&self) -> u32 {
        self.pace.revision.get()
    }

    /// The internal node, once it exists.
    pub fn pass(&self) -> Option<Gd<PintlePass>> {
        Gd::try_from_instance_id(self.pace.pass.get()?).ok()
    }

    pub(super) fn is_ticking(&self) -> bool {
        self.pace.stage.get() == Stage::Ticking
    }

    fn resume(self: &Rc<Self>) {
        // Adding a node can run a user's code, so the pass is only looked at afterwards.
        let clock = self
            .body()
            .and_then(|body| PintleClock::of(&body.get_tree()));
        if self.pass().is_none() {
            PintlePass::add_to(self);
        }
        let pass = self
            .pass()
            .filter(|pass| pass.is_inside_tree() && pass.can_process());
        let Some((mut pass, mut clock)) = pass.zip(clock.filter(Gd::is_instance_valid)) else {
            return self.stop();
        };
        self.pace.stage.set(Stage::Ticking);
        self.pace
            .parent
            .set(self.body.get_parent().map(|parent| parent.instance_id()));
        pass.set_notify_transform(false);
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
        if !self.step(frame, delta as f32) {
            self.stop();
            // `sleeping = false` and teleports send no signal, but they do move the body.
            if let Some(mut pass) = self.pass() {
                pass.set_notify_transform(self.rigid.is_some());
            }
        }
        later::flush();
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
