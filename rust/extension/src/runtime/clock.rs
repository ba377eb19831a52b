//! The one node that ticks every rig.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

use super::fetch::{BATCH, fetch};
use super::pause::stands_still;
use super::{Context, Rig, enter};
use crate::engine::{find, id_of};

/// After any gameplay script, so that input set in `_physics_process` acts on the same tick.
const PRIORITY: i32 = 1_000_000;

/// A scriptless, internal child of the root: no script can replace its `_physics_process`, and no
/// change of scene frees it while a handler runs. Godot's call into one node for each ship would
/// cost as much as a flight law.
#[derive(GodotClass)]
#[class(internal, no_init, base = Node)]
pub struct PintleClock {
    base: Base<Node>,
}

#[godot_api]
impl INode for PintleClock {
    #[func(gd_self)]
    fn physics_process(_this: Gd<Self>, delta: f64) {
        enter(|cx| tick(cx, delta as f32));
    }

    /// The game has ended once the root goes. A script's callable or object that Pintle still held
    /// after that would outlive its language.
    fn on_notification(&mut self, what: NodeNotification) {
        let is_left = |root: Gd<Node>| !root.is_inside_tree();
        if what == NodeNotification::PREDELETE && self.base().get_parent().is_some_and(is_left) {
            super::shut_down();
        }
    }
}

fn tick(cx: &mut Context, dt: f32) {
    let (mut index, running) = (0, !stands_still(cx));
    while running && let Some(service) = { cx.runtime.services.get(cx).get(index).cloned() } {
        service.step(cx, dt);
        cx.drain();
        index += 1;
    }

    let frame = Engine::singleton().get_physics_frames();
    let mut rigs = cx.runtime.awake.replace(cx, Vec::new());
    if cx.runtime.unsorted.take() {
        rigs.sort_by_key(|rig| rig.id);
    }
    let mut stopped = false;
    for batch in rigs.chunks(BATCH) {
        fetch(cx, batch);
        for rig in batch {
            rig.tick(cx, frame, dt);
            stopped |= !rig.is_ticking();
        }
    }
    // A rig that is stopped after its turn stays until the next tick.
    if stopped {
        rigs.retain(|rig| {
            rig.pace.on_clock.set(rig.is_ticking());
            rig.is_ticking()
        });
    }
    cx.runtime.awake.replace(cx, rigs);

    let shelved = cx.runtime.shelved.get_mut(cx).pop_front();
    shelved.inspect(|&body| Rig::review_shelved(cx, body));
}

impl PintleClock {
    /// The clock of `tree`, which is made on first use.
    pub(super) fn of(cx: &mut Context, tree: &Gd<SceneTree>) -> Option<Gd<Self>> {
        if let Some(clock) = cx.runtime.clock.get().and_then(find) {
            return Some(clock);
        }
        let (mut root, mut clock) = (tree.get_root()?, Gd::from_init_fn(|base| Self { base }));
        cx.runtime.clock.set(Some(id_of(&clock)));
        clock.set_name("PintleClock");
        clock.set_physics_process_priority(PRIORITY);
        // Physics may run on in a paused tree. Each rig goes by its own space.
        clock.set_process_mode(ProcessMode::ALWAYS);
        cx.outside(|| {
            root.add_child_ex(&clock)
                .internal(InternalMode::BACK)
                .done()
        });
        clock.is_instance_valid().then_some(clock)
    }
}
